import fs from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { builtInNames } from '../src/schema/format.ts';
import manifest from '../package.json' with { type: 'json' };
import reportSchema from '../schemas/tooling/report.schema.json' with { type: 'json' };
import { exampleProject } from './support/examples.js';
import { packageRoot, TestProject } from './support/project.js';

const FILE = 'CONTINUE.md';
const rulesOf = ({ messages }) => messages.map(({ ruleId }) => ruleId);

function faultyProject() {
  const project = exampleProject('save-progress');
  project.edit(FILE, '   - Acceptance: The page lists the retry limits.\n', '');
  project.edit(FILE, '  - Reason: The proxy rejects larger requests.\n', '');
  return project;
}

test('the examples pass, each under its own schema', () => {
  const { status, stdout } = new TestProject().run(['examples', '--strict'], { cwd: packageRoot });
  expect(status).toBe(0);
  const schemas = new Set(stdout.match(/(?<=\()[\w-]+(?=\) ok)/g));
  expect([...schemas].sort()).toEqual(builtInNames.toSorted());
});

test('the text report gives the schema, the line and the hint, in colour only when asked', () => {
  const project = faultyProject();
  expect(project.run(['--quiet']).stdout).toBe(`CONTINUE.md (continue)
CONTINUE.md:28:4  error  Next action 2 has no acceptance criterion  required-fields
    | 2. Explain resuming in \`docs/upload.md\`.
    Add a line below it: "- Acceptance: <what shows that it is done>"

1 error and 0 warnings in 1 file
`);
  expect(project.run([], { env: { ...process.env, FORCE_COLOR: '1' } }).stdout).toContain('\x1b[31merror');
});

test('the JSON report follows its schema, with paths from the current folder', () => {
  const project = faultyProject();
  const report = JSON.parse(project.run(['..', '--format', 'json'], { cwd: project.path('src') }).stdout);
  expect(new Ajv2020().validate(reportSchema, report)).toBe(true);
  expect(report.files).toMatchObject([{ path: '../CONTINUE.md', schema: 'continue', messages: { length: 2 } }]);
});

test('a warning fails only under --strict', () => {
  const project = exampleProject('save-progress');
  project.edit(FILE, '  - Reason: The proxy rejects larger requests.\n', '');
  expect([project.run([]).status, project.run(['--strict']).status]).toEqual([0, 1]);
});

test('standard input gets its schema from its name, a preset or its content', () => {
  const project = exampleProject('save-progress');
  const schemaOf = (input, ...args) =>
    JSON.parse(project.run(['-', '--format', 'json', ...args], { input }).stdout).files[0].schema;
  expect(schemaOf(project.read(FILE))).toBe('continue');
  expect(schemaOf('text')).toBe('freeform');
  expect(schemaOf('text', '--preset', 'handoff-bridge')).toBe('handoff');
  expect(schemaOf('## 任务目标\n## 当前进展\n## 已做决策\n', '--preset', 'skill-memory')).toBe('task');
  expect(schemaOf('text', '--stdin-filename', 'a-know-how.md')).toBe('know-how');
});

test('wrecking a file does not change its schema', () => {
  const project = exampleProject('save-progress');
  project.commit();
  project.write(FILE, 'All done.\n');
  expect(project.check().files[0].schema).toBe('continue');
});

test('--fix mends a file in place, and keeps its BOM, line ends and mode', () => {
  const project = exampleProject('save-progress');
  const good = `\ufeff${project.read(FILE).replaceAll('\n', '\r\n')}`;
  const [blockers] = /## Blockers[^#]*/.exec(good);
  project.write(
    FILE,
    good.replace(blockers, '').replace('## Git state', `${blockers}$&`).replace('Next actions', 'Next actoins'),
  );
  fs.chmodSync(project.path(FILE), 0o600);
  expect(project.check().status).toBe(1);
  expect(project.check('--fix')).toMatchObject({ status: 0, messages: [] });
  expect([project.read(FILE), fs.statSync(project.path(FILE)).mode & 0o777]).toEqual([good, 0o600]);
});

test('the nearest config gives files their schemas, ignores files and sets rules', () => {
  const project = faultyProject();
  for (const copy of ['notes/a.md', 'vendor/CONTINUE.md', 'sub/CONTINUE.md']) project.write(copy, project.read(FILE));
  const config = {
    files: { 'notes/*.md': 'continue' },
    ignore: ['vendor'],
    rules: { 'required-fields': 'off', 'recommended-fields': 'error' },
  };
  project.write('.handoff-lint.json', `\ufeff${JSON.stringify(config)}`);
  project.write('sub/.handoff-lint.json', '{}');
  expect(
    project
      .check('--no-git')
      .files.map(({ path, messages }) => [path, ...messages.map((it) => `${it.ruleId} ${it.severity}`)]),
  ).toEqual([
    ['CONTINUE.md', 'recommended-fields error'],
    ['notes/a.md', 'recommended-fields error'],
    ['sub/CONTINUE.md', 'required-fields error', 'recommended-fields warning'],
  ]);
});

test('a lint comment silences a rule, but never a secret or a loss of notes', () => {
  const project = faultyProject();
  project.commit();
  project.edit(
    FILE,
    '# CONTINUE\n',
    `<!--lint disable-->\n<!-- lint passes now -->\n${['ghp', 'Zq3xK9mB7vT2wL5nR8cY4dF6hJ1sA0pEuGiO'].join('_')}\n`,
  );
  project.edit(FILE, 'Ask about the mobile client.\n', '');
  expect(rulesOf(project.check())).toEqual(['no-secrets', 'manual-notes-kept']);
});

test('--help, --version and explain', () => {
  const project = new TestProject();
  expect(project.run(['--version']).stdout).toBe(`${manifest.version}\n`);
  for (const [, command] of project.run(['--help']).stdout.matchAll(/^ {2}([a-z]+) /gm)) {
    expect(project.run([command, '--help']).stdout).toMatch(new RegExp(`^Usage: handoff-lint \\[?${command}`));
  }
  expect(project.run(['explain', 'max-lines']).stdout).toMatch(/^## max-lines/);
  expect(project.run(['explain', 'handoff']).stdout).toContain('At most 80 lines');
  expect(project.run([])).toMatchObject({ status: 0, stdout: 'No handoff file found.\n' });
});

test.each([
  [['--nope'], /Unknown option '--nope'/],
  [['--format', 'xml'], /--format must be text, json/],
  [['--preset', 'x'], /no preset "x"/],
  [['--schema', 'x'], /no schema "x"/],
  [['missing.md'], /no file or folder missing.md/],
  [['--base', 'nowhere'], /no revision "nowhere"/],
  [['--baseline', 'missing.md'], /missing.md: The file cannot be read/],
  [['--staged', '--fix'], /cannot be used together/],
  [['explain', 'x'], /"x"/],
  [['parse'], /FILE is missing/],
])('wrong usage is one line and status 2: %j', (args, message) => {
  const { status, stderr } = exampleProject('save-progress').run(args);
  expect(stderr).toMatch(message);
  expect([status, stderr.trimEnd().split('\n').length]).toEqual([2, 1]);
});
