import { expect, test } from 'vitest';
import { lint } from '../../src/index.ts';
import { readExample } from '../support/examples.js';
import { TestProject } from '../support/project.js';

const steps = (...statuses) => statuses.map((status, index) => `${index + 1}. Work\n   - Status: ${status}\n`).join('');
const USUAL = steps('done', 'in-progress', 'pending');
const BOXES = '- [x] One\n- [ ] Two\n- [ ] Three\n';

function findings(pointer, list, options = {}) {
  const { dir } = new TestProject(list === undefined ? {} : { 'todolist.md': list }, { git: false });
  const text = readExample('handoff-bridge/HANDOFF.md').replace('步骤 2/3', pointer);
  const { messages } = lint(text, { cwd: dir, path: 'HANDOFF.md', ...options });
  return messages
    .filter(({ ruleId }) => ruleId === 'todolist-sync')
    .map(({ message }) => message.split('todolist.md ')[1]);
}

test.each([
  ['步骤 2/5', USUAL, 'has 3 steps'],
  ['步骤２／５', USUAL, 'has 3 steps'],
  ['第 2/5 步', USUAL, 'has 3 steps'],
  ['Step **2 of 5**', USUAL, 'has 3 steps'],
  ['`step 2/5`', USUAL, 'has 3 steps'],
  ['ステップ 2/5', USUAL, 'has 3 steps'],
  ['步骤 2/5，见步骤 2/5', USUAL, 'has 3 steps'],
  ['步骤 4/3', USUAL, 'has no step 4'],
  ['步骤 1/3', USUAL, 'has step 1 done and step 2 in progress'],
  ['步骤 3/3', USUAL, 'has step 3 pending and step 2 in progress'],
  ['步骤 2/3 已完成', steps('done', 'pending', 'pending'), 'has step 2 pending'],
  ['步骤 2/3', steps('pending', 'pending', 'pending'), 'has step 2 pending'],
  ['步骤 2/3', steps('done', 'done', 'done'), 'has steps 2 and 3 done'],
  ['步骤 3/3', BOXES, 'has step 2 still open'],
  ['步骤 2/3', '# todolist\n', 'has no steps'],
  ['步骤 2/3', '', 'has no steps'],
])('%s against %j', (pointer, list, fault) => {
  expect(findings(pointer, list)).toEqual([fault]);
});

test.each([
  ['步骤 2/3', USUAL],
  ['步骤 2/3', steps('done', 'done', 'pending')],
  ['步骤 2/3', steps('done', 'blocked', 'pending')],
  ['步骤 2/3', steps('in-progress', 'in-progress', 'pending')],
  ['步骤 2/3', steps('done', 'maybe', 'pending')],
  ['步骤 2/3', BOXES],
  ['步骤 1/3 已完成', USUAL],
  ['准备开始步骤 2/3', steps('done', 'pending', 'pending')],
  ['步骤 3/3', ''],
  ['步骤 2/3', undefined],
  ['步骤 2/3', 'The plan is on the whiteboard.\n'],
  ['步骤 2/3', Buffer.from([0xff, 0xfd, 0x41, 0])],
  ['2/5 的用例已通过', USUAL],
  ['步骤 1/2/3', USUAL],
  ['<!-- 步骤 2/5 -->', USUAL],
])('%s agrees with %j', (pointer, list) => {
  expect(findings(pointer, list)).toEqual([]);
});

test('--no-git reads no other file', () => {
  expect(findings('步骤 2/5', USUAL, { git: false })).toEqual([]);
});
