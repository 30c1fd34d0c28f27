// `setup` after one real global install, in projects that are not JavaScript, and beside the real hook managers.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import manifest from '../../package.json' with { type: 'json' };
import { setupTargets } from '../../src/hosts/setup/index.ts';
import { Project, workflowFile } from '../hosts/setup-project.js';
import { install, token } from '../hosts/support.js';
import { packageRoot, TestProject } from '../support/project.js';

const TIMEOUT = 600_000;
const TARBALL = `${manifest.name}-${manifest.version}.tgz`;
const MANAGERS = 'husky@9.1.7 lefthook@2.3.3';
const NOTE = '# Handoff\n\n## Next steps\n\n1. Cap the backoff at 30 seconds.\n';

const scratch = fs.mkdtempSync(path.join(fs.realpathSync(os.tmpdir()), 'handoff-lint-global-'));
const inScratch = (file) => path.join(scratch, file);
const TEAMMATE = process.env.PATH.split(':')
  .filter((folder) => !fs.existsSync(path.join(folder, 'handoff-lint')))
  .join(':');
const OWNER = `${inScratch('prefix/bin')}:${TEAMMATE}`;

function shell(cwd, command, env) {
  const quick = { npm_config_prefer_offline: 'true', npm_config_audit: 'false', npm_config_fund: 'false' };
  const options = { cwd, env: { ...process.env, ...quick, PATH: OWNER, ...env }, encoding: 'utf8', shell: true };
  const { status, stdout, stderr } = spawnSync(command, options);
  return { status, output: stdout + stderr };
}

function succeed(cwd, command, env) {
  const { status, output } = shell(cwd, command, env);
  expect(status, output).toBe(0);
  return output;
}

function commit(project, text, env) {
  project.write('HANDOFF.md', NOTE + text);
  return shell(project.dir, 'git add -A && git commit -qm work', env);
}

function expectGuarded(project) {
  expect(commit(project, token)).toEqual({ status: 1, output: expect.stringContaining('no-secrets') });
  expect(commit(project, `2. Wait ${project.git('rev-list', '--all', '--count')} days.\n`).status).toBe(0);
}

beforeAll(() => {
  // From a copy, since packing may rebuild dist/ under the other tests.
  for (const part of ['dist', 'presets', 'schemas', 'skills'])
    fs.cpSync(path.join(packageRoot, part), inScratch(`source/${part}`), { recursive: true });
  fs.writeFileSync(inScratch('source/package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  succeed(inScratch('source'), 'npm pack --pack-destination ..');
  succeed(scratch, `npm install --global --prefix prefix ./${TARBALL}`);
  succeed(scratch, `npm install --prefix managers --ignore-scripts ${MANAGERS}`);
}, TIMEOUT);
afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }));

describe('after a global install', { timeout: TIMEOUT }, () => {
  test('every target can be committed, answers, spares a teammate and can be removed', () => {
    const project = new TestProject({ 'pyproject.toml': '', [TARBALL]: fs.readFileSync(inScratch(TARBALL)) });
    project.git('config', 'core.hooksPath', '.githooks');
    const before = project.commit();
    for (const target of setupTargets) succeed(project.dir, `handoff-lint setup ${target}`);
    const states = succeed(project.dir, 'handoff-lint setup --check');
    for (const target of setupTargets) {
      const state = ['skills', 'github'].includes(target) ? 'wired' : 'answers';
      expect(states).toMatch(new RegExp(`^${target} +${state} `, 'm'));
    }
    expectGuarded(project);
    expect(shell(project.dir, `git grep -IF -e ${scratch} -e ${project.dir}`)).toEqual({ status: 1, output: '' });

    const clone = new TestProject({}, { git: false });
    clone.git('clone', '-q', '-c', 'core.hooksPath=.githooks', project.dir, '.');
    const output = expect.stringMatching(/^.*not installed.*\n$/);
    expect(commit(clone, 'Soon.\n', { PATH: TEAMMATE })).toEqual({ status: 0, output });
    expect(succeed(clone.dir, 'handoff-lint setup claude --check')).toContain('answers');

    for (const target of setupTargets) succeed(project.dir, `handoff-lint setup ${target} --remove`);
    project.git('add', '-A');
    expect(project.git('diff', '--cached', '--name-only', before)).toBe('HANDOFF.md');
  });

  test("the workflow's own steps install the command and check a pull request", () => {
    const project = new TestProject({ 'go.mod': '', [`tools/${TARBALL}`]: fs.readFileSync(inScratch(TARBALL)) });
    succeed(project.dir, 'handoff-lint setup github');
    const env = { PATH: TEAMMATE, BASE: project.commit(), RUNNER_TEMP: inScratch('runner') };
    const [installing, check, health] = parse(project.read(workflowFile)).jobs['handoff-lint'].steps.slice(2);
    succeed(project.dir, installing.run, { ...env, ...installing.env });
    expect(project.git('status', '--short')).toBe('');
    for (const { run } of [check, health]) succeed(project.dir, run, env);
    commit(project, token);
    expect(shell(project.dir, check.run, env)).toEqual({ status: 1, output: expect.stringMatching(/^::error /m) });
  });
});

describe.each(['global', "project's"])('with the %s install', { timeout: TIMEOUT }, (kind) => {
  const manager = (name) => inScratch(`managers/node_modules/.bin/${name}`);
  function setUp(files) {
    const project = new TestProject(files);
    if (kind !== 'global') install(project);
    return [project, succeed(project.dir, 'handoff-lint setup git')];
  }

  test('commits are guarded before and after husky becomes active', () => {
    const [project] = setUp({ 'package.json': '{"scripts": {"prepare": "husky"}}' });
    expectGuarded(project);
    succeed(project.dir, manager('husky'));
    expect(project.git('config', 'core.hooksPath')).toBe('.husky/_');
    expectGuarded(project);
    expect(succeed(project.dir, 'handoff-lint setup git --check')).toContain('.husky/pre-commit');
  });

  test('the line for lefthook guards commits, and spares a teammate', () => {
    const config = (line) => `pre-commit:\n  commands:\n    notes:\n      run: ${line}\n`;
    const [project, output] = setUp({ 'lefthook.yml': config('echo hello') });
    succeed(project.dir, `${manager('lefthook')} install`);
    expect(shell(project.dir, 'handoff-lint setup git --check').output).toContain('broken');
    project.write('lefthook.yml', config(/`(.*)`/.exec(output)[1]));
    expectGuarded(project);
    expect(succeed(project.dir, 'handoff-lint setup git')).toContain('already runs');
    if (kind === 'global') {
      const output = expect.stringContaining('not installed');
      expect(commit(project, 'Soon.\n', { PATH: TEAMMATE })).toEqual({ status: 0, output });
    }
  });
});

// .ci/run installs the program.
const hasActionlint = spawnSync('actionlint', ['-version']).status === 0;
test.skipIf(!hasActionlint).each([
  ['npm', { 'package-lock.json': '' }, {}],
  ['pnpm and an odd preset', { 'pnpm-lock.yaml': '', "it's #1: a.mjs": '' }, { preset: "it's #1: a.mjs" }],
  ['Yarn', { 'yarn.lock': '' }, { preset: 'save-progress' }],
  ['a tarball', { 'package.json': '{}', [`my "tools"/${TARBALL}`]: '' }, {}],
  ['a git URL', { 'package.json': '{}' }, { from: 'git+https://example.test/a.git#abc' }],
])('actionlint passes the workflow for %s', (_, files, options) => {
  const project = new Project(files);
  project.setup('github', options);
  expect(shell(project.dir, 'actionlint')).toEqual({ status: 0, output: '' });
  project.edit(workflowFile, 'github.event_name', 'github.event_nmae');
  expect(shell(project.dir, 'actionlint').status).toBe(1);
});
