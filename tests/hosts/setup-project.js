import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { clients } from '../../src/hosts/agents/clients/index.ts';
import { checkSetup, removeSetup, setup } from '../../src/hosts/setup/index.ts';
import { packageRoot, TestProject } from '../support/project.js';

export const installed = 'node_modules/handoff-lint';
export const settingsFile = '.claude/settings.json';
export const workflowFile = '.github/workflows/handoff-lint.yml';

/** A package whose command reports its arguments and exits as told, so that a test sees what the hooks run. */
export function addPackage(project, folder = installed) {
  const program = 'console.log("ran", ...process.argv.slice(2)); process.exit(Number(process.env.STATUS ?? 0));';
  project.write(`${folder}/dist/bin/handoff-lint.cjs`, program);
  for (const part of ['skills', 'dist/templates'])
    fs.cpSync(path.join(packageRoot, part), project.path(`${folder}/${part}`), { recursive: true });
  return project.path(folder);
}

export class Project extends TestProject {
  constructor(files, options) {
    const manifest = JSON.stringify({ devDependencies: { 'handoff-lint': 'file:vendor/a.tgz' } });
    super({ '.gitignore': 'node_modules\n', 'package.json': manifest, ...files }, options);
    this.packageRoot = addPackage(this);
  }

  setup(target, options) {
    return setup(target, { cwd: this.dir, packageRoot: this.packageRoot, ...options });
  }

  remove(target, options) {
    return removeSetup(target, { cwd: this.dir, packageRoot: this.packageRoot, ...options });
  }

  verdict(target) {
    return checkSetup([target], { cwd: this.dir, packageRoot: this.packageRoot })[0];
  }

  /** Every file and folder, with its mode and its text or link. */
  snapshot() {
    const contentOf = (file, stats) =>
      stats.isSymbolicLink() ? fs.readlinkSync(file) : stats.isFile() && fs.readFileSync(file, 'utf8');
    const names = fs.readdirSync(this.dir, { recursive: true }).filter((name) => name !== '.git/handoff-lint');
    return Object.fromEntries(
      names.map((name) => {
        const stats = fs.lstatSync(this.path(name));
        return [name, [stats.mode, contentOf(this.path(name), stats)]];
      }),
    );
  }

  /** Moves the package out of the project, as a global install has it. */
  uninstall() {
    fs.rmSync(this.path('node_modules'), { recursive: true });
    this.packageRoot = addPackage(new TestProject({}, { git: false }), 'it\'s a "$HOME" `x`/工具');
    return this;
  }

  writeProgram(file, text, mode = 0o755) {
    this.write(file, text);
    fs.chmodSync(this.path(file), mode);
  }

  shell(command, cwd = '', env = {}) {
    const options = { cwd: path.resolve(this.dir, cwd), env: { ...process.env, ...env }, encoding: 'utf8' };
    const { status, stdout, stderr } = spawnSync('sh', ['-c', command], options);
    return { status, output: stdout + stderr };
  }

  tryCommit(checkStatus, cwd) {
    return this.shell('git commit -q --allow-empty -m work', cwd, { STATUS: String(checkStatus) });
  }

  stopCommand(client) {
    const { settingsFile, hooks } = clients[client];
    const entry = JSON.parse(this.read(settingsFile)).hooks[hooks.find(({ moment }) => moment === 'stop').event].at(-1);
    return entry.bash ?? entry.command ?? entry.hooks[0].command;
  }
}
