import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { clone, countGit } from '../git/support.js';
import { exampleProject, readExample } from '../support/examples.js';
import { TestProject } from '../support/project.js';

const note = (...lines) => `# Handoff\n\n${lines.join('\n')}\n\n## Next steps\n\n- Cap the backoff.\n`;
const messagesOf = ({ messages }) => messages.map(({ message }) => message);
const found = async (project, ...args) => messagesOf(await project.callCheck(...args));

function commitOn(project, day) {
  project.git('add', '-A');
  const env = { ...process.env, GIT_COMMITTER_DATE: `${day}T12:00:00` };
  execFileSync('git', ['commit', '-qm', 'work'], { cwd: project.dir, env });
}

/** A note that is wrong about the branch, the commit, a path and a script. */
function staleProject() {
  const project = exampleProject();
  project.write('HANDOFF.md', note('Branch: `main`', 'Commit: `0ddba11`', '', 'See `src/none.js` and `npm run none`.'));
  project.commit();
  return project;
}
const BRANCH = 'The note is for branch "main", but "fix/upload-retry" is checked out';
const COMMIT = 'Commit 0ddba11 is not in this repository';
const FILES = ['There is no file "src/none.js"', 'package.json has no script "none"'];

describe('where git can tell, and where it cannot', () => {
  test('a repository, and --no-git', async () => {
    const project = staleProject();
    expect(await found(project)).toEqual([BRANCH, COMMIT, ...FILES]);
    expect(await found(project, '--no-git')).toEqual([]);
  });

  test('a detached HEAD', async () => {
    const project = staleProject();
    project.git('checkout', '-q', '--detach');
    expect(await found(project)).toEqual([COMMIT, ...FILES]);
  });

  test('a shallow clone', async () => {
    expect(await found(clone(staleProject(), '--depth=1'))).toEqual([BRANCH, ...FILES]);
  });

  test('no repository, and no commit yet', async () => {
    const project = staleProject();
    fs.rmSync(project.path('.git'), { recursive: true });
    expect(await found(project)).toEqual(FILES);
    project.git('init', '-qb', 'main');
    expect(await found(project)).toEqual(FILES);
  });

  test('no git installed', () => {
    const { stdout } = staleProject().run(['--format', 'json'], { env: { PATH: '' } });
    expect(messagesOf(JSON.parse(stdout).files[0])).toEqual(FILES);
  });

  test('a linked worktree has its own branch', async () => {
    const project = staleProject();
    project.git('worktree', 'add', '-qb', 'side', 'side');
    expect((await found(project, 'side/HANDOFF.md'))[0]).toBe(
      'The note is for branch "main", but "side" is checked out',
    );
  });

  test('a note in a submodule answers for the submodule', async () => {
    const inner = new TestProject({ 'src/a.js': '' });
    inner.write('HANDOFF.md', note('Branch: `main`', `Commit: \`${inner.commit()}\``, '', 'See `src/a.js`.'));
    inner.commit();
    const project = exampleProject();
    project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', inner.dir, 'lib');
    project.commit();
    expect(await found(project, 'lib/HANDOFF.md')).toEqual([]);
    project.edit('lib/HANDOFF.md', '`main`', '`fix/upload-retry`');
    expect(await found(project, 'lib/HANDOFF.md')).toEqual([expect.stringContaining('but "main" is checked out')]);
  });

  test('a commit of another branch', async () => {
    const project = exampleProject();
    const other = project.commit();
    project.git('checkout', '-q', 'main');
    project.write('HANDOFF.md', note(`Commit: ${other}`));
    expect(await found(project)).toEqual([`Commit ${other} is neither HEAD nor an ancestor of it`]);
  });
});

describe('work after the note', () => {
  /** The files that `resume` shows as changed since. */
  async function after(file, changed, others = {}) {
    const project = new TestProject({ [file]: note('See `docs/plan.md`.'), 'docs/plan.md': 'a', ...others });
    project.commit();
    project.write(changed, 'b');
    project.commit();
    const { drift } = JSON.parse((await project.call(['resume', '--format', 'json', file])).stdout);
    return drift.flatMap(({ kind, files }) => (kind === 'commits' ? files : []));
  }

  test.each([
    ['HANDOFF.md', '源码/入口 文件.js'],
    ['HANDOFF.md', 'docs/plan.md'],
    ['docs/HANDOFF.md', 'src/a.js'],
    ['HANDOFF.md', 'requirements-dev.txt'],
  ])('%s falls behind %s', async (file, changed) => {
    expect(await after(file, changed)).toEqual([changed]);
  });

  test.each([
    ['HANDOFF.md', 'README.md'],
    ['HANDOFF.md', '.gitignore'],
    ['HANDOFF.md', 'todolist.md'],
    ['HANDOFF.md', '.dockerignore'],
    ['HANDOFF.md', 'listing.txt'],
    ['HANDOFF.md', 'slides/Kickoff.pptx'],
  ])('%s does not fall behind %s', async (file, changed, others) => {
    expect(await after(file, changed, others)).toEqual([]);
  });

  test.each([
    ['docs/handoffs/login.md', 1, { 'docs/handoffs/search.md': 'a' }],
    ['.planning/milestones/v1/03-search/.continue-here.md', 0],
    ['docs/archive/HANDOFF.md', 0],
    ['handoffs/2026-01-02.md', 0, { 'handoffs/2026-01-05.md': 'a' }],
  ])('%s has %i findings once the file that it cites changes', async (file, count, others) => {
    const project = new TestProject({ [file]: note('See `src/a.js`.'), 'src/a.js': 'a', ...others });
    project.commit();
    project.write('src/a.js', 'b');
    project.commit();
    expect(await found(project, file)).toHaveLength(count);
  });

  test.each([
    ['.planning/phases/01/.continue-here.md', '.planning/phases/02/.continue-here.md', 0],
    ['.planning/.continue-here.md', '.planning/phases/02/.continue-here.md', 0],
    ['.planning/.continue-here.md', '.planning/milestones/v1/.continue-here.md', 1],
    ['docs/HANDOFF.md', 'docs/handoffs/search.md', 0],
    ['docs/HANDOFF.md', 'docs/tasks/search.md', 1],
    ['docs/HANDOFF.md', 'tools/HANDOFF.md', 1],
    ['HANDOFF.md', 'docs/HANDOFF.md', 1],
    ['HANDOFF-search.md', 'HANDOFF-login.md', 0],
    ['HANDOFF-search.md', 'docs/HANDOFF.md', 1],
    ['HANDOFF.md', 'HANDOFF-login.md', 1],
  ])('%s, and then %s', async (first, second, count) => {
    const project = new TestProject({ [first]: note('See `src/a.js`.'), 'src/a.js': 'before' });
    project.commit();
    project.write(second, note('It runs.'));
    project.write('src/a.js', 'a');
    project.commit();
    expect(await found(project, first)).toHaveLength(count);
  });

  test("an earlier note's branch is history", async () => {
    const project = new TestProject({ 'handoffs/login.md': note('Branch: `feat/login`') });
    project.commit();
    expect(await found(project, 'handoffs/login.md')).toHaveLength(1);
    project.write('handoffs/search.md', note('It runs.'));
    project.commit();
    expect(await found(project, 'handoffs/login.md')).toEqual([]);
  });

  test('of a series of notes, only the last one committed falls behind', async () => {
    const project = new TestProject({ 'src/a.js': 'a' });
    for (const name of ['design', 'build']) {
      project.write(`handoffs/${name}.md`, note(`The ${name} is in \`src/a.js\`.`));
      project.commit();
    }
    project.write('src/a.js', 'b');
    project.commit();
    expect(await found(project, 'handoffs/design.md')).toEqual([]);
    expect(await found(project, 'handoffs/build.md')).toHaveLength(1);
    expect((await project.call(['resume', 'handoffs/design.md'])).stdout).toContain('1 commit since');
  });

  test("a monorepo's package answers for itself", async () => {
    const manifest = { 'apps/web/package.json': '{}' };
    expect(await after('apps/web/HANDOFF.md', 'apps/api/a.js', manifest)).toEqual([]);
    expect(await after('apps/web/HANDOFF.md', 'apps/web/a.js', manifest)).toHaveLength(1);
  });

  test('--base does not move the note back in time', async () => {
    const project = exampleProject('save-progress');
    project.commit();
    project.write('src/upload.js', 'changed');
    project.edit('CONTINUE.md', '2026-11-03', '2026-11-04');
    project.commit();
    expect(await found(project, '--base', 'HEAD~1')).toEqual([]);
  });

  test.each([
    ['进行中', '2026-03-03', 'src/a.js', 1],
    ['进行中', '2026-03-02', 'src/a.js', 0],
    ['进行中', '2026-03-03', 'src/b.js', 0],
    ['已完成', '2026-03-03', 'src/a.js', 0],
  ])('a task that is %s, and a commit on %s to %s', async (status, day, file, count) => {
    const task = `状态：${status}\n更新时间：2026-03-02\n\n## 任务目标\n\n拆分 \`src/a.js\`。\n`;
    const project = new TestProject({ 'docs/tasks/a.md': task, 'src/a.js': '' });
    commitOn(project, '2026-03-01');
    project.write(file, 'changed');
    commitOn(project, day);
    const { messages } = await project.callCheck('--schema', 'task', 'docs/tasks/a.md');
    expect(messages.filter(({ ruleId }) => ruleId === 'git-state')).toHaveLength(count);
  });

  test("a repository's first commit is no work on a task", async () => {
    const task = '状态：进行中\n更新时间：2026-03-02\n\n## 任务目标\n\n拆分 `src/a.js`。\n';
    const project = new TestProject({ 'docs/tasks/a.md': task, 'src/a.js': '' });
    commitOn(project, '2026-03-09');
    expect((await project.callCheck('--schema', 'task', 'docs/tasks/a.md')).stdout).not.toContain('git-state');
  });
});

test.each([
  ['Uncommitted: none', 1],
  ['**Working tree:** clean', 1],
  ['工作区：干净', 1],
  ['作業ツリー: クリーン', 1],
  ['Working tree: clean except for the upload fix', 0],
])('"%s" in a dirty tree', async (line, count) => {
  const project = exampleProject();
  project.write('HANDOFF.md', note(line));
  expect(await found(project)).toEqual([]);
  project.write('src/upload.js', 'changed');
  expect(await found(project)).toHaveLength(count);
});

test.each([
  ['Branch: `old/work` (merged)'],
  ['Branch: `main` (stable), `dev` (work)'],
  ['Branch: whichever you like'],
  ['Branch: `origin/fix/upload-retry`'],
  ['Last commit: fix the flush'],
  ['最近提交：20260102'],
  ['## Status\n\n- Branch: `fix/<issue>`'],
  ['## Status\n\nFine.\n\n## Upstream repository\n\n- Branch: `master`\n- Commit: `0ddba11`'],
  ['## Status\n\n### Server\n\n- Branch: `a/b`\n\n### Client\n\n- Branch: `c/d`'],
])('%j is no claim on this checkout', async (text) => {
  const project = exampleProject();
  project.write('HANDOFF.md', note(text));
  expect(await found(project)).toEqual([]);
});

test.each([
  [1, 3],
  [200, 4],
])('%i clean notes take %i git processes, or one less with no claim on the tree', (count, processes) => {
  const project = exampleProject();
  const text = readExample('save-progress/CONTINUE.md').replaceAll('4f9c2e1', project.sha);
  const counted = (uncommitted) => {
    const claim = text.replace(/(?<=- Uncommitted:).*/, uncommitted);
    for (let index = 0; index < count; index++) project.write(`notes/${index}/CONTINUE.md`, claim);
    project.commit();
    const runs = countGit();
    // For many files the command sets a flag of V8, so it gets a process of its own.
    expect(messagesOf(project.check())).toEqual([]);
    return runs();
  };
  expect([counted(' None'), counted(' a draft')]).toEqual([processes, processes - 1]);
});

test("remark's settings do not make a tree dirty", async () => {
  const project = exampleProject();
  project.write('HANDOFF.md', note('Uncommitted: nothing to commit, working tree clean'));
  project.write('.remarkrc.json', '{}');
  expect(await found(project)).toEqual([]);
  project.write('src/upload.js', 'changed');
  expect(await found(project)).toHaveLength(1);
});
