import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { TestProject } from '../support/project.js';
import { clone, countGit, importHistory, open, sourceCommits, text, writeScript } from './support.js';

/** What the rules ask about one file that records a commit. */
function check(repository, file, commit) {
  const head = repository.head();
  const previous = text(repository.fileAt('HEAD', file)?.content);
  const changes = repository.changes();
  const standing = repository.log.standing(commit);
  const last = repository.lastCommitOf(file);
  const since = standing === 'in-history' ? repository.log.commitsSince(commit, last?.id ?? commit) : undefined;
  return { head, previous, changes, standing, last, since };
}

describe('the number of processes', () => {
  test.each([
    ['a recent commit', 3, 'CONTINUE.md', (history) => history[1498], 'in-history', 3],
    ['an old commit', 1000, 'CONTINUE.md', (history) => history[1498], 'in-history', 4],
    ['an unknown commit', 3, 'CONTINUE.md', () => 'abcdef1', 'unknown', 4],
    ['a file never committed', 3, 'HANDOFF.md', (history) => history[1498], 'in-history', 3],
  ])('for one file and %s', (_, later, name, pick, standing, processes) => {
    const project = new TestProject();
    const history = importHistory(project, [...sourceCommits(1500), { file: 'CONTINUE.md' }, ...sourceCommits(later)]);
    const runs = countGit();
    const repository = open(project);
    repository.expect([project.path(name)]);
    expect(runs()).toBe(0);
    expect(check(repository, project.path(name), pick(history)).standing).toBe(standing);
    expect(runs()).toBe(processes);
  });

  test.each([
    ['in order', (indexes) => indexes],
    ['in reverse', (indexes) => indexes.reverse()],
  ])('for 2,500 files that each name another commit, %s', (_, arrange) => {
    const project = new TestProject();
    const names = Array.from({ length: 2500 }, (_, index) => `${index % 50}/${index}.md`);
    const history = importHistory(
      project,
      names.map((file) => ({ file })),
    );
    const runs = countGit();
    const repository = open(project);
    repository.expect(names.map((name) => project.path(name)));
    for (const index of arrange([...names.keys()])) {
      const known = index % 2 === 0;
      const result = check(
        repository,
        project.path(names[index]),
        known ? history[index] : `${index}`.padStart(12, 'f'),
      );
      expect([result.previous, result.standing, result.last.id, result.since?.length]).toEqual(
        known
          ? [`${index}`, 'in-history', history[index], 2499 - index]
          : [`${index}`, 'unknown', history[index], undefined],
      );
    }
    expect(runs()).toBeLessThanOrEqual(14);
  });
});

describe("a stranger's repository", () => {
  function touchedProject() {
    const project = new TestProject({ 'a.md': 'a', 'old.md': 'moved', '.gitattributes': '* filter=a=b diff=x\n' });
    const commit = project.commit();
    project.git('mv', 'old.md', '新.md');
    project.commit();
    project.write('staged.md', 'staged');
    project.git('add', '.');
    project.write('new/untracked.md', '');
    // Same content at another time: git has to read the file, and would like to refresh the index.
    fs.utimesSync(project.path('a.md'), 1, 1);
    const ask = () => {
      const repository = open(project);
      const others = ['stagedFiles', 'files', 'branches', 'remoteState'];
      return [check(repository, project.path('a.md'), commit), others.map((method) => repository[method]())];
    };
    return { project, ask };
  }

  test('keeps its index untouched', () => {
    const { project, ask } = touchedProject();
    const index = project.path('.git/index');
    const snapshot = () => [fs.readFileSync(index), fs.statSync(index, { bigint: true }).mtimeNs];
    const before = snapshot();
    expect(ask()[0].changes).toMatchObject({ staged: ['staged.md'], unstaged: [], untracked: ['new/untracked.md'] });
    expect(snapshot()).toEqual(before);
    project.git('status');
    expect(snapshot()).not.toEqual(before);
  });

  test.each([
    'core.fsmonitor',
    'filter.a=b.clean',
    'filter.a=b.process',
    'diff.external',
    'diff.x.textconv',
    'gpg.program',
  ])('does not get its %s run', (key) => {
    const { project, ask } = touchedProject();
    const signature = 'gpgsig -----BEGIN PGP SIGNATURE-----\n -----END PGP SIGNATURE-----';
    const input = project.git('cat-file', 'commit', 'HEAD').replace('\n\n', `\n${signature}\n\n`);
    const signed = execFileSync('git', ['hash-object', '-wt', 'commit', '--stdin'], { cwd: project.dir, input });
    project.git('update-ref', 'HEAD', String(signed).trim());
    const before = ask();
    project.git('config', 'include.path', 'extra');
    project.git('config', 'log.showSignature', 'true');
    project.git('config', '-f', '.git/extra', key, writeScript(project, '.git/program', 'touch .git/ran'));
    expect(ask()).toEqual(before);
    expect(fs.existsSync(project.path('.git/ran'))).toBe(false);

    // Plain git does run it, so the check above can fail.
    execFileSync('sh', ['-c', 'git status; git log -p; git diff --cached; true'], {
      cwd: project.dir,
      stdio: 'ignore',
    });
    expect(fs.existsSync(project.path('.git/ran'))).toBe(true);
  });

  test('gives the same answers under any display settings', () => {
    const { project, ask } = touchedProject();
    const before = ask();
    const settings = `color.ui=always color.diff=always color.status=always log.follow=true log.showRoot=false
      log.decorate=full log.abbrevCommit=true log.date=relative log.diffMerges=off format.pretty=oneline
      diff.renames=copies diff.orderFile=missing diff.relative=true core.quotePath=true core.abbrev=4 core.pager=false
      status.showUntrackedFiles=no status.branch=true status.showStash=true i18n.logOutputEncoding=UTF-16`;
    for (const setting of settings.split(/\s+/)) project.git('config', ...setting.split('='));
    expect(ask()).toEqual(before);
  });

  test('fetches nothing that a partial clone lacks', () => {
    const origin = new TestProject({ 'a.md': 'old' });
    origin.git('config', 'uploadpack.allowFilter', 'true');
    origin.commit();
    origin.write('a.md', 'new');
    origin.commit();
    const project = clone(origin, '--filter=blob:none');
    const unfetched = origin.commit();
    const packs = () => fs.readdirSync(project.path('.git/objects/pack'));
    const before = packs();
    const repository = open(project);
    expect(repository.fileAt('HEAD~1', project.path('a.md'))).toBeUndefined();
    expect(check(repository, project.path('a.md'), unfetched)).toMatchObject({ previous: 'new', standing: 'unknown' });
    expect(packs()).toEqual(before);
  });
});

test('git gets its input, as text, where no temporary file can be written', () => {
  const name = '-a $(touch x) %s `b`.md';
  const project = new TestProject({ [name]: 'kept' });
  project.commit();
  vi.stubEnv('TMPDIR', project.path('missing'));
  onTestFinished(() => vi.unstubAllEnvs());
  expect(text(open(project).fileAt('HEAD', project.path(name))?.content)).toBe('kept');
});

test.each([
  ['on a branch', ['status'], 0],
  ['detached', ['checkout', '-q', '--detach'], 0],
  ['in packed refs', ['pack-refs', '--all'], 1],
])('a note that names HEAD needs little of the history: %s', (_, args, processes) => {
  const project = new TestProject({ 'a.md': 'a' });
  const commit = project.commit();
  project.git(...args);
  const runs = countGit();
  const repository = open(project);
  repository.changes();
  expect(repository.head().commit).toBe(commit);
  expect(repository.log.standing(commit.slice(0, 7))).toBe('in-history');
  expect(repository.log.commitsSince(commit.slice(0, 7))).toEqual([]);
  expect(runs()).toBe(1 + processes);
  expect(repository.lastCommitOf(project.path('a.md')).id).toBe(commit);
});

test('settings that git lists in a repository it distrusts do not make HEAD known', () => {
  const project = new TestProject({ 'a.md': 'a' });
  project.commit();
  vi.stubEnv('GIT_TEST_ASSUME_DIFFERENT_OWNER', '1');
  onTestFinished(() => vi.unstubAllEnvs());
  const repository = open(project);
  repository.isIgnored(project.path('a.md'));
  expect(repository.head()).toBeUndefined();
});
