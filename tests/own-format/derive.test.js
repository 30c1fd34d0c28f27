import fc from 'fast-check';
import { remark } from 'remark';
import { expect, test } from 'vitest';
import saveProgress from '../../presets/save-progress.ts';
import { loadFormat } from '../../src/project/formats.ts';
import { readExample } from '../support/examples.js';
import { TestProject } from '../support/project.js';
import { templates } from './templates.js';

const TEMPLATE = readExample('own-format/TEMPLATE.md');
const FILLED = readExample('own-format/SHIFT.md');
const rulesOf = ({ messages }) => messages.map(({ ruleId }) => ruleId);

test('the printed schema is plain, and stays as it is', async () => {
  const input = '# Notes\n\n- Branch: {branch}\n\n## Next steps\n\n1. {what to do}\n';
  const { stdout, stderr, status } = await new TestProject({}, { git: false }).call(['derive', '-'], { input });
  expect({ stderr, status }).toEqual({ stderr: '', status: 0 });
  expect(stdout).toBe(`{
  "$schema": "https://json-schema.org/draft/2020-12/schema",
  "x-document": {
    "language": "en",
    "title": { "en": "Notes" },
    "placeholders": ["{branch}", "{what to do}"]
  },
  "type": "object",
  "required": ["branch", "nextSteps"],
  "properties": {
    "branch": {
      "description": "branch",
      "x-from": "field",
      "x-names": { "en": ["Branch"] },
      "x-role": "branch",
      "x-none": true,
      "type": ["string", "null"],
      "x-token": true
    },
    "nextSteps": {
      "description": "what to do",
      "x-from": "section",
      "x-names": { "en": ["Next steps"] },
      "x-role": "next-action",
      "x-none": true,
      "type": "array",
      "x-layout": "numbered",
      "items": { "type": "string" }
    }
  }
}
`);
});

test('a stored schema finds what its template does, git state included', async () => {
  const project = new TestProject({
    'TEMPLATE.md': TEMPLATE,
    'a.md': FILLED.replace('amber', '{green | amber | red}'),
  });
  project.commit();
  project.write('shift.json', (await project.call(['derive', 'TEMPLATE.md'])).stdout);
  const direct = await project.callCheck('--schema', 'TEMPLATE.md', 'a.md');
  expect(rulesOf(direct)).toEqual(['git-state', 'no-placeholders']);
  expect((await project.callCheck('--schema', 'shift.json', 'a.md')).messages).toEqual(direct.messages);
});

test("the config's template serves the command and the presets, and is not itself taken for a note", async () => {
  const files = {
    '.handoff-lint.json': JSON.stringify({ files: { 'notes/*.md': 'notes/TEMPLATE.md' } }),
    'notes/TEMPLATE.md': TEMPLATE,
    'notes/monday.md': FILLED.replace('- Status: amber\n', ''),
  };
  const project = new TestProject(files, { git: false });
  const report = await project.callCheck('.');
  expect(report.files.map(({ path, schema }) => [path, schema])).toEqual([['notes/monday.md', 'TEMPLATE.md']]);
  expect(rulesOf(report)).toEqual(['required-fields']);

  const underRemark = (path) =>
    rulesOf(remark().use(saveProgress).processSync({ cwd: project.dir, path, value: files[path] }));
  expect(underRemark('notes/monday.md')).toEqual(['required-fields']);
  expect(underRemark('notes/TEMPLATE.md')).toEqual([]);
});

test('two unfilled items are not compared with each other', async () => {
  const template =
    '## Next steps\n\n- [what]\n  - Owner: [who]\n\n## Failed approaches\n\n- [what]\n  - Reason: [why]\n';
  const project = new TestProject({ 'a.md': template.replaceAll('what', 'the approach in one line') }, { git: false });
  expect(rulesOf(await project.callCheck('--schema', 'a.md', 'a.md'))).toEqual(Array(4).fill('no-placeholders'));
});

test('says which code block it took', async () => {
  const project = new TestProject({ 'SKILL.md': templates['a code block in a skill'].template }, { git: false });
  const { stdout, stderr } = await project.call(['derive', 'SKILL.md']);
  expect(stderr).toBe('handoff-lint: took the code block on line 12 as the template\n');
  expect(JSON.parse(stdout).required).toEqual(['nextActions', 'resumePrompt']);
});

test('a fence around the whole template changes nothing, and an example block within one is not the template', () => {
  const sectionsOf = (text) => loadFormat('a.md', text).sections.map(({ key }) => key);
  expect(loadFormat('a.md', `~~~\n${TEMPLATE}~~~\n`).schema).toEqual(loadFormat('a.md', TEMPLATE).schema);
  const example = '\n## Example\n\n```markdown\n## One\n\nText.\n\n## Two\n\nText.\n```\n';
  expect(sectionsOf(TEMPLATE + example)).toEqual(['changes', 'nextUp', 'risks', 'example']);
});

test('comments for the writer or for other tools are no markers', () => {
  const comments = [
    'yes/no',
    'YYYY-MM-DD',
    'TODO: fill',
    'Note: short',
    'markdownlint-disable',
    'Start with the cause',
  ];
  const text = `## A\n\n${comments.map((it) => `<!-- ${it} -->\n`).join('')}- Owner: <!-- user_name -->\n\n## B\n\n<!-- one-liner -->\n`;
  expect(JSON.stringify(loadFormat('a.md', text).schema)).not.toContain('markers');
});

test('text that only looks like a slot may stay', () => {
  const text = [
    '## State\n\n[what works]',
    '## Links\n\n<https://example.test/board>\n\nSee the [runbook].\n\n[runbook]: https://example.test/runbook',
    '## Logs\n\n<details>\n<summary>Output</summary>\n\n[the output]\n\n</details>',
    '## Phases\n\n| Phase | Owner | State |\n| - | - | - |\n| Phase 1 | [who] | |\n| Phase 2 | [who] | |',
    '## Rules\n\nKeep `{ok: true}` as the reply\n(the client needs it).\nDates are written as YYYY-MM-DD.',
  ].join('\n\n');
  expect(loadFormat('a.md', text).traits.placeholders).toEqual(['[what works]', '[the output]', '[who]']);
});

test('no secret of a template gets into its schema', async () => {
  const secret = ['ghp', 'Zq8mV2xK9dLw4TnB7cYe1RfH5sJu3GaP6oXi'].join('_');
  const places = [
    '# T $',
    '- Token: $',
    '## A $',
    '## B',
    '<!-- use $ -->',
    '{send $}',
    '## C',
    'Log in with $.',
    '<!-- key:$ -->',
    '## D',
    '| $ | E |\n| - | - |\n| $ | x |',
  ];
  const project = new TestProject({ 'a.md': places.join('\n\n').replaceAll('$', secret) }, { git: false });
  const { stdout, stderr, output } = await project.call(['derive', 'a.md']);
  expect(stderr).toMatch(/^handoff-lint: left out \d+ secrets that the template holds, from line 1 on\n$/);
  expect(output).not.toContain(secret.slice(4, 12));
  expect(stdout).not.toContain('\uFDD0');
  expect(JSON.parse(stdout).required).toEqual(['token', 'b', 'c', 'd']);
});

test.each([
  ['missing.md', undefined, 'no such file'],
  ['empty.md', '', 'no sections, fields, list or table'],
  ['prose.md', '# Title\n\nJust a sentence.\n', 'no sections, fields, list or table'],
  ['utf16.md', Buffer.from('## A\n', 'utf16le'), 'not UTF-8'],
  ['notes.md', '## A\n\n<!-- continue:manual-notes:start -->\n', 'one end marker'],
  ['large.md', '## A\n\ntext\n'.repeat(10_000), 'limit of 100 KiB'],
  ['many.md', Array.from({ length: 400 }, (_, index) => `## Part x${index}y\n`).join(''), 'limit of 300'],
  ['schema.json', '{}', 'takes a Markdown template'],
])('%s is refused in one line', async (name, content, cause) => {
  const project = new TestProject(content === undefined ? {} : { [name]: content }, { git: false });
  const { stdout, stderr, status } = await project.call(['derive', name]);
  expect({ stdout, status }).toEqual({ stdout: '', status: 2 });
  expect(stderr).toMatch(new RegExp(`^handoff-lint: ${name}.*${cause}.*\\n$`));
});

test('any mix of the lines of templates gives a schema that loads, or one of the stated refusals', () => {
  const lines = Object.values(templates).flatMap(({ template }) => template.split('\n'));
  const problemWith = (text) => {
    try {
      return void loadFormat('a.md', text);
    } catch (error) {
      return /no sections, fields|notes block needs/.test(error.message) ? undefined : error.stack;
    }
  };
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...lines), { maxLength: 40, size: 'max' }), (picked) => {
      expect(problemWith(picked.join('\n'))).toBeUndefined();
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('a section that may be advice or an example is recommended, and numbered parts of a document are required', () => {
  const text = [
    '## Part 1: Scope\n\n{scope}',
    '## Part 2: Cost\n\n{cost}',
    '## Colours\n\n| Colour | Meaning |\n| - | - |\n| red | Stop |\n| green | Go on |',
    '## Sign-off\n\n- [ ] Read by the lead\n- [ ] Read by support',
  ].join('\n\n');
  expect(loadFormat('a.md', text).schema).toMatchObject({
    required: ['part1Scope', 'part2Cost', 'signOff'],
    'x-recommended': ['colours'],
  });
});

test('each entry of a log may have its own value for a field', async () => {
  const entry = (name, state) => `## Job: ${name}\n\n- State: ${state}\n\n`;
  const files = { 'a.md': entry('{name}', '{open | shut}'), 'b.md': entry('Retry', 'open') + entry('Docs', 'shut') };
  expect(rulesOf(await new TestProject(files, { git: false }).callCheck('--schema', 'a.md', 'b.md'))).toEqual([]);
});

test('a request on a condition is optional, unless it asks for None', () => {
  const text =
    '## Alerts\n\n<!-- If one fired, name it. -->\n\n## Blockers\n\n<!-- If there are none, write None. -->\n';
  expect(loadFormat('a.md', text).schema.required).toEqual(['blockers']);
});

test('an empty row and a footer may stay, and the fields of a sketched item are recommended', () => {
  const text = [
    '## Runs\n\n| Run | Time |\n| - | - |\n| - | - |',
    '## Finds\n\n- Find: …\n  Proof: …',
    '## Links\n\n-\n\n---\n\n*Update after each run*\n*Or it is lost*\n',
  ].join('\n\n');
  const { traits, schema } = loadFormat('a.md', text);
  expect(traits.placeholders).toEqual(['…']);
  expect(schema.required).toEqual(['runs', 'finds', 'links']);
  expect(schema.properties.finds.items).toMatchObject({ required: ['find'], 'x-recommended': ['proof'] });
});
