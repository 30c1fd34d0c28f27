import { expect, test } from 'vitest';
import { lint, parse } from '../../src/index.ts';
import { TestProject } from '../support/project.js';

const options = { schema: 'freeform', git: false };
const dataOf = (text) => parse(`# Notes\n\n${text}\n`, options);

test.each([
  'Done:\n- Built it\nNow:\n- Testing it\nNext:\n- Ship it\nFiles:\n- a.js',
  '- State:\n  - Done:\n    - Built it\n  - Next:\n    - Ship it',
  '## Pending work\n\n### Immediate next steps\n\n1. Ship it\n\n### Deferred items\n\n- Tabs',
  '## Next steps\n\n**Critical:**\n\n- Ship it\n\n**Deferred (not urgent):**\n\n- Tabs',
  '## Next steps\n\nDo these in order.\n\n1. Build it — done\n2. Ship it\n3. Tabs (deferred)',
  '## Next steps\n\n### Already done\n\n- Build it\n\n### Backend\n\n- Ship it',
  '## Next steps\n\n### Blockers\n\n- No key\n\n### Backend\n\n- Ship it',
  '## Next steps\n\n| Task |\n| - |\n| Build it (done) |\n| Ship it |',
  '## Next: Ship it',
  '## Next session\n\n### Context\n\n- It is slow\n\n### Tasks\n\n- Build it ✅\n- Ship it',
  '## Next steps\n\nThe build is green,\nand so is CI.\n\n1. Ship it\n\n---\n\n*Written at noon*',
  '## Done and next\n\n- Ship it',
  '## Start here\n\n- Ship it\n\n## Rules for the next agent\n\n- Be brief',
  '## Resume here\n\nThe build is green.\n\n**Next:** Ship it',
  '| Key | Value |\n| - | - |\n| Next step | Ship it |',
  'Next steps\n- Ship it',
  '【次回やること】\n- Ship it',
  '## 다음 세션 가이드\n\n1. Ship it',
  '## Следующие шаги\n\n- Ship it',
  '## Work\n\n- [ ] Ship it\n\n## Future work\n\n- [ ] Tabs\n\n## Success criteria\n\n- [ ] It is fast',
])('the only next step of %j', (text) => expect(dataOf(text).nextSteps).toEqual(['Ship it']));

const entry = (name, step) => `## ${name}\n\n### Next\n\n- ${step}\n\n`;
test.each([
  entry('2026-01-02', 'Build it') + entry('2026-01-03', 'Ship it'),
  entry('Session: Jan 3, 2026', 'Ship it') + entry('Session: Jan 2, 2026', 'Build it'),
  entry('2026年1月2日 09:00', 'Build it') + entry('2026年1月2日 18:30', 'Ship it'),
  entry('Session 9', 'Build it') + entry('Session 10', 'Ship it'),
  entry('2026-01-02', 'Plan it') + entry('2026-01-03 early', 'Build it') + entry('2026-01-03 late', 'Ship it'),
  '## 2026-01-02\n\n## Next\n\n- Build it\n\n## 2026-01-03\n\n## Next\n\n- Ship it',
  '## Work log\n\n### 2026-01-02\n\nNext: Build it\n\n### 2026-01-03\n\nNext: Ship it',
  '## Next steps (2026-01-02)\n\n- Ship it\n\n## Release of 2026-03-01\n\nIt is far off.',
])('the latest entry of %j counts', (text) => expect(dataOf(text).nextSteps).toEqual(['Ship it']));

test.each([
  '- Priority: high',
  '**Pending:** 3',
  '## Future work\n\n- [ ] Tabs',
  '## Roadmap\n\n- Tabs',
  '## Completed\n\n### 4. Support for incomplete data\n\n- Made it optional',
  '## Next steps\n\n1. Ship it ✅\n\n**Release complete!**\n\nIt works.',
  '## What not to do\n\n- Buffer it',
  '## Next steps\n\nAll tasks are complete.',
  '## Context for the next session\n\n- It is slow',
  '## Next steps\n\n- (first step)\n- (second step)',
  '## Next steps\n\nNothing left at the moment.',
  'Next:\n\nFiles:\n- a.js',
  `${entry('2026-01-02', 'Build it')}## 2026-01-03\n\nBuilt it.`,
  '## Previous sessions\n\n### 2026-01-02\n\nNext: Build it',
])('%j gives no next step', (text) => expect(dataOf(text).nextSteps ?? []).toEqual([]));

test('the plainest heading gives the first step, and a numbered subheading is one step', () => {
  const text = '## Remaining work\n\n- Tabs\n\n## Next steps\n\n### 1. Ship it\n\n- Tag it';
  expect(dataOf(text).nextSteps).toEqual(['Ship it\n\n- Tag it', 'Tabs']);
});

test.each([
  ['task', 'Goal (incl. checks):\n- Keep the row', '- Keep the row'],
  ['task', '## Goal: Keep the row', 'Keep the row'],
  ['task', '## Current focus\n\nTests\n\n## Objective\n\nKeep the row', 'Keep the row'],
  ['task', '## State\n\nGreen.\n\n## Parser\n\nPurpose: speed', undefined],
  ['task', '## Task(s)\n\n- Read it (completed)\n- Keep the row', '- Keep the row'],
  ['inProgress', '## Goal\n\nKeep the row\n\n## Current focus\n\nTests', ['Tests']],
  ['inProgress', '## Work\n\n- Parser (in progress)\n- Writer\n- In progress: 3', ['Parser (in progress)']],
  ['inProgress', '## Work\n\n### Parser\n\n**Status:** In progress', ['Parser']],
  ['inProgress', '## 工作\n\n| 项 | 进度 | 人 |\n| - | - | - |\n| 解析器 | 进行中 | 我 |', ['解析器 | 进行中 | 我']],
  ['blockers', 'It builds.\n\nWaiting for the key.', ['Waiting for the key.']],
  ['blockers', '## Blockers/Open questions\n\n- No key for staging', ['No key for staging']],
  ['blockers', '## Blockers\n\nNo known blockers at this time.', []],
  ['blockers', '## 阻塞\n\n目前暂无阻塞。', []],
  ['blockers', '- Deploy (blocked by the key)', ['Deploy (blocked by the key)']],
  ['blockers', 'The deploy is still blocked.', ['The deploy is still blocked.']],
  ['inProgress', '- `in_progress`: Parser', ['`in_progress`: Parser']],
  ['failedApproaches', '- バッファを試したが溢れた', ['バッファを試したが溢れた']],
  ['blockers', '## Resolved blockers\n\n- No key', undefined],
  ['failedApproaches', '## Log\n\n- Tried a buffer, but it overflowed.', ['Tried a buffer, but it overflowed.']],
  ['failedApproaches', '## 2026-01-02\n\n### Dead ends\n\n- A buffer\n\n## 2026-01-03\n\nBuilt it.', ['A buffer']],
  ['decisions', 'Key decisions:\n- Stream it', ['Stream it']],
  ['openQuestions', '## Pending decisions\n\n- Tabs?', ['Tabs?']],
  ['later', '## Future enhancements\n\n- Tabs', ['Tabs']],
])('%s of %j', (key, text, value) => expect(dataOf(text)[key]).toEqual(value));

test('what is no item is still in the data', () => {
  const text = '## Next steps\n\nIn order:\n\n1. Build it (done)\n2. Ship it\n\n### Already done\n\n- Plan it';
  const { nextSteps, $other } = dataOf(text);
  expect(nextSteps).toEqual(['Ship it']);
  expect(JSON.stringify($other)).toMatch(/In order.*Build it.*Already done.*Plan it/);
  expect(lint(text, options).messages).toEqual([]);
});

test('the brief gives the goal, and never the title', async () => {
  const taskOf = async (text) => {
    const { stdout } = await new TestProject({ 'HANDOFF.md': text }).call(['resume', '--format', 'json']);
    return JSON.parse(stdout).task;
  };
  expect(await taskOf('# Export\n\nGoal: Keep the row\nNext: Ship it\n')).toBe('Keep the row');
  expect(await taskOf('# Export\n\n## Next\n\n- Ship it\n  - Goal: a tag\n')).toBeNull();
});

test('a search finds the usual names, and leaves unrelated files of those names alone', async () => {
  const notes = [
    'CONTINUITY.md',
    'NEXT_SESSION.md',
    'SESSION_NOTES.md',
    'docs/handoff/latest.md',
    'memory-bank/progress.md',
    'thoughts/shared/handoffs/a/b/row.md',
    '出力_引き継ぎメモ.md',
  ];
  const project = new TestProject({
    ...Object.fromEntries(notes.map((name) => [name, 'Next: Ship it\n'])),
    'docs/continuity.md': '# Continuity\n\n## Objective\n\nThe office reopens within a day.\n',
    'game/session-notes.md': '# The cave\n\nThe party met a dragon.\n',
    'docs/progress.md': '# Progress\n\nA bar.\n',
  });
  expect((await project.callCheck()).files.map(({ path }) => path).sort()).toEqual(notes);
});

test('a bracketed request is template text, and a tag is not', () => {
  const rulesOf = (text) => lint(`Next: Ship it\n\n## State\n\n${text}\n`, options).messages.map((it) => it.ruleId);
  expect(rulesOf('[Say where the work stands]')).toEqual(['no-placeholders']);
  expect(rulesOf('- [perf] No buffering.')).toEqual([]);
});

test('a number in front matter is no task', () => {
  expect(parse('---\ntask: 4\nnext: Ship it\n---\n', options)).toMatchObject({ nextSteps: ['Ship it'] });
  expect(parse('---\ntask: 4\n---\n', options).task).toBeUndefined();
});
