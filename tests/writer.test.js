import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { builtInFormat } from '../src/schema/format.ts';
import { writeDocument } from '../src/write/write-document.ts';
import { parse } from '../src/index.ts';
import { awkwardText, NOTES_END, NOTES_START, seeded } from './support/arbitraries.js';
import { SAMPLES } from './support/documents.js';
import { readExample } from './support/examples.js';

const LANGUAGES = ['en', 'zh', 'ja', 'ko'];
const write = (schema, data, language = 'en') => writeDocument(builtInFormat(schema), data, language);
const read = (schema, text) => parse(text, { schema, git: false });
const example = () => read('continue', readExample('save-progress/CONTINUE.md'));

function dataOf(shape) {
  const { schema } = shape;
  if (shape.kind === 'array') return fc.array(dataOf(shape.items), { minLength: 1, maxLength: 3 });
  if (shape.kind === 'object') {
    const written = shape.properties.filter(({ from }) => from !== 'match');
    const requiredKeys = written.filter((it, index) => it.isRequired || index === 0).map(({ key }) => key);
    return fc.record(Object.fromEntries(written.map((it) => [it.key, dataOf(it)])), { requiredKeys });
  }
  if (schema.enum) return fc.constantFrom(...schema.enum);
  return shape.isDate ? fc.constantFrom('2026-11-03', '2026-11-03T17:40:00+01:00', '2026年11月3日') : awkwardText;
}

describe.each(['continue', 'handoff', 'todolist', 'know-how', 'task', 'memory-guard', 'freeform'])('%s', (schema) => {
  test('any data reads back the same in every language', () => {
    const property = fc.property(
      dataOf(builtInFormat(schema).root),
      fc.constantFrom(...LANGUAGES),
      (data, language) => {
        const text = write(schema, data, language);
        const { $notes = '', ...back } = read(schema, text);
        expect(back).toEqual(data);
        expect($notes).toBe('');
        expect(text.split(NOTES_START).length).toBeLessThanOrEqual(2);
      },
    );
    fc.assert(property, seeded(100));
  });
});

test.each(SAMPLES)('ordinary text needs no escape: $file', ({ schema, text: sample }) => {
  const data = read(schema, sample);
  for (const language of LANGUAGES) {
    const text = write(schema, data, language);
    expect(text).not.toContain('&#x');
    expect(read(schema, text)).toEqual(data);
  }
});

test('what the schema has no place for is carried', () => {
  const text = `---\nowner: platform\n---\n${readExample('save-progress/CONTINUE.md')}`
    .replace('## Snapshot\n', 'Written in a hurry.\n\n<!--lint disable git-state-->\n\n## Snapshot\n')
    .replace('`4f9c2e1`', '`4f9c2e1` resume uploads\n- Reviewer: the platform team')
    .replace('## Next actions', '## Next actions (in order)')
    .replace('## Decisions', '## Background\n\nSupport asked.\n\n### Details\n\n```\n## code\n```\n\n## Decisions');
  const data = read('continue', text);
  expect(Object.keys(data)).toEqual(expect.arrayContaining(['$frontMatter', '$other', '$remarks', '$sections']));
  const written = write('continue', data);
  expect(written).not.toContain('&#x');
  expect(read('continue', written)).toEqual(data);
});

test("a list's subheadings and remarks stay between their items", () => {
  const list = [
    'In order:',
    '### Server',
    '1. Cap it\n   - Acceptance: It stops',
    '### Docs',
    '2. Explain it\n   - Acceptance: It is there',
    'Ask support first.',
  ].join('\n\n');
  const sections = `## Next actions\n\n${list}\n\n## 1. Background\n\nSupport asked.\n`;
  expect(write('continue', read('continue', sections))).toContain(sections);
});

test('values of several lines are not pressed into a table', () => {
  const data = { lessons: [{ date: '2026-11-03', category: 'tone', lesson: 'Be brief\n- Source: a review' }] };
  expect(write('know-how', data)).toContain('Be brief\n  - Source: a review\n');
});

test.each([
  'a\n## Injected\nb',
  'a\n\nInjected\n---',
  `a\n${NOTES_END}\n${NOTES_START}\nb`,
  'a\n\n```\nopen fence',
  'a\n\n<!-- open comment',
  'a <!--lint disable no-placeholders-->',
])('a value opens nothing: %j', (value) => {
  const data = { ...example(), resumePrompt: value, blockers: [value, 'other'], $title: value };
  const text = write('continue', data);
  expect(read('continue', text)).toEqual(data);
  expect(text).not.toMatch(/^\s*## Injected|^\s*---|<!--lint/m);
  expect([text.split(NOTES_START).length, text.split(NOTES_END).length]).toEqual([2, 2]);
});

test.each(['1. \x1b q', 'q\u00a0 |'])('the escape of an unseen character separates nothing: %j', (approach) => {
  const data = { nextSteps: { ruledOut: [{ approach }] } };
  expect(read('handoff', write('handoff', data, 'zh'))).toEqual(data);
});

test.each([{ branch: '下一步：q' }, { uncommitted: 'Two files. Next, commit them' }])(
  'a field of a note with no template is not its next step: %j',
  (data) => expect(read('freeform', write('freeform', data, 'zh'))).toEqual(data),
);

test('only the value that needs it is escaped', () => {
  const decisions = [{ decision: 'Keep it: small', reason: 'Note: fine' }, { decision: 'Stay because we can' }];
  const text = write('continue', { ...example(), decisions });
  expect(text).toContain('- Keep it: small\n  - Reason: Note: fine\n- Stay &#x0062;ecause we can\n');
});

test.each([
  [{ nextAction: [] }, /has the key "nextAction", but has room only for snapshot, /],
  [{ nextActions: [{ action: 'a', owner: 'b' }] }, /at \/nextActions\/0 has the key "owner"/],
  [{ blockers: 'one' }, /at \/blockers must be a list/],
  [{ resumePrompt: 3 }, /at \/resumePrompt must be a string/],
  [{ $remarks: [{ at: '/nowhere', value: 'x' }] }, /text for \/nowhere/],
  [{ $frontMatter: 'a: b\n---\n## Injected' }, /\$frontMatter/],
])('refuses data that would be lost: %j', (change, message) => {
  expect(() => write('continue', { ...example(), ...change })).toThrow(message);
});
