import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { clients } from './clients.js';
import { serveModel } from './model.js';

const TIME_LIMIT_MS = 180_000;
const newFolder = (name) => fs.mkdtempSync(path.join(os.tmpdir(), `${name}-`));

export function writeAll(folder, files) {
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    fs.writeFileSync(path.join(folder, file), text);
  }
}

/** A repository in which the example handoff and all that `setup` wrote are committed. Its tests fail; its lint passes. */
export class Workplace {
  dir = newFolder('project');
  PATH = process.env.PATH;
  /** The folder of a marketplace whose plugin the client is to install first. */
  marketplace;

  constructor(...setups) {
    writeAll(this.dir, {
      'package.json': JSON.stringify({ scripts: { test: 'exit 3', lint: 'exit 0', dev: 'exit 0' } }),
      'src/upload.js': '// upload\n',
      'test/upload.test.js': '',
      'docs/upload.md': '',
    });
    this.run('git', 'init', '-qb', 'fix/upload-retry');
    this.#commit();
    const example = fs.readFileSync('examples/save-progress/CONTINUE.md', 'utf8');
    writeAll(this.dir, { 'CONTINUE.md': example.replace('4f9c2e1', this.run('git', 'rev-parse', '--short', 'HEAD')) });
    for (const client of setups) this.run('handoff-lint', 'setup', client);
    this.#commit();
  }

  path = (file) => path.join(this.dir, file);
  read = (file) => fs.readFileSync(this.path(file), 'utf8');
  run = (program, ...args) => execFileSync(program, args, { cwd: this.dir, encoding: 'utf8' }).trim();

  /** Has a client follow the script in a home of its own. `PATH` may leave the command out. */
  async play(name, steps, { PATH = this.PATH, args = clients[name].args, folder = '' } = {}) {
    assert.deepEqual(Object.keys(os.networkInterfaces()), ['lo'], 'start this with npm run test:clients');
    const client = clients[name];
    const script = steps.flat();
    const model = await serveModel(client, script);
    const [HOME, TMPDIR] = [newFolder('home'), newFolder('tmp')];
    writeAll(HOME, client.home?.(model.url) ?? {});
    const env = { PATH, HOME, TMPDIR, NO_COLOR: '1', ...client.env(model.url) };
    for (const step of this.marketplace ? client.installPlugin(this.marketplace) : [])
      execFileSync(name, step, { cwd: HOME, env, stdio: ['ignore', 'pipe', 'pipe'] });
    const child = spawn(name, [...args.split(' '), 'Carry on.'], {
      cwd: this.path(folder),
      env,
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: true,
    });
    const printed = [];
    child.stdout.on('data', (chunk) => printed.push(chunk));
    child.stderr.on('data', (chunk) => printed.push(chunk));
    const timer = setTimeout(() => process.kill(-child.pid, 'SIGKILL'), TIME_LIMIT_MS);
    const [status] = await once(child, 'close').finally(() => [clearTimeout(timer), model.close()]);
    assert.equal(status, 0, printed.join('').slice(-600));

    const count = (at, words) => (model.requests[at] ?? '').split(words).length - 1;
    return {
      ...model,
      printed: printed.join(''),
      count,
      /** How often the words came with the result of a step, or of an edit's last. */
      toldAfter(step, words) {
        const at = script.indexOf([step].flat().at(-1));
        return count(at + 1, words) - count(at, words);
      },
    };
  }

  #commit() {
    this.run('git', 'add', '-A');
    this.run('git', '-c', 'user.name=Test', '-c', 'user.email=test@example.test', 'commit', '-qm', 'Work');
  }
}
