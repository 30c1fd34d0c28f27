import { expect, test } from 'vitest';
import { lint, parse } from '../src/index.ts';
import { codeIn } from '../src/markdown/code.ts';
import { readExample } from './support/examples.js';
import { TestProject } from './support/project.js';

const EXAMPLE = readExample('save-progress/CONTINUE.md');
const options = { schema: 'continue', git: false };
const rulesOf = (text) => lint(text, options).messages.map(({ ruleId }) => ruleId);
const withBranch = (name) => EXAMPLE.replace(/(?<=Branch: ).*/, name);
const withClaim = (text) => EXAMPLE.replace(/(?<=- Verified: ).*/, () => text);

test.each([
  ['Escape `` ` `` in `a.md`', ['`', 'a.md']],
  ['A lone ` mark, and \\`no code\\`', ['mark, and \\']],
  ['<next>\nRun `a < b | c`', ['a < b | c']],
  ['Run\n\n~~~~sh\nmake `x`\n~~~~', ['make `x`']],
  ['- Run\n  ```\n  make', ['make']],
  ['~~struck~~ and ``unclosed`', []],
])('the code in %j', (text, values) => expect(codeIn(text).map(({ value }) => value)).toEqual(values));

test('a backtick in a code span hides no label', () => {
  const text = '## Next actions\n\n1. Escape `` ` `` in `a.md`. Acceptance: `npm test` passes.\n';
  expect(parse(text, options).nextActions[0].acceptance).toBe('`npm test` passes.');
});

test.each([
  ['Fixed in ``src/a.js`` and ``docs/b.md``.', true],
  ['It works.\n\n  ~~~~\n  ./roundtrip\n  ~~~~', false],
  ['It works: ``echo `date` ``.', false],
])('whether %j lacks evidence', (claim, lacks) => {
  expect(withClaim(claim)).not.toBe(EXAMPLE);
  expect(rulesOf(withClaim(claim)).includes('verified-needs-evidence')).toBe(lacks);
});

test.each([
  ['feat/xx-api', false],
  ['`fix/locale_xx`', false],
  ['feat/xxx', true],
  ['feat/xx', true],
  ['feat/PROJ-XX', true],
  ['task/2026-xx-xx-api', true],
])('whether the branch %s is a placeholder', (name, isSlot) =>
  expect(rulesOf(withBranch(name)).includes('no-placeholders')).toBe(isSlot),
);

test('a link definition below a list is no item', () => {
  const { nextSteps } = parse('## Next\n\nShip [it][a]\n\n[a]: https://example.com\n', { schema: 'freeform' });
  expect(nextSteps).toEqual(['Ship [it][a]']);
});

const checkValue = (schema, value) =>
  new TestProject({
    'own.json': JSON.stringify({ type: 'object', properties: { size: { 'x-from': 'field', ...schema } } }),
    'own.md': `# Shift\n\n- Size: ${value}\n`,
  }).callCheck('--schema', 'own.json', 'own.md');

test.each([
  [{ type: 'string', pattern: '^T-\\d+$' }, 'soon', 'Write text of the form /^T-\\d+$/.'],
  [{ type: 'string', maxLength: 1 }, 'soon', 'Write text of at most 1 character.'],
  [{ type: 'integer' }, 'soon', 'Write a whole number.'],
  [{ type: 'number', exclusiveMinimum: 3 }, '3', 'Write a number above 3.'],
  [{ type: 'number', multipleOf: 2 }, '3', 'Write a multiple of 2.'],
  [{ const: 'big' }, 'soon', 'Write big.'],
  [{ not: { const: 'soon' } }, 'soon', 'Write a value that its schema allows.'],
  [{ type: 'array', uniqueItems: true }, '\n  - a\n  - a', 'Write a list in which items 1 and 2 differ.'],
])('%j is explained in our words', async (schema, value, hint) => {
  expect((await checkValue(schema, value)).messages.map((it) => it.hint)).toEqual([hint]);
});

test('an x-match that backtracks is named', async () => {
  const check = checkValue({ 'x-from': 'match', 'x-match': '(\\w+ ?)+\\.test', type: 'string' }, 'word'.repeat(20));
  await expect(check).rejects.toThrow('the "x-match" of "size" took over');
});
