import fs from 'node:fs';
import { expect, test } from 'vitest';
import { rules } from '../../rules/index.ts';
import plugin from '../../src/hosts/eslint.ts';
import { exampleProject } from '../support/examples.js';
import { TestProject } from '../support/project.js';
import { DECISIONS, eslint, install, token } from '../hosts/support.js';

const FILE = 'CONTINUE.md';
const findings = (project, ...args) =>
  JSON.parse(eslint(project, '--format', 'json', ...args).stdout).flatMap(({ messages }) => messages);

test('every check is a rule, and is recommended', () => {
  const ids = rules.map(({ meta }) => meta.id);
  expect(Object.keys(plugin.rules)).toEqual(ids);
  expect(Object.keys(plugin.configs.recommended[0].rules)).toEqual(ids.map((id) => `handoff-lint/${id}`));
});

test.each([
  ['LF', (text) => text],
  ['a BOM and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
])('--fix mends a file with %s, and changes nothing else', (_, save) => {
  const project = exampleProject('save-progress');
  const good = save(project.read(FILE));
  project.write(FILE, good.replace('## Decisions', '## Decisoins').replace('## Progress', '## Progerss'));
  expect(eslint(project, '--fix', FILE)).toMatchObject({ status: 0, output: '' });
  expect(project.read(FILE)).toBe(good);
});

test('a file that is not UTF-8 is reported and not rewritten', () => {
  const project = exampleProject('save-progress');
  const bytes = Buffer.from(`${project.read(FILE).replace('## Decisions', '## Decisoins')}caf\xe9\n`, 'latin1');
  project.write(FILE, bytes);
  expect(findings(project, '--fix', FILE)).toMatchObject([{ ruleId: 'handoff-lint/unreadable' }]);
  expect(fs.readFileSync(project.path(FILE))).toEqual(bytes);
});

test('.handoff-lint.json chooses files and severities, and other Markdown is left alone', () => {
  const config = { files: { 'notes/*.md': 'continue' }, rules: { 'required-sections': 'warn', 'git-state': 'off' } };
  const project = exampleProject('save-progress');
  project.write('notes/today.md', project.read(FILE).replace(DECISIONS, ''));
  project.write('README.md', token);
  project.write('.handoff-lint.json', JSON.stringify(config));
  expect(findings(project, '.')).toMatchObject([{ ruleId: 'handoff-lint/required-sections', severity: 1 }]);
});

test('a bad config is one error on each handoff', () => {
  const project = new TestProject({ '.handoff-lint.json': '{"rule": {}}', 'HANDOFF.md': '', 'README.md': '' });
  expect(findings(project, '.')).toMatchObject([
    { severity: 2, message: expect.stringContaining('.handoff-lint.json') },
  ]);
});

test("it stands beside ESLint's own configs, and a rule can be turned off", () => {
  const project = exampleProject('save-progress');
  install(project, 'eslint', '@eslint/js', '@eslint/markdown');
  project.write(
    'eslint.config.mjs',
    `import js from '@eslint/js';
import markdown from '@eslint/markdown';
import { defineConfig } from 'eslint/config';
import handoff from 'handoff-lint/eslint';
export default defineConfig(
  { files: ['**/*.js'], extends: [js.configs.recommended] },
  markdown.configs.recommended,
  handoff.configs.recommended,
  { rules: { 'handoff-lint/required-sections': 'off' } },
);`,
  );
  project.edit(FILE, DECISIONS, `${token}\n\n\`\`\`\na\n\`\`\`\n\n`);
  expect(findings(project, '.').map(({ ruleId }) => ruleId)).toEqual([
    'handoff-lint/no-secrets',
    'markdown/fenced-code-language',
  ]);
});
