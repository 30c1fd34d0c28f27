import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { isLinkedWorktree } from '../../src/project/git/layout.ts';
import { Repositories } from '../../src/project/git/repository.ts';
import { TestProject } from '../support/project.js';
import { clone, countGit, open, setEnv, text, writeScript } from './support.js';

const MIB = 2 ** 20;
const ODD_NAMES = ['\nfirst.md', '-n.md', ':(top)*.md', 'a b missing\nc.md', 'end\r', '交接 文档/引き継ぎ.md'];

describe('finding the repository', () => {
  test('walks up from a folder that need not exist, with no process', () => {
    const project = new TestProject({ 'packages/a/x.md': '' });
    project.git('init', '-q', 'vendor/inner');
    fs.mkdirSync(project.path('packages/.git'));
    const runs = countGit();
    const repositories = new Repositories();
    const outer = repositories.of(project.path('packages/a/not/yet'));
    expect(outer).toBe(repositories.of(project.dir));
    expect(outer.relative(project.path('packages/a/not/yet/x.md'))).toBe('packages/a/not/yet/x.md');
    expect(outer.gitDirectory()).toBe(project.path('.git'));
    expect(repositories.of(project.path('vendor/inner/docs')).root).toBe(project.path('vendor/inner'));
    expect(open(new TestProject({}, { git: false }))).toBeUndefined();
    expect(runs()).toBe(0);
  });

  test('follows a linked folder, but not a linked file or a loop', () => {
    const project = new TestProject({ 'docs/a.md': 'a' });
    fs.symlinkSync('a.md', project.path('docs/link.md'));
    fs.symlinkSync('loop', project.path('loop'));
    project.commit();
    const outside = new TestProject({}, { git: false });
    fs.symlinkSync(project.dir, outside.path('link'));
    const repository = open(outside, 'link/docs');
    expect(text(repository.fileAt('HEAD', outside.path('link/docs/a.md')).content)).toBe('a');
    expect(repository.relative(outside.path('link'))).toBe('');
    expect(repository.relative(outside.path('link/docs/link.md'))).toBe('docs/link.md');
    expect(repository.relative(project.path('loop/x.md'))).toBe('loop/x.md');
    expect(repository.fileAt('HEAD', outside.path('a.md'))).toBeUndefined();
  });

  test('knows worktrees and submodules', () => {
    const library = new TestProject({ 'a.md': 'library' });
    const libraryCommit = library.commit();
    const project = new TestProject({ 'a.md': 'project' });
    project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library.dir, 'lib');
    expect(open(project).stagedFiles()).not.toContainEqual(expect.objectContaining({ path: project.path('lib') }));
    const commit = project.commit();
    project.git('worktree', 'add', '-qb', 'feature/新', 'tree');

    const worktree = open(project, 'tree');
    expect(worktree.head()).toEqual({ branch: 'feature/新', commit, shallow: false });
    expect(worktree.gitDirectory()).toBe(project.path('.git/worktrees/tree'));
    expect(isLinkedWorktree(worktree.layout)).toBe(true);
    const submodule = open(project, 'lib');
    expect(submodule.head().commit).toBe(libraryCommit);
    expect(isLinkedWorktree(submodule.layout)).toBe(false);
    expect(text(submodule.fileAt('HEAD', project.path('lib/a.md')).content)).toBe('library');
    expect(open(project).fileAt('HEAD', project.path('lib'))).toBeUndefined();
  });
});

describe('where git cannot tell', () => {
  test('before the first commit, and on a detached HEAD', () => {
    const project = new TestProject({ 'a.md': 'a' });
    project.git('add', '.');
    const unborn = open(project);
    expect(unborn.head()).toEqual({ branch: 'main', shallow: false });
    expect(unborn.log.standing('abcdef1')).toBeUndefined();
    expect(unborn.log.commitsSince()).toBeUndefined();
    expect(unborn.fileAt('HEAD', project.path('a.md'))).toBeUndefined();
    expect(unborn.stagedFiles()).toEqual([{ path: project.path('a.md'), symlink: false }]);
    const commit = project.commit();
    project.git('checkout', '-q', '--detach');
    expect(open(project).head()).toEqual({ commit, shallow: false });
    expect(unborn.head().commit).toBeUndefined();
  });

  test.each([
    ['git is not installed', (project) => setEnv('PATH', project.dir)],
    ['someone else owns the repository', () => setEnv('GIT_TEST_ASSUME_DIFFERENT_OWNER', '1')],
    ['its config is broken', (project) => project.write('.git/config', '[broken')],
  ])('when %s', (_, breakGit) => {
    const project = new TestProject({ 'a.md': 'a' });
    const commit = project.commit();
    breakGit(project);
    const repository = open(project);
    const file = project.path('a.md');
    const questions = {
      head: [],
      fileAt: ['HEAD', file],
      stagedFiles: [],
      stagedContent: [file],
      changes: [],
      files: [],
      isIgnored: [file],
      branches: [],
      standing: [commit],
      lastCommitOf: [file],
      commitsSince: [commit],
      commitsAfter: [new Date(0)],
    };
    for (const [method, args] of Object.entries(questions))
      expect((method in repository ? repository : repository.log)[method](...args), method).toBeUndefined();
    expect(repository.treeOf('HEAD')).toBeUndefined();
    expect(repository.remoteState()).toEqual({});
  });
});

describe('contents', () => {
  test.each(['sha1', 'sha256'])('any file name works in a %s repository', (format) => {
    const project = new TestProject(Object.fromEntries(ODD_NAMES.map((name) => [name, name])), { git: false });
    project.git('init', '-q', `--object-format=${format}`);
    expect(open(project).changes().untracked).toEqual(ODD_NAMES);
    project.git('add', '.');
    expect(open(project).stagedFiles()).toEqual(
      ODD_NAMES.map((name) => ({ path: project.path(name), symlink: false })),
    );
    const commit = project.commit();

    const repository = open(project);
    repository.expect(['not\nthere', ...ODD_NAMES].map((name) => project.path(name)));
    expect(repository.fileAt('HEAD', project.path('not\nthere'))).toBeUndefined();
    for (const name of ODD_NAMES) {
      const { id, content } = repository.fileAt('HEAD', project.path(name));
      expect([id, text(content)]).toEqual([project.git('rev-parse', `HEAD:${name}`), name]);
      expect(text(repository.stagedContent(project.path(name)))).toBe(name);
    }
    expect([...repository.files().tracked]).toEqual(ODD_NAMES);
    expect(repository.lastCommitOf(project.path(ODD_NAMES[0]))).toMatchObject({ id: commit, files: ODD_NAMES });
    expect(repository.log.standing(commit)).toBe('in-history');
  });

  test('a revision is never read as an option', () => {
    const project = new TestProject({ 'a.md': 'old' });
    project.commit();
    project.write('a.md', 'new');
    project.commit();
    const repository = open(project);
    expect(text(repository.fileAt('main~1', project.path('a.md')).content)).toBe('old');
    expect(repository.treeOf('main~1')).toBeDefined();
    for (const bad of [
      '',
      'nope',
      '--all',
      '--output=x',
      '^HEAD',
      'HEAD~1..HEAD',
      'a\0b',
      'HEAD\nHEAD',
      '0'.repeat(40),
    ]) {
      expect(repository.treeOf(bad), bad).toBeUndefined();
      expect(repository.fileAt(bad, project.path('a.md')), bad).toBeUndefined();
      expect(repository.log.commitsSince(bad), bad).toBeUndefined();
    }
    expect(repository.changes().untracked).toEqual([]);
  });

  test('a huge file is not held, and does not hide those after it', () => {
    const files = { fits: 'x'.repeat(MIB), over: 'x'.repeat(MIB + 1), huge: 'x'.repeat(9 * MIB), last: 'last' };
    const project = new TestProject(files);
    project.commit();
    const repository = open(project);
    const paths = Object.keys(files).map((name) => project.path(name));
    repository.expect(paths);
    expect(paths.map((file) => repository.fileAt('HEAD', file)?.content.length)).toEqual([
      MIB,
      undefined,
      undefined,
      4,
    ]);
    expect(paths.map((file) => repository.stagedContent(file).length)).toEqual([MIB, MIB + 1, MIB + 1, 4]);
  });
});

describe('the index and the working tree', () => {
  test('changes and staged files', () => {
    const project = new TestProject({ both: '1', edited: '1', gone: '1', old: 'moved', retyped: '1' });
    project.commit();
    project.git('mv', 'old', 'renamed');
    project.git('rm', '-q', 'gone', 'retyped');
    fs.symlinkSync('both', project.path('retyped'));
    project.write('both', '2');
    project.git('add', '.');
    for (const file of ['both', 'edited', 'new/deep/file', 'planned']) project.write(file, '3');
    project.git('add', '-N', 'planned');

    const repository = open(project);
    expect(repository.changes()).toMatchObject({
      staged: ['both', 'gone', 'old', 'renamed', 'retyped'],
      unstaged: ['both', 'edited', 'planned'],
      untracked: ['new/deep/file'],
    });
    expect(repository.stagedFiles()).toEqual([
      { path: project.path('both'), symlink: false },
      { path: project.path('renamed'), symlink: false },
      { path: project.path('retyped'), symlink: true },
    ]);
    expect(text(repository.stagedContent(project.path('both')))).toBe('2');
  });

  test.each([['-a'], ['a.md']])('in the hook of `git commit %s`, the temporary index counts', (argument) => {
    const other = new TestProject({ 'other.md': 'other' });
    other.git('add', '.');
    const main = new TestProject({ 'a.md': 'old', 'sub/b.md': '' });
    main.commit();
    main.git('worktree', 'add', '-q', 'tree');
    const saved = new TestProject({}, { git: false });
    // The hook saves what git gave it, since git removes that index when the commit ends.
    writeScript(
      main,
      '.git/hooks/pre-commit',
      `cp "$GIT_INDEX_FILE" '${saved.path('index')}'; printf '%s\\n' "$GIT_INDEX_FILE" "$GIT_DIR" > '${saved.path('env')}'; exit 1`,
    );
    const cases = ['.', 'tree'].map((folder) => {
      main.write(`${folder}/a.md`, 'new');
      expect(() => main.git('-C', folder, 'commit', '-m', 'work', argument)).toThrow();
      const [index, gitDirectory] = saved.read('env').split('\n');
      fs.copyFileSync(saved.path('index'), index);
      return { folder, index, gitDirectory };
    });
    for (const { folder, index, gitDirectory } of cases) {
      setEnv('GIT_INDEX_FILE', index);
      setEnv('GIT_DIR', gitDirectory || undefined);
      const file = main.path(`${folder}/a.md`);
      expect(open(main, `${folder}/sub`).stagedFiles()).toEqual([{ path: file, symlink: false }]);
      expect(text(open(main, folder).stagedContent(file))).toBe('new');
      expect(open(other).stagedFiles()).toEqual([{ path: other.path('other.md'), symlink: false }]);
    }
  });

  test.each(['.git/spare', 'spare'])('a relative index, %s, belongs to the current repository alone', (index) => {
    const project = new TestProject({ 'sub/a.md': 'a' });
    const other = new TestProject({ 'other.md': 'other' });
    other.git('add', '.');
    setEnv('GIT_INDEX_FILE', index);
    project.git('add', 'sub');
    const before = process.cwd();
    process.chdir(project.path('sub'));
    try {
      expect([...open(project).files().tracked]).toEqual(['sub/a.md']);
      expect([...open(other).files().tracked]).toEqual(['other.md']);
    } finally {
      process.chdir(before);
    }
  });
});

test('isIgnored agrees with git check-ignore', () => {
  const project = new TestProject({
    '.gitignore': '\uFEFF*.log\r\n!keep.log\r\n# note\r\nbuild/\r\n/top.txt\r\ndocs/**/gen\r\n\\#hash\r\n秘密/\r\n',
    'app/.gitignore': '!build/\n!debug.log\n/local\ncache/ \nsub/only.txt\n/\n!\n',
    'app/[id] (x)/.gitignore': '*.tmp\n',
    'build/.gitignore': '!*\n',
    'app/cache/file': '',
    '.git/info/exclude': 'private*\n!mine.bak\n',
    '.git/personal': '*.bak\n',
  });
  project.git('config', 'core.excludesFile', project.path('.git/personal'));
  const names = [
    'a.log',
    'A.LOG',
    'keep.log',
    'debug.log',
    'build/x.js',
    'top.txt',
    'docs/a/b/gen/x',
    '#hash',
    '# note',
  ];
  names.push('秘密/x', 'local', 'cache', 'cache/x', 'sub/only.txt', 'a.tmp', 'private.md', 'a.bak', 'mine.bak', '...');
  names.push('build/', 'src/', 'src/a.js');
  const paths = ['', 'app/', 'app/deep/', 'app/[id] (x)/', 'app/i (x)/'].flatMap((at) =>
    names.map((name) => at + name),
  );
  const byGit = project.git('-c', 'core.quotePath=false', 'check-ignore', ...paths).split('\n');

  const runs = countGit();
  const repository = open(project);
  expect(paths.filter((file) => repository.isIgnored(project.path(file)))).toEqual(byGit);
  expect(repository.isIgnored(project.path('../outside.log'))).toBeUndefined();
  expect(runs()).toBe(1);
});

test('isIgnored is not stalled by absurd patterns or paths', () => {
  const patterns = [
    '*a'.repeat(30) + 'b',
    '*[a]?'.repeat(20) + 'b',
    '**/a/'.repeat(15) + 'b',
    '[z-a]',
    '(',
    'x\\',
    '*.log',
  ];
  const project = new TestProject({ '.gitignore': patterns.join('\n') });
  const repository = open(project);
  expect(repository.isIgnored(project.path('a'.repeat(200)))).toBe(false);
  expect(repository.isIgnored(project.path('a/'.repeat(30) + 'x.log'))).toBe(true);
  expect(repository.isIgnored(project.path('a/'.repeat(100) + 'x.log'))).toBeUndefined();
  expect(repository.isIgnored(project.path('a/'.repeat(100_000) + 'x.log'))).toBeUndefined();
});

test('branches and the remote', () => {
  const origin = new TestProject();
  origin.git('checkout', '-qb', 'trunk');
  origin.commit();
  const project = clone(origin);
  project.commit();
  project.commit();
  origin.write('a', '');
  origin.commit();
  project.git('fetch', '-q');
  project.git('tag', 'trunk');
  const base = { remote: 'origin', baseBranch: 'trunk' };
  expect(open(project).branches()).toEqual(['trunk', 'origin/trunk']);
  expect(open(project).remoteState()).toEqual({ ...base, upstream: 'origin/trunk', ahead: 2, behind: 1 });
  project.git('config', 'branch.trunk.remote', 'https://example.test/a.git');
  expect(open(project).remoteState()).toEqual(base);
  origin.git('branch', 'master');
  expect(open(origin).remoteState()).toEqual({ baseBranch: 'master' });
});
