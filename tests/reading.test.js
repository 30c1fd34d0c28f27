import { expect, test } from 'vitest';
import { lint, parse } from '../src/index.ts';
import { readExample } from './support/examples.js';

const EXAMPLE = readExample('save-progress/CONTINUE.md');
const options = { schema: 'continue', git: false };
const withSection = (name, text) => EXAMPLE.replace(new RegExp(`## ${name}\n[^]*?(?=^## )`, 'm'), () => `${text}\n\n`);
const rulesOf = (text) => lint(text, options).messages.map(({ ruleId }) => ruleId);

function read(text) {
  expect(rulesOf(text)).toEqual([]);
  return parse(text, options);
}

test.each([
  '## NEXT ACTIONS',
  '## 5. 🚀 **Next actions**:',
  '## 五、下一步行动（按顺序）',
  '## ⑤ 次のアクション (Next actions)',
  '## Next steps — for tomorrow',
  '## Ｎｅｘｔ\u00a0ａｃｔｉｏｎｓ',
  '### Next actions ###',
  '## Next actions (after flush())',
  'Next actions\n---',
])('a heading may be written %j', (heading) => {
  expect(read(EXAMPLE.replace('## Next actions', heading)).nextActions).toHaveLength(2);
});

test.each([
  '```\n## Next actions\n```',
  '<!--\n## Next actions\n-->',
  '> ## Next actions',
  '## Next actions for others',
])('and is not one in %j', (heading) =>
  expect(rulesOf(EXAMPLE.replace('## Next actions', heading))).toContain('required-sections'),
);

test.each([
  '## Snapshot\n\n- **Updated:** 2026-11-03\n- **Branch**: feat/__x__\n- Commit: `1e34567` fix the flush',
  '## Snapshot\n\nUpdated: 2026-11-03\nBranch: `feat/__x__`\nCommit: 1e34567',
  '## Snapshot\n\n> **更新时间：**2026-11-03\n> **分支：**feat/__x__\n> **提交：**1e34567',
  '## Snapshot\n\n| Field | Value |\n| - | - |\n| Updated | 2026-11-03 |\n| Branch | feat/__x__ |\n| Commit | 1e34567 |',
  '## Snapshot\n\n### Updated\n\n2026-11-03\n\n### Branch\n\nfeat/__x__\n\n### Commit\n\n1e34567',
  'Updated: 2026-11-03\nBranch: feat/__x__\nCommit: 1e34567',
  '## Snapshot\n\nUpdated: 2026-11-03\nBranch: feat/__x__\nCommit: 1e34567\n---',
])('fields may be written %j', (text) => {
  const snapshot = { updated: '2026-11-03', branch: 'feat/__x__', commit: '1e34567' };
  expect(read(withSection('Snapshot', text)).snapshot).toEqual(snapshot);
});

test('front matter holds metadata as strings', () => {
  const text = `---\nupdated: 2026-11-03\nbranch: main\ncommit: 1e34567\nowner: platform\n---\n${withSection('Snapshot', '')}`;
  expect(read(text)).toMatchObject({ snapshot: { commit: '1e34567' }, $frontMatter: 'owner: platform' });
});

test.each([
  '- Cap it.\n  - Acceptance: It waits.',
  '- [ ] Cap it. Acceptance: It waits.',
  '1) Cap it.\n   **Acceptance:** It waits.',
  '| # | Action | Acceptance |\n| - | - | - |\n| 1 | Cap it. | It waits. |',
  '### Cap it.\n\nAcceptance: It waits.',
])('an item may be written %j', (items) => {
  const { nextActions } = read(withSection('Next actions', `## Next actions\n\n${items}`));
  expect(nextActions).toEqual([{ action: 'Cap it.', acceptance: 'It waits.' }]);
});

test.each([
  ['Use chunks, because it is safer', 'Use chunks', 'it is safer'],
  ['Use chunks\n  - because it is safer', 'Use chunks', 'because it is safer'],
  ['Use chunks\n\n  We chose it because it is safer', 'Use chunks', 'We chose it because it is safer'],
  ['分块上传，因为更稳', '分块上传', '更稳'],
])('a reason may stand in the sentence %j', (item, decision, reason) => {
  expect(read(withSection('Decisions', `## Decisions\n\n- ${item}`)).decisions).toEqual([{ decision, reason }]);
});

test.each(['None', '- N/A.', '暂无。', 'なし', 'なし．', 'Ｎ／Ａ'])('%j fills only what may be None', (none) => {
  expect(read(withSection('Decisions', `## Decisions\n\n${none}`)).decisions).toEqual([]);
  expect(rulesOf(withSection('Resume prompt', `## Resume prompt\n\n${none}`))).toEqual(['no-empty-sections']);
});

test.each([
  ['2026/11/3 09:05 +0800', []],
  ['2026年11月3日', []],
  ['Nov 3, 2026', []],
  ['3 November 2026', []],
  ['2026-02-30', ['field-values']],
  ['03/04/2026', ['field-values']],
  ['2026-11-XX', ['no-placeholders']],
  ['2026-11-03THH:MM', ['no-placeholders']],
  ['2026-11-03 XX:XX', ['no-placeholders']],
  ['2026年X月X日', ['no-placeholders']],
])('the date %j gives %j', (date, rules) => {
  expect(rulesOf(EXAMPLE.replace('2026-11-03T17:40:00+01:00', date))).toEqual(rules);
});

test.each(['`List<T>` leaks', 'GET /users/{id} is slow', 'It returns {ok: true}', 'Two TODO comments remain'])(
  '%j is no placeholder',
  (text) =>
    expect(read(withSection('Blockers and unknowns', `## Blockers and unknowns\n\n- ${text}`)).blockers).toEqual([
      text,
    ]),
);

test('nothing in the notes is read', () => {
  const notes = '```\n## Snapshot\n<!--lint disable-->\n[TODO: mine]\n';
  expect(read(EXAMPLE.replace(/(?<=start -->\n)[^<]*/, notes)).$notes).toBe(notes);
});

test.each([
  '1、补用例\n   验收标准：通过\n2、写文档\n   验收标准：有',
  '按顺序：\n1.补用例\n  - 验收标准：通过\n\n2.写文档\n  - 验收标准：有',
  '① 补用例，验收：通过\n② 写文档，验收：有',
  '・补用例\n・验收：通过\n・写文档\n・验收：有',
  '- 补用例 — Acceptance: 通过\n- 写文档 | Acceptance: 有',
])('Chinese items may be typed %j', (items) => {
  expect(read(withSection('Next actions', `## Next actions\n\n${items}`)).nextActions).toEqual([
    { action: '补用例', acceptance: '通过' },
    { action: '写文档', acceptance: '有' },
  ]);
});

test('and one of them is not covered by the acceptance of another', () => {
  const items = '1、补用例\n   验收标准：通过\n2、写文档';
  expect(rulesOf(withSection('Next actions', `## Next actions\n\n${items}`))).toEqual(['required-fields']);
});

test.each(['blocked because CI is down', '阻塞，因为 CI is down'])('the status %j holds its reason', (status) => {
  const { steps } = parse(`1. Ship\n   - Status: ${status}\n`, { schema: 'todolist', git: false });
  expect(steps).toEqual([{ step: 'Ship', status: 'blocked', reason: 'CI is down' }]);
});

test('an issue number in front matter is no comment', () => {
  const data = parse('---\nbranch: main # pushed\nactive_issue: #57\n---\n', { schema: 'handoff', git: false });
  expect(data.lastSession).toEqual({ branch: 'main', activeIssue: '#57' });
});

test('a guard does not name its file in a comment', () => {
  const { messages } = lint('<!-- a-know-how.md -->\n\nTake care.\n', { schema: 'memory-guard', git: false });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(['required-fields']);
});

test('a title may have the name of a section', () => {
  expect(read(EXAMPLE.replace('# CONTINUE', '# Progress')).progress).toEqual(read(EXAMPLE).progress);
});

test.each(['&nbsp;', '<br>', '\u200b', '[//]: # (write it here)'])('%j fills no section', (text) => {
  expect(rulesOf(withSection('Resume prompt', `## Resume prompt\n\n${text}`))).toEqual(['no-empty-sections']);
});

test.each(['2026-11-01 分块\n2026-11-02 重试', '### 2026-11-01 分块\n\n- 更稳\n\n### 2026-11-02\n\n- 重试'])(
  'a date opens an item in %j',
  (items) => {
    const { decisions } = parse(`## decisions\n\n${items}\n`, { schema: 'handoff', git: false });
    expect(decisions.map(({ date }) => date)).toEqual(['2026-11-01', '2026-11-02']);
  },
);
