import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { install, leaks, token } from '../hosts/support.js';
import { exampleProject } from '../support/examples.js';
import { bin, packageRoot, TestProject } from '../support/project.js';

const FILE = 'CONTINUE.md';

function run(project, program, args, env) {
  const { status, stdout, stderr } = spawnSync(program, args, {
    cwd: project.dir,
    encoding: 'utf8',
    env: { ...process.env, ...env },
  });
  return { status, output: stdout + stderr };
}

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
    const manual = fs.readFileSync(path.join(packageRoot, 'docs/setup.md'), 'utf8');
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
