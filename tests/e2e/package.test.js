// Installs the package as its users do. It is packed from a copy, since packing rebuilds dist/ under the other tests.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { Editor } from '../hosts/editor.js';
import { readExample } from '../support/examples.js';
import { packageRoot, TestProject } from '../support/project.js';

const TIMEOUT = 600_000;
const NOT_SOURCE = new Set(['.git', 'node_modules', 'dist', 'coverage', 'release']);
const ENV = { ...process.env, npm_config_prefer_offline: 'true', npm_config_audit: 'false', npm_config_fund: 'false' };

/** Each command, with an edit to one of its files and the rule that the edit breaks. */
const COMMANDS = [
  ['remark CONTINUE.md --use preset-save-progress', 'CONTINUE.md', '## Decisions', '## Musings', 'required-sections'],
  ['remark HANDOFF.md todolist.md --use preset-handoff-bridge', 'HANDOFF.md', '#212', '#{number}', 'no-placeholders'],
  [
    'remark changelog-writer-know-how.md docs/tasks --use preset-skill-memory',
    'changelog-writer-know-how.md',
    '## Core rules',
    '## Musings',
    'required-sections',
  ],
  ['handoff-lint', 'CONTINUE.md', '2026-11-03T', '2026-11-31T', 'field-values'],
];

const ESLINT_CONFIG = `import { withPreset } from 'handoff-lint/eslint';
import team from './team.mjs';
export default withPreset(team).configs.recommended;
`;

const CONSUMER = `import { testRule } from 'handoff-lint/testing';
import { definePreset, defineRule, lint, parse, type LintMessage } from 'handoff-lint';
// The types of 0.1.0.
import type { ConfigFile, DocumentData, Extras, FileReport, LintResult, Message, Options, Report, Severity } from 'handoff-lint';
import type { ContinueData, DataBySchema, FreeformData, HandoffData, KnowHowData } from 'handoff-lint';
import type { MemoryGuardData, TaskData, TodolistData } from 'handoff-lint';
import noSecrets from 'handoff-lint/rules/no-secrets';
import saveProgress from 'handoff-lint/save-progress';
import { unified } from 'unified';

unified().use(saveProgress).use(noSecrets, { allow: ['^demo'] });
export const messages: LintMessage[] = lint('', { schema: 'continue' }).messages;
export const action: string | undefined = parse('', { schema: 'continue' }).nextActions?.[0]?.acceptance;
const rule = defineRule<{ most: number }>({ id: 'a/b', severity: 'error', summary: '' }, ({ document, options, report }) => {
  for (const { span } of document.items('next-action').slice(options.most)) report({ span, message: '' });
  // @ts-expect-error There is no such role.
  document.items('next');
});
testRule(rule, { preset: definePreset({ schemas: ['continue'], rules: [rule] }) });
lint('', { preset: definePreset({ rules: [rule] }) });
// @ts-expect-error A type that had become \`any\` would let this through.
parse('', { schema: 'continue' }).nextActoins;
`;

function shell(project, command) {
  const { status, stdout, stderr } = spawnSync(command, { cwd: project.dir, env: ENV, encoding: 'utf8', shell: true });
  return { status, output: stdout + stderr };
}

function succeed(project, command) {
  const { status, output } = shell(project, command);
  expect(status, output).toBe(0);
  return output;
}

function copyOfSource(options) {
  const copy = new TestProject({}, options);
  for (const name of fs.readdirSync(packageRoot).filter((it) => !NOT_SOURCE.has(it))) {
    fs.cpSync(path.join(packageRoot, name), copy.path(name), { recursive: true });
  }
  return copy;
}

function installInEmptyProject(spec) {
  const project = new TestProject({ 'package.json': '{"private": true, "type": "module"}' }, { git: false });
  succeed(project, `npm install --save-dev "${spec}" ${asInstalledHere('remark-cli')}`);
  for (const folder of ['save-progress', 'handoff-bridge', 'skill-memory']) {
    fs.cpSync(path.join(packageRoot, 'examples', folder), project.dir, { recursive: true });
  }
  return project;
}

function expectCommandsToWork(project) {
  for (const [command, file, from, to, ruleId] of COMMANDS) {
    // With --no, npx never looks for a missing command on a registry.
    const run = `npx --no -- ${command}`;
    expect(succeed(project, run)).toContain(file);
    const good = project.read(file);
    project.edit(file, from, to);
    expect(shell(project, run)).toEqual({ status: 1, output: expect.stringContaining(ruleId) });
    project.write(file, good);
  }
}

/** The example of a team's own rule and extended schema, under each front end. */
async function expectTeamPresetToWork(project) {
  fs.cpSync(path.join(packageRoot, 'examples/team-preset'), project.dir, { recursive: true });
  expect(succeed(project, 'node --test --test-reporter=tap needs-ticket.test.mjs')).toContain('# pass 3');
  succeed(project, `npm install --save-dev ${['eslint', '@eslint/markdown'].map(asInstalledHere).join(' ')}`);
  project.write('eslint.config.js', ESLINT_CONFIG);

  const commands = ['handoff-lint --preset ./team.mjs', 'remark --use ./team.mjs', 'eslint'];
  const runAll = () => commands.map((command) => shell(project, `npx --no -- ${command} CONTINUE.md`));
  const output = expect.stringMatching(/No ticket is named[^]*"Rollback" is missing/);
  expect(runAll()).toEqual(commands.map(() => ({ status: 1, output })));
  const bin = project.path('node_modules/handoff-lint/dist/bin/handoff-lint.cjs');
  const editor = await Editor.start(project, { args: [bin, 'lsp', '--stdio', '--preset', './team.mjs'] });
  // This project lacks the note's scripts, which is a warning.
  const errorsOf = (found) => found.filter(({ severity }) => severity === 1).map(({ code }) => code);
  expect(errorsOf(await editor.open('CONTINUE.md'))).toEqual([
    'team/needs-ticket',
    'team/needs-ticket',
    'required-sections',
  ]);

  project.edit('CONTINUE.md', '## Failed approaches', '## Rollback\n\nRevert the commit.\n\n## Failed approaches');
  project.write('CONTINUE.md', project.read('CONTINUE.md').replace(/^\d\. /gm, '$&UP-1: '));
  expect(runAll().map(({ status }) => status)).toEqual([0, 0, 0]);
  expect(errorsOf(await editor.type('CONTINUE.md', project.read('CONTINUE.md')))).toEqual([]);
}

function expectReleaseToBeWhole(source) {
  const { name, version } = manifest;
  const files = [`${name}-${version}.tgz`, `${name}-${version}.vsix`, `${name}-plugin-${version}.tar.gz`];
  expect(succeed(source, 'cd release && sha256sum --check SHA256SUMS')).toBe(files.map((it) => `${it}: OK\n`).join(''));
  const unpacked = new TestProject({}, { git: false });
  succeed(unpacked, `tar -xzf "${source.path(`release/${files[2]}`)}"`);
  expect(succeed(unpacked, 'plugin/bin/handoff-lint --version')).toBe(`${version}\n`);
}

function asInstalledHere(name) {
  return `"${name}@${manifest.devDependencies[name]}"`;
}

test(
  "a release's tarball installs, with its presets, its types and what a template needs",
  { timeout: TIMEOUT },
  async () => {
    const source = copyOfSource({ git: false });
    fs.symlinkSync(path.join(packageRoot, 'node_modules'), source.path('node_modules'), 'junction');
    succeed(source, 'npm run release');
    expectReleaseToBeWhole(source);
    const project = installInEmptyProject(source.path(`release/${manifest.name}-${manifest.version}.tgz`));
    expectCommandsToWork(project);

    for (const file of ['TEMPLATE.md', 'SHIFT.md']) project.write(file, readExample(`own-format/${file}`));
    expect(succeed(project, 'npx --no -- handoff-lint --schema TEMPLATE.md SHIFT.md')).toContain('(TEMPLATE.md)');

    project.write('consumer.ts', CONSUMER);
    const tsc = path.join(packageRoot, 'node_modules/typescript/bin/tsc');
    const nodeTypes = ['--typeRoots', path.join(packageRoot, 'node_modules/@types'), '--types', 'node'];
    const checked = project.node(tsc, ['--noEmit', '--strict', '--module', 'nodenext', ...nodeTypes, 'consumer.ts']);
    expect(checked).toMatchObject({ output: '', status: 0 });

    await expectTeamPresetToWork(project);
  },
);

test('a git URL installs, building on the way', { timeout: TIMEOUT }, () => {
  const source = copyOfSource({ git: true });
  source.commit();
  expectCommandsToWork(installInEmptyProject(`git+${pathToFileURL(source.dir)}`));
});

test.each([11, 12])("the README's install line works under npm %i", { timeout: TIMEOUT }, (major) => {
  const source = copyOfSource({ git: true });
  source.commit();
  const [line] = /^npm install --global .*git\+URL/m.exec(source.read('README.md'));
  const project = new TestProject({ 'HANDOFF.md': '# Handoff\n\n## Next steps\n\n- TODO\n' }, { git: false });
  succeed(project, `npm install --prefix tools npm@${major}`);
  const install = `${line.replace('URL', pathToFileURL(source.dir))} --prefix global`;
  succeed(project, `export PATH="$PWD/tools/node_modules/.bin:$PATH"; npm --version | grep ^${major} && ${install}`);
  expect(shell(project, 'global/bin/handoff-lint HANDOFF.md')).toEqual({
    status: 1,
    output: expect.stringContaining('no-placeholders'),
  });
});
