// A throwaway project that runs any built copy of the package. It needs no test runner, so capture.js uses it too.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const CODE = {
  'package.json': '{"scripts": {"test": "node --test", "lint": "eslint .", "dev": "node src/upload.js"}}\n',
  'src/upload.js': '// upload\n',
  'test/upload.test.js': '// upload\n',
  'docs/upload.md': '# Uploads\n',
};

/** The one commit of every workspace, which the fixed author and time make the same everywhere. */
export const COMMIT = '2af0fe6';

const env = {
  ...process.env,
  NO_COLOR: '1',
  GIT_CONFIG_GLOBAL: os.devNull,
  GIT_CONFIG_NOSYSTEM: '1',
  ...Object.fromEntries(
    ['AUTHOR', 'COMMITTER'].flatMap((who) => [
      [`GIT_${who}_NAME`, 'Test'],
      [`GIT_${who}_EMAIL`, 'test@example.test'],
      [`GIT_${who}_DATE`, '2026-11-01T12:00:00Z'],
    ]),
  ),
};

class Workspace {
  constructor(packageRoot) {
    const { bin } = JSON.parse(fs.readFileSync(path.join(packageRoot, 'package.json'), 'utf8'));
    this.bin = path.join(packageRoot, bin['handoff-lint']);
    this.dir = fs.mkdtempSync(path.join(fs.realpathSync(os.tmpdir()), 'handoff-lint-'));
    this.git('init', '-qb', 'fix/upload-retry');
    this.write(CODE);
    this.commit();
    this.write({ '.git/info/exclude': 'node_modules\n' });
    fs.mkdirSync(this.path('node_modules/.bin'), { recursive: true });
    fs.symlinkSync(packageRoot, this.path('node_modules/handoff-lint'), 'junction');
    fs.symlinkSync(this.bin, this.path('node_modules/.bin/handoff-lint'));
  }

  path(file) {
    return path.join(this.dir, file);
  }

  read(file) {
    return fs.readFileSync(this.path(file), 'utf8');
  }

  /** The text of every file in these folders, by its path. */
  readAll(...folders) {
    const files = folders.flatMap((folder) =>
      fs.readdirSync(this.path(folder), { recursive: true }).map((name) => path.posix.join(folder, name)),
    );
    return Object.fromEntries(
      files.filter((file) => fs.statSync(this.path(file)).isFile()).map((file) => [file, this.read(file)]),
    );
  }

  write(files) {
    for (const [file, text] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
      fs.writeFileSync(this.path(file), text);
    }
  }

  git(...args) {
    return execFileSync('git', args, { cwd: this.dir, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  commit() {
    this.git('add', '-A');
    this.git('commit', '-qm', 'work');
  }

  spawn(program, args, input, variables) {
    return spawnSync(program, args, { cwd: this.dir, env: { ...env, ...variables }, input, encoding: 'utf8' });
  }

  /** Runs the command, whose arguments are given as a list or as words. */
  run(args, input) {
    return this.spawn(process.execPath, [this.bin, ...(Array.isArray(args) ? args : args.split(' '))], input);
  }

  /** Runs a module that imports the package by its name, and returns what it prints as JSON. */
  evaluate(code) {
    const { stdout, stderr, status } = this.spawn(process.execPath, ['--input-type=module'], code);
    if (status !== 0) throw new Error(stderr);
    return JSON.parse(stdout);
  }
}

export function inWorkspace(packageRoot, use) {
  const workspace = new Workspace(packageRoot);
  try {
    return use(workspace);
  } finally {
    fs.rmSync(workspace.dir, { recursive: true, force: true });
  }
}
