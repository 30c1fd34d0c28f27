import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { statusOf, tasksOf } from '../../src/evidence/tasks.ts';
import { lint } from '../../src/index.ts';
import { Project } from '../../src/project/project.ts';
import { FILE, knowHow, memoryProject, task } from '../support/memory.js';

const OPEN = 'docs/tasks/a.md';
const DONE = 'docs/tasks/done/a.md';
const row = (status, document) => `| Task | Status | Document |\n| --- | --- | --- |\n| A | ${status} | ${document} |`;

function findings(project, file, options) {
  const { messages } = lint(project.read(file), { cwd: project.dir, path: file, ...options });
  return messages.filter(({ ruleId }) => ruleId === 'task-index').map(({ message }) => message);
}

describe.each([
  ['statuses that differ', row('done', OPEN), OPEN, 'blocked', /says "blocked", but its entry .* says "done"/],
  ['a finished task outside done/', row('done', OPEN), OPEN, '已完成', /finished, but not in docs\/tasks\/done\//],
  ['an open task in done/', row('blocked', DONE), DONE, 'blocked', /lies with the finished tasks/],
  ['a task that moved without its entry', row('done', `[a](${OPEN})`), DONE, 'done', /is not there/],
  ['a task that is not listed', 'None', OPEN, 'pending', /a\.md is not listed/],
])('%s', (_, index, file, status, message) => {
  const setUp = () => memoryProject({ [FILE]: knowHow({ index }), [file]: task({ status }) });

  test.each([FILE, file])('is found in %s alone', (checked) => {
    expect(findings(setUp(), checked)).toEqual([expect.stringMatching(message)]);
  });

  test('is reported once in a run over both', () => {
    const { files } = setUp().check(file, FILE);
    const ruleIds = files.map(({ messages }) => messages.map(({ ruleId }) => ruleId));
    expect(ruleIds).toEqual([[], ['task-index']]);
  });
});

test.each([
  ['`docs/tasks/a b.md`', 'a b.md'],
  ['docs/tasks/a b.md', 'a b.md'],
  ['[a](<docs/tasks/a b.md>)', 'a b.md'],
  ['[a](./docs/tasks/a%20b.md#goal "The goal")', 'a b.md'],
  ['[a](docs/tasks/a(1).md)', 'a(1).md'],
  ['[docs/old.md](docs/tasks/%E5%AF%BC%E5%87%BA.md)', '导出.md'],
  ['见 docs/tasks/导出.md（草稿）', '导出.md'],
  ['docs\\tasks\\a.md', 'a.md'],
  ['docs/tasks/a\\_b.md', 'a_b.md'],
  ['a.md', 'a.md'],
  ['[the task][a]', 'a.md'],
  ['docs/tasks/café.md', 'café.md'.normalize('NFD')],
])('%s leads to its document', (document, name) => {
  const index = `${row('pending', document)}\n\n[a]: ${OPEN}`;
  const project = memoryProject({ [FILE]: knowHow({ index }), [`docs/tasks/${name}`]: task({ status: 'blocked' }) });
  expect(findings(project, FILE)).toEqual([expect.stringMatching(/says "blocked"/)]);
});

test('an entry with no file is reported, and a URL is not', () => {
  const index = `${row('pending', OPEN)}\n| B | pending | https://example.test/b.md |`;
  expect(findings(memoryProject({ [FILE]: knowHow({ index }) }), FILE)).toEqual([expect.stringContaining(OPEN)]);
});

test.each([
  ['a finished task that left the index', { [FILE]: knowHow(), [DONE]: task({ status: 'done' }) }],
  ['a README or template', { [FILE]: knowHow(), 'docs/tasks/README.md': '# Tasks', 'docs/tasks/_new.md': task() }],
  ['an ignored task', { [FILE]: knowHow(), [OPEN]: task(), '.handoff-lint.json': `{"ignore": ["${OPEN}"]}` }],
  ['an entry that lacks its document', { [FILE]: knowHow({ index: row('pending', '') }), [OPEN]: task() }],
  ['a missing index', { [FILE]: knowHow().replace(/## Task index[^]*/, ''), [OPEN]: task() }],
  ['a status that is none of the four', { [FILE]: knowHow({ index: row('soon', OPEN) }), [OPEN]: task() }],
  [
    "another skill's task",
    { [FILE]: knowHow(), 'other-know-how.md': knowHow({ index: row('in-progress', OPEN) }), [OPEN]: task() },
  ],
])('%s is no fault of this rule', (_, files) => {
  const project = memoryProject(files);
  const documents = Object.keys(files).filter((file) => file.endsWith('.md'));
  expect(documents.flatMap((file) => findings(project, file))).toEqual([]);
});

test('two indexes report a task that neither lists once', () => {
  const project = memoryProject({ [FILE]: knowHow(), 'other-know-how.md': knowHow(), [OPEN]: task() });
  expect(project.check().messages.map(({ ruleId }) => ruleId)).toEqual(['task-index']);
});

test('unsaved text counts, --schema does not reach the other file, and --no-git reads nothing', () => {
  const project = memoryProject({ [FILE]: knowHow({ index: row('in-progress', OPEN) }), [OPEN]: task() });
  const check = (options) => lint(task({ status: 'blocked' }), { cwd: project.dir, path: OPEN, ...options }).messages;
  expect([check(), check({ schema: 'task' }), check({ git: false })].map((it) => it.length)).toEqual([1, 1, 0]);
});

test('the join gives listed tasks first, and reads no link', () => {
  const project = memoryProject({ [FILE]: knowHow({ index: row('pending', 'docs/tasks/z.md') }), [OPEN]: task() });
  fs.symlinkSync('a.md', project.path('docs/tasks/z.md'));
  const [index] = new Project({ cwd: project.dir }).catalog.withRole(project.dir, 'task-entry');
  expect(tasksOf(index).map((it) => [it.file, statusOf(it, index.document)])).toEqual([
    [project.path('docs/tasks/z.md'), 'pending'],
    [project.path(OPEN), 'in-progress'],
  ]);
});
