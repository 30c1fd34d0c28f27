import { describe, expect, test } from 'vitest';
import { lint } from '../../src/index.ts';
import { clone, countGit, importHistory, sourceCommits, writeScript, setEnv } from '../git/support.js';
import { exampleProject } from '../support/examples.js';
import { TestProject } from '../support/project.js';

const NEXT = '\n\n## Next steps\n\n- Measure a large upload.\n';

/** Texts write ´ for a backtick. */
function write(project, text, file = 'HANDOFF.md') {
  const note = `# Handoff\n\n${text}${text.includes('## Next') ? '\n' : NEXT}`.replaceAll('´', '`');
  project.write(file, note);
  return project;
}
const check = (project, file = 'HANDOFF.md') => lint(project.read(file), { cwd: project.dir, path: file }).messages;
const rulesOf = (project, file) => check(project, file).map(({ ruleId }) => ruleId);
const step = (text) => `It builds.\n\n## Next steps\n\n1. ${text}`;

/** A project in which files and functions came and went. */
function reworked() {
  const project = new TestProject({}, { git: false });
  project.reuse('claims', () => {
    project.git('init', '-qb', 'main');
    const files = ['src/quote.js', 'src/cells.js', 'worker/queue.js', 'src/local.json', 'lib/util.js', '文档/说明.md'];
    for (const file of files) project.write(file, `// ${file}\nexport default 1;\n`);
    project.write(
      'src/rows.js',
      "import { readFileSync } from 'fs';\nexport function flushRows() {}\nfunction pad_cell() {}\n",
    );
    project.commit();
    project.git('rm', '-rq', 'src/quote.js', 'worker', 'src/local.json', '文档');
    project.git('mv', 'src/cells.js', 'src/widths.js');
    project.git('mv', 'lib/util.js', 'src/util.js');
    project.write('.gitignore', 'local.json\n.env\n');
    project.write('src/rows.js', '// pad_cell was slow\nexport function writeRows(rows) {\n  return rows;\n}\n');
    project.write('src/sync.py', 'def sync_all():\n    raise NotImplementedError\n\nclass RowCache:\n    size = 1\n');
    project.commit();
    project.git('mv', 'src/widths.js', 'src/columns.js');
    project.commit();
  });
  return project;
}

describe.each([
  [
    'no-dead-paths',
    [
      'Quoting is done in ´quote.js´.',
      'Quoting happens in src/quote.js.',
      '引用符の処理はquote.jsにある。',
      '인용 처리는 ´quote.js´에 있다.',
      'Jobs run from ´worker/´.',
      '见 ´文档/说明.md´。',
      '```\nsrc/\n├── quote.js\n```',
      'Run ´node worker/queue.js´.',
      'See ´src/quote.js´. Then read quote.js again.',
    ],
    [
      'We dropped ´quote.js´. It was ´src/quote.js´ that quoted.',
      '´src/cells.js´ → ´src/columns.js´',
      'We ran ´git rm src/quote.js´.',
      'The helpers are in ´util.js´.',
      'Settings go in ´src/local.json´.',
      'See https://example.test/src/quote.js and ~/src/quote.js.',
      '```js\nimport quote from "./quote.js";\n```',
      'A run leaves ´out/report.csv´ and ´summary.json´, under Node.js.',
      step('Create ´src/quote.js´.'),
    ],
  ],
  [
    'no-dead-symbols',
    ['The last row is written by ´flushRows()´.', '最后一行由flushRows写出。', 'Padding is up to ´pad_cell´.'],
    [
      'We removed ´flushRows()´.',
      '´flushRows´ → ´writeRows´',
      'Use ´readFileSync´, ´writeRows()´ and ´neverThere()´.',
      '## Changes\n\n- Folded the loop of ´flushRows´ away.',
    ],
  ],
  [
    'no-dead-lines',
    ['The row is lost at ´src/rows.js:5´.', 'See rows.js:90-99.', 'See [it](src/rows.js#L90).'],
    ['See ´src/rows.js:4´.', 'Deleted the loop at ´src/rows.js:90´.', '```\nat src/rows.js:90\n```'],
  ],
  [
    'no-dead-refs',
    [
      'The lost row was fixed in commit ´7c41e9b´.',
      '修复见提交 7c41e9b。',
      '## Commits\n\n- ´7c41e9b´ flush',
      'The header is in ´stash@{0}´.',
      'The header is stashed.',
    ],
    [
      'Job ´4be07a91c3d2´ ran.',
      'See commit 7c41e9b of the csv-kit repository.',
      'Dropped ´stash@{0}´.',
      'Nothing is stashed.',
    ],
  ],
  [
    'uncommitted-work',
    [
      'The flush in ´src/rows.js´ is not committed yet.',
      '### Uncommitted changes\n\n- ´src/rows.js´: flushes',
      '未提交的改动：\n\n- src/rows.js',
      '´src/rows.js´ はまだコミットしていない。',
      'There are uncommitted changes.',
      'All changes are uncommitted and will need a review.',
      '## Uncommitted changes\n\n- The flush of the last row',
      'Uncommitted: ´header.js´',
    ],
    [
      'There are no uncommitted changes.',
      '´.env´ is not committed.',
      'Keys are not committed.',
      'Uncommitted changes will be lost on deploy.',
      'The release script refuses to run with uncommitted changes.',
      'If there are uncommitted changes, ask.',
      'Working tree: clean, ´src/rows.js´ is in.',
      '### Uncommitted changes\n\nNone.',
    ],
  ],
  [
    'no-done-steps',
    [
      step('Create ´src/columns.js´ with the widths.'),
      step('Add ´writeRows()´ to ´src/rows.js´.'),
      step('Create the ´src/´ folder.'),
      step('Create a shared ´RowCache´ class.'),
      step('Implement RowCache for large files.'),
      step('新建 ´src/columns.js´，用来算列宽。'),
      step('´src/columns.js´ を作成する。'),
      step('´RowCache´ 클래스 추가'),
      '| File | State |\n| - | - |\n| ´src/columns.js´ | Does not exist yet |',
      '## Files to create\n\n- ´src/columns.js´',
      '## Resolved\n\n- The flaky ´keeps_row´ test passes now.\n\n## Next steps\n\n- Fix the flaky ´keeps_row´ test.',
    ],
    [
      step('´src/columns.js´ を作成済み。幅を測る。'),
      step('Create a case in ´src/columns.js´.'),
      step('Write ´src/columns.js´ tests.'),
      step('Add ´src/columns.js´ to the bundle.'),
      step('Add ´RowCache´ to the importer.'),
      step('Add tests for ´writeRows()´.'),
      step('Implement ´sync_all()´.'),
      step('Create ´src/columns.js´ if it is not there.'),
      step('[x] Create ´src/columns.js´.'),
      step('Create ´src/columns.js´ (done)'),
      '## Setup\n\nCreate ´src/columns.js´.',
      '## Done\n\n- Reproduced the flaky ´keeps_row´ test.\n\n## Next steps\n\n- Fix the flaky ´keeps_row´ test.',
      '## Done\n\n- Ported stage 1 of the importer.\n\n## Next steps\n\n- Port stage 2 of the importer.',
    ],
  ],
])('%s', (rule, faulty, sound) => {
  test.each(faulty)('finds %j', (text) => expect(rulesOf(write(reworked(), text))).toEqual([rule]));
  test.each(sound)('passes %j', (text) => expect(rulesOf(write(reworked(), text))).toEqual([]));
});

describe('fixes', () => {
  const fixed = async (text, file = 'HANDOFF.md') => {
    const project = write(reworked(), text, file);
    await project.call(['check', '--fix', file]);
    return project.read(file).split('\n')[2].replaceAll('`', '´');
  };

  test('a rename is followed to its end', async () => {
    expect(await fixed('See ´src/cells.js:1´.')).toBe('See ´src/columns.js:1´.');
    expect(await fixed('See [it](../src/cells.js#L1).', 'docs/HANDOFF.md')).toBe('See [it](../src/columns.js#L1).');
  });

  test("a link is written from the note's folder", async () => {
    expect(await fixed('See [it](src/rows.js).', 'docs/HANDOFF.md')).toBe('See [it](../src/rows.js).');
  });
});

describe('what happened after the note', () => {
  function later(text, change) {
    const project = write(reworked(), text);
    project.commit();
    change(project);
    project.commit();
    return project;
  }
  const changeRows = (project) => project.edit('src/rows.js', 'return rows', 'return [...rows]');
  const CITES = '´rows.js´ writes one row at a time, and has no header yet.';

  test('loose words do not excuse a later removal', () => {
    const project = later('The old widths are in columns.js.', (it) => it.git('rm', '-q', 'src/columns.js'));
    expect(rulesOf(project)).toEqual(['no-dead-paths']);
  });

  test('a class that is named in prose', () => {
    const project = later('Rows are kept in the RowCache, and the code on GitHub.', (it) =>
      it.write('src/sync.py', 'pass'),
    );
    expect(check(project).map(({ message }) => message)).toEqual(['"RowCache" is no longer in the code']);
  });

  test('a planned file that came and went is not missed', () => {
    const project = later(step('Scope the work, and generate PLAN.md from it.'), (it) => it.write('PLAN.md', 'a'));
    project.git('rm', '-q', 'PLAN.md');
    project.commit();
    expect(check(project)).toEqual([]);
  });

  test('a step names what came later', () => {
    const project = later(
      step('A header, as ´src/header.js´.\n2. Titles, through ´makeHeader´ and ´writeRows´.'),
      (it) => {
        it.write('src/header.js', 'export const width = 1;\n');
        it.write('src/more.js', 'export function makeHeader() {\n  return 1;\n}\n');
      },
    );
    expect(
      check(project)
        .filter(({ ruleId }) => ruleId === 'no-done-steps')
        .map(({ message }) => message),
    ).toEqual([
      'This step names "src/header.js", which has been added since the note was committed',
      'This step names "makeHeader", which has been added since the note was committed, in "src/more.js"',
    ]);
  });

  test.each([
    ['a mark', ['yet.', 'yet!'], 1],
    ['a date', ['# Handoff', '# Handoff 2026-01-02'], 1],
    ['a word', ['one row', 'a row'], 1],
    ['a sentence', ['one row at a time', 'a copy of all that it is given'], 0],
  ])('a cited file changes, and then %s of the note', (_, edit, count) => {
    const project = later(CITES, changeRows);
    project.edit('HANDOFF.md', ...edit);
    expect(check(project)).toHaveLength(count);
    project.commit();
    const message = '1 commit changed "src/rows.js" after this note was last revised';
    expect(check(project).map((it) => it.message)).toEqual(Array(count).fill(message));
  });

  test('other code is drift, but no finding', async () => {
    const project = later(CITES, (it) => it.write('src/login.js', 'a'));
    expect(check(project)).toEqual([]);
    expect((await project.call(['resume'])).stdout).toContain('src/login.js');
  });
});

describe('uncommitted and unpushed work', () => {
  test.each([
    ['´src/rows.js´', ['The list of uncommitted work leaves out "src/util.js"']],
    ['´src/rows.js´ (calls ´src/columns.js´), util.js', []],
    ['´src/´', []],
    ['´src/rows.js´ and 1 more', []],
  ])('the list %s', (list, messages) => {
    const project = write(reworked(), `Uncommitted: ${list}`);
    for (const file of ['src/rows.js', 'src/util.js', 'out.csv']) project.write(file, 'changed');
    expect(check(project).map(({ message }) => message)).toEqual(messages);
  });

  test("a team's preset and schema are no uncommitted work", () => {
    const project = write(reworked(), 'Uncommitted: none');
    project.write('team.mjs', "import { definePreset } from 'handoff-lint';\n");
    project.write('rule.test.mjs', "import { testRule } from 'handoff-lint/testing';\n");
    project.write('shift.json', '{"x-document": {}}');
    expect(rulesOf(project)).toEqual([]);
    project.write('team.mjs', 'export default 1;\n');
    expect(rulesOf(project)).toEqual(['git-state']);
  });

  test.each([
    ['Everything is committed and pushed.', 1],
    ['Pushed to ´origin/main´.', 1],
    ['所有提交都已推送。', 1],
    ['すべてプッシュ済み。', 1],
    ['The branch is not pushed.', 0],
    ['Rows are pushed to the queue.', 0],
    ['Once the branch is pushed, open a request.', 0],
    ['The branch ´release´ is pushed.', 0],
  ])('%s', (text, count) => {
    const project = reworked();
    project.git('update-ref', 'refs/remotes/origin/main', 'HEAD');
    project.git('branch', 'release');
    write(project, text).commit();
    expect(rulesOf(project)).toEqual([]);
    project.write('src/login.js', 'a');
    project.commit();
    expect(rulesOf(project)).toEqual(Array(count).fill('pushed-work'));
  });
});

describe('clones and cost', () => {
  const STALE = 'See ´quote.js´, ´flushRows()´, commit 7c41e9b and ´stash@{0}´.';

  test('a shallow clone, or no git, gives silence', () => {
    expect(rulesOf(write(reworked(), STALE))).toHaveLength(4);
    expect(rulesOf(write(clone(reworked(), '--depth=2'), STALE))).toEqual([]);
    expect(rulesOf(write(new TestProject({}, { git: false }), STALE))).toEqual([]);
  });

  test('a note whose files and symbols are there starts no more processes than one that cites nothing', () => {
    const processes = (text) => {
      const project = write(reworked(), text);
      const runs = countGit();
      expect(rulesOf(project)).toEqual([]);
      return runs();
    };
    const none = processes('Branch: ´main´');
    expect(processes('Branch: ´main´\n\n´writeRows()´ is at ´src/rows.js:2´, in ´src/´.')).toBe(none);
  });

  test('many notes share their searches', async () => {
    const project = reworked();
    for (let index = 0; index < 30; index++)
      write(project, `${STALE.replace('7c41e9b', '')} And ´other_${index}a´.`, `n${index}/HANDOFF.md`);
    const runs = countGit();
    expect((await project.callCheck('.')).messages).toHaveLength(90);
    expect(runs()).toBeLessThan(15);
  });

  test('a removal is found beyond the commits that other questions read', () => {
    const project = new TestProject();
    importHistory(project, [{ file: 'src/quote.js' }, ...sourceCommits(1)]);
    project.git('rm', '-q', 'src/quote.js');
    project.commit();
    for (let count = 0; count < 70; count++) project.git('commit', '-qm', 'more', '--allow-empty');
    expect(rulesOf(write(project, 'See ´quote.js´.'))).toEqual(['no-dead-paths']);
  });

  test('git is given no pipe to read', () => {
    const project = write(reworked(), STALE);
    const tools = new TestProject({}, { git: false });
    const real = project.git('--exec-path');
    writeScript(tools, 'git', `if [ -p /dev/stdin ] || [ -S /dev/stdin ]; then exit 3; fi\nexec '${real}/git' "$@"`);
    setEnv('PATH', `${tools.dir}:${process.env.PATH}`);
    expect(rulesOf(project)).toHaveLength(4);
  });
});

describe('drift', () => {
  const driftOf = async (project) =>
    JSON.parse((await project.call(['resume', '--format', 'json'])).stdout).drift.filter(({ kind }) => kind !== 'age');

  test('in a treeless clone', async () => {
    const origin = exampleProject('save-progress');
    origin.git('config', 'uploadpack.allowFilter', 'true');
    origin.commit();
    expect(await driftOf(clone(origin, '--filter=tree:0'))).toEqual([]);
    origin.write('src/upload.js', 'changed');
    origin.commit();
    const project = clone(origin, '--filter=tree:0');
    project.git('checkout', '-qb', 'other');
    expect(await driftOf(project)).toMatchObject([{ kind: 'branch' }, { kind: 'commits', count: 1, files: [] }]);
  });

  test('after a squash merge', async () => {
    const project = exampleProject('save-progress');
    project.write('src/upload.js', 'changed');
    project.git('commit', '-qam', 'work');
    project.edit('CONTINUE.md', project.sha, project.git('rev-parse', '--short=7', 'HEAD'));
    project.commit();
    project.git('checkout', '-q', 'main');
    project.git('merge', '--squash', 'fix/upload-retry');
    project.commit();
    const commits = async () => (await driftOf(project)).filter(({ kind }) => kind === 'commits');
    expect(await commits()).toEqual([]);
    project.write('test/upload.test.js', 'changed');
    project.commit();
    expect(await commits()).toMatchObject([{ count: 1, files: ['test/upload.test.js'] }]);
  });
});

test('a dead task link is reported once, whether task-index is on or off', () => {
  const file = 'changelog-writer-know-how.md';
  const project = exampleProject('skill-memory');
  project.edit(file, 'tasks/release-3.md', 'tasks/release-4.md');
  expect(rulesOf(project, file)).not.toContain('no-dead-paths');
  project.write('.handoff-lint.json', JSON.stringify({ rules: { 'task-index': 'off' } }));
  expect(rulesOf(project, file)).toEqual(['no-dead-paths']);
});
