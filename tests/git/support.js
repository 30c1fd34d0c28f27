import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { Repositories } from '../../src/project/git/repository.ts';
import { TestProject } from '../support/project.js';

export const open = (project, folder = '.') => new Repositories().of(project.path(folder));
export const text = (bytes) => bytes && Buffer.from(bytes).toString();
export const ids = (commits) => commits?.map(({ id }) => id);

export function setEnv(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

export function writeScript(project, file, body) {
  project.write(file, `#!/bin/sh\n${body}\n`);
  fs.chmodSync(project.path(file), 0o755);
  return project.path(file);
}

/** Puts a wrapper before git on the PATH, and returns a function that counts its runs. */
export function countGit() {
  const real = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
  const tools = new TestProject({ runs: '' }, { git: false });
  writeScript(tools, 'git', `printf x >> '${tools.path('runs')}'\nexec '${real}' "$@"`);
  setEnv('PATH', tools.dir + path.delimiter + process.env.PATH);
  return () => tools.read('runs').length;
}

export function clone(source, ...options) {
  const project = new TestProject({}, { git: false });
  project.git('clone', '-q', ...options, `file://${source.dir}`, '.');
  return project;
}

export const START = 1_700_000_000;

/** Builds `main` from `{ file, parents, time }` entries, with parents given by index. Returns the ids in that order. */
export function importHistory(project, commits) {
  const entries = commits.map(({ file, time, parents }, index) => {
    const [first, ...others] = parents ?? (index > 0 ? [index - 1] : []);
    return [
      `commit refs/heads/main\nmark :${index + 1}`,
      `committer Test <test@example.test> ${time ?? START + index} +0000\ndata ${String(index).length}\n${index}`,
      ...(first === undefined ? [] : [`from :${first + 1}`]),
      ...others.map((parent) => `merge :${parent + 1}`),
      `M 644 inline ${file}\ndata ${String(index).length}\n${index}\n`,
    ].join('\n');
  });
  const args = ['fast-import', '--quiet', '--force', '--export-marks=.git/marks'];
  execFileSync('git', args, { cwd: project.dir, input: entries.join('\n') });
  project.git('reset', '-q', '--hard');
  return project.read('.git/marks').match(/\w{40}/g);
}

export const sourceCommits = (count) => Array.from({ length: count }, (_, index) => ({ file: `src/${index % 20}.js` }));
