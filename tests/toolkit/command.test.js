// The bundled command with a preset that the library defined: two copies of the code, as users have it.
import { expect, test } from 'vitest';
import { RULE, teamProject } from './support.js';

const EACH_ACTION = `for (const { span } of document.items('next-action')) report({ span, message: 'Found' });`;
const OWN = ['--preset', './team.mjs'];

test('a rule of a preset checks, refuses a save, is explained, and stands in SARIF', () => {
  const project = teamProject(EACH_ACTION);
  expect(project.check(...OWN).messages.map(({ ruleId, line }) => `${line} ${ruleId}`)).toEqual([
    `26 ${RULE}`,
    `28 ${RULE}`,
  ]);
  expect(project.run(['save', ...OWN, '-', 'CONTINUE.md'], { input: project.read('CONTINUE.md') }).status).toBe(1);
  expect(project.run(['explain', RULE, ...OWN]).stdout).toContain('Ours. An error.');
  const [{ tool, results }] = JSON.parse(project.run([...OWN, '--format', 'sarif']).stdout).runs;
  expect(tool.driver.rules[results[0].ruleIndex].id).toBe(RULE);
});

test('a preset may be a package that is ESM alone, and may await', () => {
  const project = teamProject(EACH_ACTION);
  project.write('node_modules/@team/notes/package.json', '{"type": "module", "exports": {"import": "./main.js"}}');
  project.write('node_modules/@team/notes/main.js', `await 0;\n${project.read('team.mjs')}`);
  expect(project.check('--preset', '@team/notes').messages).toHaveLength(2);
});

test.each([
  ['is missing', undefined, 'there is no preset "./bad.mjs"'],
  ['has a syntax error', 'export default {{', 'cannot load the preset ./bad.mjs'],
  ['throws', 'throw new Error("first\\nsecond")', 'cannot load the preset ./bad.mjs: first'],
  ['exports something else', 'export default {}', 'made by definePreset'],
])('a preset that %s gives one line and status 2', (_, code, cause) => {
  const project = teamProject();
  if (code) project.write('bad.mjs', code);
  const { status, stdout, stderr } = project.run(['--preset', './bad.mjs']);
  expect({ status, stdout, lines: stderr.trimEnd().split('\n') }).toEqual({
    status: 2,
    stdout: '',
    lines: [expect.stringContaining(cause)],
  });
});

test('a rule that throws is named, gives status 2 whatever silences it, and hides no other finding', () => {
  const project = teamProject('throw new Error("oops");');
  project.write('.handoff-lint.json', JSON.stringify({ rules: { [RULE]: 'warning' } }));
  project.edit('CONTINUE.md', '# CONTINUE', `<!--lint disable ${RULE}-->\n\n# CONTINUE`);
  project.edit('CONTINUE.md', '## Decisions', '## Musings');
  expect(project.run(OWN)).toMatchObject({
    status: 2,
    stderr: `handoff-lint: The rule ${RULE} failed: oops\n`,
    stdout: expect.stringContaining('required-sections'),
  });
  expect(project.run(['save', ...OWN, '-', 'CONTINUE.md'], { input: project.read('CONTINUE.md') }).status).toBe(2);
});

test('a config that sets a rule which is not loaded says so, and the rest is checked', () => {
  const project = teamProject();
  project.write('.handoff-lint.json', JSON.stringify({ rules: { [RULE]: ['error', { any: 1 }] } }));
  expect(project.check()).toMatchObject({ status: 0, messages: [], stderr: expect.stringContaining(RULE) });
});

test('a draft of a built-in format is that of the schema which extends it in the preset', () => {
  const ours = `{ $ref: 'handoff-lint/schemas/continue.schema.json', 'x-document': { name: 'ours' },
    required: ['rollback'], properties: { rollback: { title: 'Rollback', type: 'string' } } }`;
  const project = teamProject('', { preset: `schemas: [${ours}]` });
  expect(project.run(['draft', 'continue', ...OWN]).stdout).toContain('## Rollback');
});
