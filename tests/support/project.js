import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { callCommand } from './in-process.js';

export const packageRoot = fileURLToPath(new URL('../..', import.meta.url));
export const bin = path.join(packageRoot, 'dist/bin/handoff-lint.cjs');

// Set on this process too, since tests also reach git through the library.
Object.assign(process.env, {
  NO_COLOR: '1',
  GIT_CONFIG_GLOBAL: os.devNull,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'Test',
  GIT_AUTHOR_EMAIL: 'test@example.test',
  GIT_COMMITTER_NAME: 'Test',
  GIT_COMMITTER_EMAIL: 'test@example.test',
});

const snapshots = new Map();

/** A throwaway folder, removed when the test ends. With `git` it is a repository on `main` with no commit yet. */
export class TestProject {
  constructor(files = {}, { git = true } = {}) {
    this.dir = fs.mkdtempSync(path.join(fs.realpathSync(os.tmpdir()), 'handoff-lint-'));
    onTestFinished(() => fs.rmSync(this.dir, { recursive: true, force: true }));
    if (git) this.reuse('init', () => this.git('init', '-qb', 'main'));
    for (const [file, content] of Object.entries(files)) this.write(file, content);
  }

  /** Fills an empty project by `setUp` the first time, and later by a copy of what that left, which starts no git. */
  reuse(name, setUp) {
    if (snapshots.has(name)) {
      const { entries, result } = snapshots.get(name);
      for (const [file, content] of entries) {
        if (content) fs.writeFileSync(this.path(file), content);
        else fs.mkdirSync(this.path(file));
      }
      return result;
    }
    const result = setUp();
    const entries = fs
      .readdirSync(this.dir, { recursive: true })
      .filter((file) => !file.endsWith('.sample'))
      .map((file) => [file, fs.statSync(this.path(file)).isFile() && fs.readFileSync(this.path(file))]);
    snapshots.set(name, { entries, result });
    return result;
  }

  path(file) {
    return path.join(this.dir, file);
  }

  read(file) {
    return fs.readFileSync(this.path(file), 'utf8');
  }

  write(file, content) {
    fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
    fs.writeFileSync(this.path(file), content);
  }

  edit(file, from, to) {
    const before = this.read(file);
    const after = before.replace(from, () => to);
    if (after === before) throw new Error(`The edit of ${file} changed nothing`);
    this.write(file, after);
  }

  git(...args) {
    return execFileSync('git', args, { cwd: this.dir, encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  /** Commits everything and returns the commit's hash. */
  commit() {
    this.git('add', '-A');
    this.git('-c', 'maintenance.auto=false', 'commit', '-qm', 'work', '--allow-empty');
    return this.git('rev-parse', 'HEAD');
  }

  /** Runs a Node program here; `options` go to spawnSync. */
  node(program, args, options = {}) {
    const result = spawnSync(process.execPath, [program, ...args], {
      cwd: this.dir,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
      ...options,
    });
    return { ...result, output: result.stdout + result.stderr };
  }

  /** Runs the built command. */
  run(args, options) {
    return this.node(bin, args, options);
  }

  /** Runs `check` and returns its JSON report, with every file's messages in one list. */
  check(...args) {
    return withReport(this.run(['check', '--format', 'json', ...args]));
  }

  /** Like `run`, at a fraction of the cost, for a test that needs no process or environment of its own. */
  call(args, options) {
    return callCommand(args, { cwd: this.dir, ...options });
  }

  /** Like `check`, through `call`. */
  async callCheck(...args) {
    return withReport(await this.call(['check', '--format', 'json', ...args]));
  }
}

function withReport(result) {
  if (result.status === 2) throw new Error(result.stderr);
  const { files } = JSON.parse(result.stdout);
  return { ...result, files, messages: files.flatMap((file) => file.messages) };
}
