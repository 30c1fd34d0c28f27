import { describe, expect, test } from 'vitest';
import { lint, parse } from '../../src/index.ts';
import { loadFormat } from '../../src/project/formats.ts';
import { Project } from '../../src/project/project.ts';
import { draftOf } from '../../src/workflow/draft/draft.ts';
import { writeDocument } from '../../src/write/write-document.ts';
import { readExample } from '../support/examples.js';
import { TestProject } from '../support/project.js';
import { templates } from './templates.js';

function setUp(template) {
  const project = new TestProject({ 'template.md': template }, { git: false });
  const options = { cwd: project.dir, schema: 'template.md', git: false };
  return { options, rulesBrokenBy: (text) => lint(text, options).messages.map(({ ruleId }) => ruleId) };
}

describe.each(Object.entries(templates))('%s', (_, { template, filled, roles, faults }) => {
  test('a filled copy passes', () => {
    expect(lint(filled, setUp(template).options).messages).toEqual([]);
  });

  test('the template fails for its own text', () => {
    const unfilled = /````markdown\n([^]*)````/.exec(template)?.[1] ?? template;
    const broken = setUp(template).rulesBrokenBy(unfilled);
    // Where a template leaves a blank, there is no text to find.
    expect(new Set(broken.filter((id) => id !== 'no-empty-sections' && id !== 'required-fields'))).toEqual(
      new Set(['no-placeholders']),
    );
  });

  test.each(faults)('%s as %j is one %s finding', (from, to, ruleId) => {
    expect(setUp(template).rulesBrokenBy(filled.replace(from, to))).toEqual([ruleId]);
  });

  test('known names get their roles', () => {
    const { root } = loadFormat('template.md', template);
    expect(root.all().flatMap(({ role }) => role ?? [])).toEqual(roles);
  });

  test('line ends and a BOM change nothing', () => {
    const saved = `\uFEFF${template.replaceAll('\n', '\r\n')}`;
    expect(loadFormat('template.md', saved).schema).toEqual(loadFormat('template.md', template).schema);
  });

  test('its draft fails for placeholders and nothing else', () => {
    const { options, rulesBrokenBy } = setUp(template);
    const { text } = draftOf(new Project(options), loadFormat('template.md', template));
    expect(new Set(rulesBrokenBy(text))).toEqual(new Set(['no-placeholders']));
    expect(text).not.toContain('&#x');
  });

  test('its data is written back as a copy that passes', () => {
    const { options } = setUp(template);
    const format = loadFormat('template.md', template);
    const written = writeDocument(format, parse(filled, options), format.language);
    expect(lint(written, options).messages).toEqual([]);
    expect(writeDocument(format, parse(written, options), format.language)).toBe(written);
  });
});

test.each([
  'save-progress/CONTINUE.md',
  'save-progress-zh/CONTINUE.md',
  'save-progress-ja/CONTINUE.md',
  'handoff-bridge/HANDOFF.md',
  'handoff-bridge/todolist.md',
  'skill-memory/changelog-writer-know-how.md',
  'own-format/SHIFT.md',
])('the filled %s can serve as its own template', (file) => {
  const text = readExample(file);
  expect(lint(text, setUp(text).options).messages).toEqual([]);
});

test('markers are written where the template has them', () => {
  const { template } = templates['front matter, comments, markers and the notes block'];
  const data = { goal: 'Resume.', state: { working: ['Yes.'], broken: ['No.'] } };
  const lines = writeDocument(loadFormat('template.md', template), data, 'en').split('\n');
  expect(lines.filter((line) => /^(?:<!--|## )/.test(line)).slice(0, 6)).toEqual([
    '<!-- handoff:v2 -->',
    '<!-- section:goal -->',
    '## Goal',
    '## State',
    '<!-- BEGIN STATE -->',
    '<!-- END STATE -->',
  ]);
});
