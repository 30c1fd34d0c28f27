import { expect, test } from 'vitest';
import { lint, parse } from '../../src/index.ts';
import { TestProject } from '../support/project.js';

const options = { schema: 'freeform', git: false };
const dataOf = (text) => parse(`# Notes\n\n${text}\n`, options);
const rulesOf = (text) => lint(`# Notes\n\n${text}\n`, options).messages.map(({ ruleId }) => ruleId);

test.each([
  '## 3. Immediate next priorities\n\n- Ship it',
  '## What’s left (for Monday)\n\n- Ship it',
  '## 七、后续优化方向\n\n1. Ship it',
  '## 次にやる予定の機能\n\n- Ship it',
  '**Next:** Ship it',
  'FIRST ACTION\n\n- Ship it',
  '## WHAT TO BUILD NOW\n\n- Ship it',
  '## State\n\n**Recommended next steps**\n\n1. Ship it\n\nThanks.',
  '- 下一步：Ship it',
  '## Work\n\n- [x] Build it\n- [ ] Ship it',
  '## Known gaps\n\n- Slow\n\n## Next priorities\n\n- Ship it',
  '## Work plan\n\n### Step 1 — Ship it',
  '## 风险\n\n- 待跟进：Ship it',
  '## How to resume\n\nShip it',
  '### 已知待修复\n\n1. Ship it',
  '## Background for the next session\n\n- It is slow\n\n## Pending tasks\n\n- Ship it',
  '<next_action>\nShip it\n</next_action>',
  '<state>\nRemaining: 3 of 5\n</state>\n\n<remaining_work>\n\n## Release\n\n- Ship it\n</remaining_work>',
  '<remaining_work>\n\n- Ship it\n- Rest\n\n</remaining_work>\n\n<next_action>\nShip it</next_action>',
  '## Today\n\n### Next\n\n- Ship it\n\n## Previous session\n\n### Next\n\n- Build it',
])('the next step of %j', (text) => {
  expect(dataOf(text).nextSteps).toEqual(['Ship it']);
  expect(rulesOf(text)).toEqual([]);
});

test.each([
  'It builds. Next, ship it.',
  'It builds. No pending issues.',
  '```\nIt builds.\nNext step: ship it\n```',
  '## Goal\n\n已构建。接下来发布新版本。',
])('a sentence is enough: %j', (text) => expect(rulesOf(text)).toEqual([]));

test.each([
  'It builds, and the next reader should know.',
  '- Priority: TBD',
  '<next_action>\n</next_action>',
  '## Next.js setup\n\nIt builds.',
  '## Follow-ups: all done\n\n- Shipped',
])('%j has no next step', (text) => expect(rulesOf(text)).toEqual(['recommended-fields']));

test.each([
  '## About\n\nA tool.\n\n## Git status\n\n- **Branch:** fix/a\n- **Last commit:** 4f9c2e1 fix it',
  '## 当前状态\n\n| 项 | 值 |\n| - | - |\n| 工作分支 | `fix/a` |\n| 最新提交 | `4f9c2e1` |',
  '> 作業ブランチ: `fix/a` | HEAD: `4f9c2e1`',
  'On branch `fix/a`, HEAD at `4f9c2e1`.',
])('the branch and commit of %j', (text) => {
  expect(dataOf(text)).toMatchObject({ branch: 'fix/a', commit: '4f9c2e1' });
});

test('the date of the title, and the other parts', () => {
  const text =
    '# Handoff (2026-01-02)\n\nBlocked on: a key\n\n## Still in flight\n\n- B\n\n## Things that didn’t work\n\n- C\n';
  const expected = { updated: '2026-01-02', blockers: ['a key'], inProgress: ['B'], failedApproaches: ['C'] };
  expect(parse(text, options)).toMatchObject(expected);
});

test.each(['Branch `a` ', '**Next** ', '## Status\n', '- 下一步 `a/b.js` `npm run x`\n', '[a](b/c.md) ', '<next>\n\n'])(
  'a large file of %j is checked to its end',
  (unit) => {
    const { messages } = lint(`${unit.repeat(300_000 / unit.length)}\n\n[TODO: the rest]`, { schema: 'freeform' });
    expect(messages.map(({ ruleId }) => ruleId)).toContain('no-placeholders');
  },
);

test.each(['12/06/2026', 'late March'])('the date %j is no fault', (date) => {
  expect(rulesOf(`Date: ${date}\n\nNext: ship it`)).toEqual([]);
});

test('a long note, or a series of steps, is not said to lack a next step', () => {
  expect(rulesOf('The server is behind a proxy. '.repeat(60))).toEqual([]);
  expect(rulesOf('## Step 1: Build\n\nRun it.\n\n## Step 2: Upload\n\nCopy it.')).toEqual([]);
});

test('a note in another language is not said to lack a next step', () => {
  expect(rulesOf('Rakennus toimii. Julkaise huomenna. '.repeat(20))).toEqual([]);
  expect(rulesOf('The build works. It was released today. '.repeat(20))).toEqual(['recommended-fields']);
});

test("a search finds dated session notes, and not an index, a decision record, an agent's rules or macOS's attribute files", () => {
  const project = new TestProject({
    'SESSION_HANDOFF_2026-01-02.md': 'Next: ship',
    'handoffs/index.md': 'None yet.',
    'docs/adr/0002-token-handoff.md': 'Accepted.',
    '.clinerules/task-handoff.md': 'Hand off early.',
    '._SESSION_HANDOFF.md': '\0\x05',
  });
  expect(project.check().files.map(({ path }) => path)).toEqual(['SESSION_HANDOFF_2026-01-02.md']);
});

test("a user's loose schema has no order, repeats or empty sections, but keeps its other demands", () => {
  const section = (name, more) => ({ 'x-names': { en: [name] }, type: 'array', items: { type: 'string' }, ...more });
  const properties = { plan: section('Plan'), risks: section('Risks', { maxItems: 1 }), notes: section('Notes') };
  const rulesWith = (loose) => {
    const project = new TestProject({
      'own.json': JSON.stringify({ 'x-document': { loose }, type: 'object', properties }),
      'own.md': '# Shift\n\n## Notes\n\n## Risks\n\n- Rain\n- Wind\n\n## Plan\n\n- Go\n\n## Plan\n\n- Rest\n',
    });
    const [{ messages }] = project.check('--schema', 'own.json', 'own.md').files;
    return [...new Set(messages.map(({ ruleId }) => ruleId))].sort();
  };
  expect(rulesWith(true)).toEqual(['field-values']);
  expect(rulesWith(false)).toEqual(['field-values', 'no-duplicate-sections', 'no-empty-sections', 'section-order']);
});

test.each([
  ['## State\n\nIt works.\n\nStatus: [waiting on the review]', []],
  ['## State\n\nIt works.\n\n[See the log for details]', []],
  ['## State\n\n[Describe the current state]', ['no-placeholders']],
  ['## State\n\n- [What works so far]\n- [What does not work]', ['no-placeholders', 'no-placeholders']],
])('brackets in %j give %j', (text, ruleIds) => {
  expect(rulesOf(`${text}\n\n## Next steps\n\n- Cap the backoff.\n`)).toEqual(ruleIds);
});
