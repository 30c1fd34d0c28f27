import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { exampleProject } from '../support/examples.js';
import { bin, packageRoot, TestProject } from '../support/project.js';
import { DECISIONS, install, leaks, NOTE, token } from './support.js';

const FILE = 'CONTINUE.md';
const ruleIds = ({ messages }) => messages.map(({ ruleId }) => ruleId);
const paths = ({ files }) => files.map((file) => file.path);

function run(project, program, args, env) {
  const { status, stdout, stderr } = spawnSync(program, args, {
    cwd: project.dir,
    encoding: 'utf8',
    env: { ...process.env, ...env },
  });
  return { status, output: stdout + stderr };
}

describe('--staged', () => {
  test("checks the index's content, not the working tree's", () => {
    const project = exampleProject('save-progress');
    const good = project.read(FILE);
    project.git('add', '-A');
    project.edit(FILE, DECISIONS, '');
    expect(project.check('--staged')).toMatchObject({ status: 0, files: [{ path: FILE }] });
    project.git('add', '-A');
    project.write(FILE, good);
    expect(ruleIds(project.check('--staged'))).toContain('required-sections');
    fs.rmSync(project.path(FILE));
    expect(ruleIds(project.check('--staged'))).toContain('required-sections');
  });

  test('takes only the handoffs that the commit adds, changes or renames', () => {
    const project = new TestProject({ 'old/HANDOFF.md': token, 'gone/HANDOFF.md': 'Gone', 'draft.md': `a ${token}` });
    project.commit();
    project.git('rm', '-q', 'gone/HANDOFF.md');
    project.git('mv', 'draft.md', 'HANDOFF.md');
    for (const file of ['README.md', '交接 1/HANDOFF.md']) project.write(file, token);
    project.git('add', '-A');
    project.write('untracked/HANDOFF.md', token);
    expect(paths(project.check('--staged'))).toEqual(['HANDOFF.md', '交接 1/HANDOFF.md']);
    expect(paths(project.check('--staged', '交接 1'))).toEqual(['交接 1/HANDOFF.md']);
  });

  test('works before the first commit, and does not follow a staged link', () => {
    const project = new TestProject({ 'other.txt': token });
    fs.symlinkSync('other.txt', project.path('HANDOFF.md'));
    project.git('add', '-A');
    expect(ruleIds(project.check('--staged'))).toEqual(['file-location']);
  });

  test('compares the notes with HEAD', () => {
    const project = exampleProject('save-progress');
    project.commit();
    project.write(FILE, project.read(FILE).replace(NOTE, '').replace('12 of 12', '13 of 13'));
    project.git('add', '-A');
    project.git('restore', '--source=HEAD', FILE);
    expect(ruleIds(project.check('--staged'))).toContain('manual-notes-kept');
  });

  test('a path that is not there is an error, as is having no repository', () => {
    expect(new TestProject().run(['--staged', 'HANDOF.md'])).toMatchObject({ status: 2, stdout: '' });
    expect(new TestProject({}, { git: false }).run(['--staged'])).toMatchObject({ status: 2, stdout: '' });
  });
});

test('--handoffs-only skips the other named files', () => {
  const project = new TestProject({ 'README.md': token, 'a.js': token, 'HANDOFF.md': token });
  expect(paths(project.check('--handoffs-only', 'README.md', 'a.js', 'HANDOFF.md'))).toEqual(['HANDOFF.md']);
});

/** A secret in a handoff stops the commit even when the working tree is mended; the mended file then goes in. */
function expectGuardedCommits(project, env) {
  const commit = (...args) => run(project, 'git', ['commit', '-m', 'work', ...args], env);
  const [head, good] = [project.git('rev-parse', 'HEAD'), project.read(FILE)];
  const bad = good.replace('Not pushed', token);
  project.write('README.md', 'Not a handoff, so <slot> and TODO are fine.\n\n## TODO\n\nTODO\n');
  project.write(FILE, bad);
  project.git('add', '-A');
  project.write(FILE, good);

  const refused = commit();
  expect(refused).toMatchObject({ status: 1, output: expect.stringContaining('no-secrets') });
  expect(leaks(refused.output)).toBe(false);
  expect([project.git('rev-parse', 'HEAD'), project.read(FILE)]).toEqual([head, good]);

  project.git('add', FILE);
  const accepted = commit();
  expect(accepted.status, accepted.output).toBe(0);
  expect(project.git('rev-parse', 'HEAD~')).toBe(head);

  // These two commit from an index of their own.
  project.write(FILE, bad);
  for (const args of [['-a'], [FILE]]) expect(commit(...args).output).toContain('no-secrets');
  expect(project.git('rev-parse', 'HEAD~')).toBe(head);
}

describe('a real commit is stopped by', () => {
  test('the hook from `setup git`', () => {
    const project = exampleProject('save-progress');
    install(project);
    expect(project.run(['setup', 'git']).status).toBe(0);
    expectGuardedCommits(project);
  });

  test('the lint-staged recipe in the manual', () => {
    const project = exampleProject('save-progress');
    install(project, 'lint-staged');
    fs.mkdirSync(project.path('node_modules/.bin'));
    fs.symlinkSync(bin, project.path('node_modules/.bin/handoff-lint'));
    const manual = fs.readFileSync(path.join(packageRoot, 'docs/commits.md'), 'utf8');
    project.write('.lintstagedrc.json', /```json\n([^`]+)```/.exec(manual)[1]);
    const hook = '#!/bin/sh\nexec node node_modules/lint-staged/bin/lint-staged.js\n';
    fs.writeFileSync(project.path('.git/hooks/pre-commit'), hook, { mode: 0o755 });
    expectGuardedCommits(project);
  }, 180_000);

  // .ci/run installs the program. It builds this package as it would for a user, which needs the npm registry.
  const hasPreCommit = spawnSync('pre-commit', ['--version']).status === 0;
  test.skipIf(!hasPreCommit)('the pre-commit program', { timeout: 600_000 }, () => {
    const source = new TestProject();
    const skipped = /^(?:\.git|node_modules|dist|coverage)$/;
    fs.cpSync(packageRoot, source.dir, {
      recursive: true,
      filter: (it) => !skipped.test(path.relative(packageRoot, it)),
    });
    const repos = [{ repo: source.dir, rev: source.commit(), hooks: [{ id: 'handoff-lint' }] }];
    const project = exampleProject('save-progress');
    project.write('.pre-commit-config.yaml', JSON.stringify({ repos }));
    const env = { PRE_COMMIT_HOME: new TestProject({}, { git: false }).dir };

    const installed = run(project, 'pre-commit', ['install', '--install-hooks'], env);
    expect(installed.status, installed.output).toBe(0);
    expectGuardedCommits(project, env);
    expect(run(project, 'pre-commit', ['run', '--all-files'], env).output).toContain('no-secrets');
  });
});
