import path from 'node:path';
import { expect, test } from 'vitest';
import { firstNameOf, folderOf, lastNameOf } from '../../src/base/paths.ts';
import { Project } from '../../src/project/project.ts';
import { placeOf } from '../../src/project/tree.ts';
import { open } from '../git/support.js';
import { TestProject } from '../support/project.js';

test('the files are the same, whether or not `git status` has found the untracked ones before', () => {
  const project = new TestProject({ 'kept.js': '', 'dropped.js': '', '.gitignore': 'out/\n' });
  project.commit();
  for (const file of ['new/deep/新.js', 'intended.js', 'out/built.js', 'inner/a.js']) project.write(file, '');
  project.git('rm', '-q', '--cached', 'dropped.js');
  project.git('add', '--intent-to-add', 'intended.js');
  project.git('init', '-q', 'inner');

  const afterStatus = open(project);
  afterStatus.changes();
  for (const repository of [open(project), afterStatus]) {
    expect(repository.trackedFiles()).toEqual(['.gitignore', 'intended.js', 'kept.js']);
    expect(repository.visibleFiles().toSorted()).toEqual(
      [...repository.trackedFiles(), 'dropped.js', 'inner/', 'new/deep/新.js'].toSorted(),
    );
  }
});

test('a folder is known by whole names at the end of its path', () => {
  const { dir } = new TestProject({ 'app/src/upload/a.js': '' });
  const { tree } = placeOf({ project: new Project({ cwd: dir }), folder: dir });
  const tails = ['upload', 'src/upload', 'app/src', 'rc/upload', 'app/upload', 'a.js', ''];
  expect(tails.filter((tail) => tree.hasFolderEndingIn(tail))).toEqual(['upload', 'src/upload', 'app/src']);
});

test.each(['a', 'a/', 'a/b', 'a/b/', 'a/b/c.js'])('%s is taken apart as node:path would', (file) => {
  const { dir, base } = path.posix.parse(file);
  expect([firstNameOf(file), folderOf(file), lastNameOf(file)]).toEqual(['a', dir, base]);
});
