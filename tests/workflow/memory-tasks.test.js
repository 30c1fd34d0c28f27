import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { wordingKey } from '../../src/claims/lessons.ts';
import { withLock } from '../../src/project/lock.ts';
import { daysAgo, FILE, knowHow, memoryProject, task } from '../support/memory.js';

const TABLE = '| Task | Status | Document |\n|-|-|-|\n';
const memory = (project, ...args) => project.call(['memory', ...args]);
const addTask = (project, name, goal = 'Ship it.') => memory(project, 'task', 'add', FILE, name, `--goal=${goal}`);
const parse = async (project, file) => JSON.parse((await project.call(['parse', file])).stdout);

describe('task', () => {
  test.each([
    ['an empty index', knowHow()],
    ['a table', knowHow({ index: `${TABLE}| Old | in-progress | [old](docs/tasks/old.md) |` })],
    ['bullets', knowHow({ index: '- Old\n  - Status: in-progress\n  - Document: `docs/tasks/old.md`' })],
    [
      'Chinese',
      '# 知识库\n\n## 核心规则\n\n1. 写明行号。\n\n## 经验记录\n\n无\n\n## 任务索引\n\n| 任务 | 状态 | 文档 |\n|-|-|-|\n',
    ],
  ])('add and done keep %s free of findings', async (_, text) => {
    const project = memoryProject({ [FILE]: text, ...(text.includes('old.md') && { 'docs/tasks/old.md': task() }) });
    const goal = 'Read a | b\n## Progress\n<!-- x --> Status: done';
    expect(await addTask(project, 'new_登录.v2', goal)).toMatchObject({ status: 0, stderr: '' });
    expect(await parse(project, 'docs/tasks/new_登录.v2.md')).toMatchObject({ status: 'in-progress', goal });
    expect((await project.callCheck('.')).messages).toEqual([]);

    expect(await memory(project, 'task', 'done', FILE, 'new_登录.v2')).toMatchObject({ status: 0, stderr: '' });
    expect(await parse(project, 'docs/tasks/done/new_登录.v2.md')).toMatchObject({ status: 'done', goal });
    expect((await parse(project, FILE)).taskIndex.at(-1)).toMatchObject({ status: 'done' });
    expect((await project.callCheck('.')).messages).toEqual([]);
    expect((await memory(project, 'task', 'done', FILE, 'new_登录.v2')).stdout).toMatch(/done already/);
  });

  test.each([
    ['../up', 2],
    ['a b', 2],
    ['README', 2],
    ['OLD', 1],
    ['gone.md', 1],
  ])('add refuses the name %j', async (name, status) => {
    const project = memoryProject({
      [FILE]: knowHow(),
      'docs/tasks/old.md': task(),
      'docs/tasks/done/gone.md': task(),
    });
    expect((await addTask(project, name)).status).toBe(status);
    expect([project.read(FILE), fs.readdirSync(project.path('docs/tasks'))]).toEqual([knowHow(), ['done', 'old.md']]);
  });

  test('add finishes a run that was cut short, and no more', async () => {
    const project = memoryProject({ [FILE]: knowHow() });
    await addTask(project, 'a');
    const listed = project.read(FILE);
    project.write(FILE, knowHow());
    expect([(await addTask(project, 'a')).status, (await addTask(project, 'a')).status]).toEqual([0, 1]);
    expect(project.read(FILE)).toBe(listed);
  });

  test('done takes the name in the index, dates the task, and leaves all else', async () => {
    const index = `${TABLE}| First | blocked | [a](docs/tasks/a.md) |\n| Second | done | [b](docs/tasks/b.md) |`;
    const text = knowHow({ index, lessons: `- ${daysAgo(400)} [tone] Be brief` });
    const project = memoryProject({
      [FILE]: text,
      'docs/tasks/a.md': task({ status: 'blocked' }),
      'docs/tasks/b.md': task({ status: 'done' }),
    });
    expect(await memory(project, 'task', 'done', FILE, 'third')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('"a" or "b"'),
    });
    await memory(project, 'task', 'done', FILE, 'first');
    expect(project.read('docs/tasks/done/a.md')).toBe(task({ status: 'done', updated: daysAgo(0) }));
    expect(project.read(FILE)).toBe(text.replace('blocked | [a](docs/tasks/', 'done | [a](docs/tasks/done/'));
  });
});

test('promote --dry-run names the lessons and writes nothing', async () => {
  const text = knowHow({ lessons: `- ${daysAgo(1)} [tone] Be brief` });
  const project = memoryProject({ [FILE]: text });
  const { stdout } = await memory(project, 'promote', FILE, '--category', 'tone', 'Be kind', '--dry-run');
  expect(stdout).toMatch(/^Would add[^]*Would move 1 lesson[^]*Be brief/);
  expect([fs.readdirSync(project.dir), project.read(FILE)]).toEqual([[FILE], text]);
});

test('tidy does not list an index that was right already', async () => {
  const project = memoryProject({
    [FILE]: knowHow({ index: `${TABLE}| A | done | [a](docs/tasks/done/a.md) |` }),
    'docs/tasks/a.md': task({ status: 'done' }),
  });
  const { stdout } = await memory(project, 'tidy', FILE, '--write', '--format', 'json');
  expect(JSON.parse(stdout)).toMatchObject({ tasks: [{ from: 'docs/tasks/a.md' }], updated: [] });
});

test.each([
  ['Use `git branch -d`', 'Use `git branch -D`', false],
  ['Use ls -r', 'Use ls -R', false],
  ['Print %m', 'Print %M', false],
  ['Import `User`', 'Import `user`', false],
  ['Never `rm -r /tmp`', 'Never `rm -r / tmp`', false],
  ['Avoid git add .', 'Avoid git add', false],
  ['Use `git branch -D`.', 'use git branch -D', true],
  ['Don\'t say "Well-Known"', 'don’t say “well-known”', true],
])('%j and %j are one lesson: %s', (one, other, isSame) => {
  expect(wordingKey(one) === wordingKey(other)).toBe(isSame);
});

test('an option with two values is refused, but a second format is used and said to be', async () => {
  const project = memoryProject({ [FILE]: knowHow() });
  const add = (...options) => memory(project, 'add', FILE, 'Be brief', '--category', 'a', ...options);
  expect(await add('--category=b')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--category is given twice'),
  });
  expect(project.read(FILE)).toBe(knowHow());
  const { stdout, stderr } = await add('--category=a', '--format=text', '--format=json');
  expect([JSON.parse(stdout).added, stderr]).toEqual([true, expect.stringContaining('--format is given twice')]);
});

test('a lock that cannot be made is refused without waiting', async () => {
  const project = memoryProject({});
  fs.symlinkSync('nowhere', project.path('.a.md.lock'));
  await expect(withLock(project.path('a.md'), () => {})).rejects.toThrow(/Cannot write .*EEXIST/);
});
