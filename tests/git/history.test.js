import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TestProject } from '../support/project.js';
import { clone, ids, importHistory, open, sourceCommits, START } from './support.js';

test('a commit is in the history, elsewhere or unknown, however many are asked about', () => {
  const project = new TestProject();
  const history = importHistory(project, sourceCommits(100));
  const dangling = project.git('commit-tree', '-m', 'aside', '-p', history[50], 'HEAD^{tree}');
  const ahead = project.git('commit-tree', '-m', 'ahead', '-p', 'HEAD', 'HEAD^{tree}');
  const expected = [
    [history[99], 'in-history'],
    [history[0].slice(0, 7).toUpperCase(), 'in-history'],
    [dangling.slice(0, 9), 'elsewhere'],
    [ahead, 'elsewhere'],
    [project.git('rev-parse', 'HEAD:src/0.js'), 'unknown'],
    ['abcdef1', 'unknown'],
    ['a'.repeat(40), 'unknown'],
    ['a'.repeat(64), 'unknown'],
    ['abc', undefined],
    ['--all', undefined],
  ];
  const busy = open(project);
  for (let index = 0; index < 10; index++) busy.log.standing(`000000${index}`);
  for (const [commit, standing] of expected) {
    expect(open(project).log.standing(commit), commit).toBe(standing);
    expect(busy.log.standing(commit), commit).toBe(standing);
  }
  expect(ids(open(project).log.commitsSince(dangling))).toEqual(history.slice(51).reverse());
  expect(open(project).log.commitsSince('abcdef1')).toBeUndefined();
});

test('a merge brings in older commits, and lists only what it changed itself', () => {
  const project = new TestProject({ notes: '1' });
  project.commit();
  project.git('checkout', '-qb', 'side');
  project.write('side', '1');
  const side = project.commit();
  project.git('checkout', '-q', 'main');
  project.write('main', '1');
  const main = project.commit();
  project.git('merge', '-q', '--no-commit', 'side');
  project.write('\nnotes', '2');
  const merge = project.commit();

  const repository = open(project);
  expect(repository.log.commitsSince(main)).toMatchObject([
    { id: merge, files: ['\nnotes'] },
    { id: side, files: ['side'] },
  ]);
  expect(ids(repository.log.commitsSince(main, side))).toEqual([merge]);
  expect(repository.log.commitsSince(merge)).toEqual([]);
  expect(repository.lastCommitOf(project.path('side')).id).toBe(side);
  expect(repository.lastCommitOf(project.path('never'))).toBeUndefined();
});

test('commitsSince agrees with git rev-list on tangled histories', () => {
  const size = 200;
  const index = fc.nat(size - 1);
  const shape = fc.array(fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 2 }), {
    minLength: size,
    maxLength: size,
  });
  const questions = fc.array(fc.array(index, { minLength: 1, maxLength: 2 }), { minLength: 8, maxLength: 8 });
  const property = fc.property(shape, questions, fc.constantFrom(1, 10, size), (steps, asked, perSecond) => {
    const project = new TestProject();
    const commits = steps.map((back, at) => ({
      file: `f${at % 5}`,
      time: START + Math.floor(at / perSecond),
      parents: at === 0 ? [] : [...new Set(back.map((step) => Math.max(0, at - step)))],
    }));
    const history = importHistory(project, commits);
    for (const bases of asked.map((indexes) => indexes.map((at) => history[at]))) {
      const byGit = project.git('rev-list', 'HEAD', '--not', ...bases).match(/\w+/g) ?? [];
      expect(ids(open(project).log.commitsSince(...bases)).sort()).toEqual(byGit.sort());
    }
  });
  fc.assert(property, { seed: 1, numRuns: 10, endOnFailure: true });
});

test('questions reach back as far as the limit, and no further', () => {
  const project = new TestProject();
  const commits = [{ file: 'ancient.md' }, ...sourceCommits(4000), { file: 'old.md' }, ...sourceCommits(600)];
  const history = importHistory(project, commits);
  const timeOf = (index) => new Date((START + index) * 1000);
  const last = { id: history[4001], time: timeOf(4001), files: ['old.md'] };
  expect(open(project).lastCommitOf(project.path('old.md'))).toEqual(last);
  expect(ids(open(project).log.commitsAfter(timeOf(4001)))).toEqual(history.slice(4002).reverse());
  expect(ids(open(project).log.commitsSince(history[4001]))).toEqual(history.slice(4002).reverse());

  const repository = open(project);
  expect(repository.log.standing(history[0])).toBe('in-history');
  expect(repository.log.commitsSince(history[0])).toBeUndefined();
  expect(repository.log.commitsAfter(timeOf(0))).toBeUndefined();
  expect(repository.lastCommitOf(project.path('ancient.md'))).toBeUndefined();
});

test('a shallow clone claims nothing about what it lacks', () => {
  const origin = new TestProject();
  const history = importHistory(origin, [{ file: 'a.md' }, ...sourceCommits(4)]);
  const project = clone(origin, '--depth=2');
  const repository = open(project);
  expect(repository.head()).toEqual({ branch: 'main', commit: history[4], shallow: true });
  expect(repository.log.standing(history[3])).toBe('in-history');
  expect(repository.log.standing(history[0])).toBeUndefined();
  expect(repository.lastCommitOf(project.path('a.md'))).toBeUndefined();
  expect(ids(repository.log.commitsSince(history[3]))).toEqual([history[4]]);
  expect(repository.log.commitsSince()).toBeUndefined();
  expect(repository.log.commitsAfter(new Date(0))).toBeUndefined();
  expect(ids(repository.log.commitsAfter(new Date((START + 3) * 1000)))).toEqual([history[4]]);
});
