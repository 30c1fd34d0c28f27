import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { daysAgo, FILE, knowHow, memoryProject, task } from '../support/memory.js';
import { TestProject } from '../support/project.js';

const ARCHIVE = 'demo-know-how-archive.md';
const SECRET = ['ghp', '_', 'Zq81LmXw4Tb7Kc2Vn9Rd', '5Hs3Yf6Jp0Ua1Eg4'].join('');
const lessonsOf = (...rows) =>
  rows.map(([age, category, text]) => `- ${daysAgo(age)} [${category}] ${text}`).join('\n');
const indexOf = (...rows) =>
  ['| Task | Status | Document |', '|-|-|-|', ...rows.map((it) => `| ${it.join(' | ')} |`)].join('\n');
const memory = (project, ...args) => project.call(['memory', ...args]);
const json = async (project, ...args) => JSON.parse((await memory(project, ...args, '--format', 'json')).stdout);

function snapshot(project) {
  const names = fs.readdirSync(project.dir, { recursive: true });
  return Object.fromEntries(names.map((it) => [it, fs.lstatSync(project.path(it)).isFile() && project.read(it)]));
}

async function expectRefusal(project, args, cause, status = 1) {
  const before = snapshot(project);
  const result = await memory(project, ...args);
  expect([result.status, result.stderr]).toEqual([status, expect.stringMatching(cause)]);
  expect(result.output).not.toContain(SECRET.slice(4, 14));
  expect(snapshot(project)).toEqual(before);
}

describe('init', () => {
  test.each([
    ['en', '## Core rules', 'one-off slip'],
    ['zh', '## 核心规则', '偶然的失误'],
    ['ja', '## コアルール', '一度きりのミス'],
    ['ko', '## 핵심 규칙', '한 번뿐인 실수'],
  ])('in %s gives files with no finding', async (language, heading, guard) => {
    const project = new TestProject({ 'my skill (2)/SKILL.md': 'Review.\n' });
    expect((await memory(project, 'init', 'my skill (2)', '--lang', language)).status).toBe(0);
    expect(project.read('my skill (2)/my-skill-2-know-how.md')).toContain(heading);
    expect(project.read('my skill (2)/.claude/rules/memory-guard.md')).toContain(guard);
    const { files, messages } = await project.callCheck();
    expect([files.map((it) => it.schema).sort(), messages]).toEqual([['know-how', 'memory-guard'], []]);
    project.commit();
    expect(project.git('ls-files')).toContain('docs/tasks/done/');
  });

  test("keeps the rules as text, in the skill's language", async () => {
    const project = memoryProject({ 'a/SKILL.md': '审查代码，指出问题。\n', 'b/SKILL.md': 'Review.\n' });
    const rules = ['One\n## Lessons\n- two', '# a | b', 'No <!-- comments -->'];
    await memory(project, 'init', 'a');
    await memory(project, 'init', 'b', ...rules.flatMap((it) => ['--rule', it]));
    expect(project.read('a/a-know-how.md')).toContain('## 经验记录');
    expect(JSON.parse((await project.call(['parse', 'b/b-know-how.md'])).stdout).coreRules).toEqual(rules);
  });

  test('adds only what is missing, and no second know-how file', async () => {
    const project = memoryProject({ [FILE]: knowHow(), 'docs/tasks/done/a.md': task({ status: 'done' }) });
    expect(await json(project, 'init', '.')).toEqual({
      file: FILE,
      created: ['.claude/rules/memory-guard.md'],
      kept: [FILE, 'docs/tasks/done/'],
    });
    expect(project.read('.claude/rules/memory-guard.md')).toContain(`\`${FILE}\``);
    project.write('.claude/rules/memory-guard.md', 'Mine.');
    const before = snapshot(project);
    expect((await memory(project, 'init', '.', '--rule', 'New.')).stderr).toContain('no --rule was added');
    expect(snapshot(project)).toEqual(before);
  });

  test('writes nothing if anything is wrong', async () => {
    const project = memoryProject({ 'a/SKILL.md': '', 'b/docs': '', 'elsewhere/x': '' });
    await expectRefusal(project, ['init', 'a', '--rule', `Use ${SECRET}`], /secret/);
    await expectRefusal(project, ['init', 'a', '--rule', 'TODO'], /no-placeholders/);
    await expectRefusal(project, ['init', 'a', '--lang', 'xx'], /en, .*ko.* or zh/, 2);
    await expectRefusal(project, ['init', 'b'], /b\/docs is not a folder/);
    await expectRefusal(project, ['init', 'c'], /no folder c/, 2);
    fs.symlinkSync('../elsewhere', project.path('a/.claude'));
    await expectRefusal(project, ['init', 'a'], /symbolic link/);
  });
});

describe('add', () => {
  const add = (project, category, text) => json(project, 'add', FILE, '--category', category, text);

  test('skips what is there, and says when a promotion is due', async () => {
    const project = memoryProject({ [FILE]: knowHow({ lessons: lessonsOf([1, 'Tone', 'Be brief']) }) });
    const before = project.read(FILE);
    expect((await add(project, 'other', ' be  BRIEF. ')).duplicateOf).toEqual({ kind: 'lesson', line: 9 });
    expect((await add(project, 'tone', 'Name the line')).duplicateOf).toEqual({ kind: 'core-rule', line: 5 });
    expect(project.read(FILE)).toBe(before.replace(/\d{4}-\d\d-\d\d/, new Date().toLocaleDateString('sv')));
    expect(await add(project, 'tone', 'No sarcasm')).toMatchObject({
      added: true,
      category: 'Tone',
      promotionDue: false,
    });
    expect(await add(project, 'tone', 'Praise first')).toMatchObject({ lessonsInCategory: 3, promotionDue: true });
  });

  test("goes by the config's threshold, and records even where upkeep is an error", async () => {
    const project = memoryProject({
      [FILE]: knowHow({ lessons: lessonsOf([1, "it's $x", 'Be brief']) }),
      '.handoff-lint.json': JSON.stringify({ rules: { 'lesson-promotion': ['error', { threshold: 2 }] } }),
    });
    const { status, stdout } = await memory(project, 'add', FILE, '--category', "it's $x", 'No sarcasm');
    expect([status, stdout]).toEqual([0, expect.stringContaining(`--category 'it'\\''s $x' "RULE"`)]);
  });

  test('works on a file with an error of its own, and keeps its notes and mode', async () => {
    const notes = '<!-- continue:manual-notes:start -->\n- 2020-01-01 [a] mine\n<!-- continue:manual-notes:end -->';
    const project = memoryProject({
      [FILE]: knowHow({ rules: 'TODO', lessons: `${lessonsOf([1, 'a', 'x'])}\n${notes}` }),
    });
    fs.chmodSync(project.path(FILE), 0o640);
    expect((await add(project, 'a', 'y')).added).toBe(true);
    expect(project.read(FILE)).toContain(`[a] y\n${notes}`);
    expect(fs.statSync(project.path(FILE)).mode & 0o777).toBe(0o640);
  });

  test("works by roles, in a schema of one's own", async () => {
    const list = (role, name, items) => ({
      'x-role': role,
      'x-names': { en: [name] },
      'x-none': true,
      type: 'array',
      items,
    });
    const fields = {
      what: { type: 'string', 'x-from': 'text' },
      area: { type: 'string', 'x-role': 'category', 'x-names': { en: ['Area'] } },
    };
    const properties = {
      laws: list('core-rule', 'Laws', { type: 'string' }),
      notes: list('lesson', 'Scars', { type: 'object', properties: fields }),
    };
    const project = memoryProject({
      'own.json': JSON.stringify({ type: 'object', properties }),
      'brain.md': '## Laws\n\nNone\n\n## Scars\n\nNone\n',
      '.handoff-lint.json': '{"files": {"brain.md": "own.json"}}',
    });
    await memory(project, 'add', 'brain.md', '--category', 'db', 'Back up');
    expect(project.read('brain.md')).toBe('## Laws\n\nNone\n\n## Scars\n\n- Back up\n  - Area: db\n');
    await memory(project, 'promote', 'brain.md', '--category', 'db', 'Always back up');
    expect(project.read('brain.md')).toBe('## Laws\n\n- Always back up\n\n## Scars\n\n- None\n');
  });
});

describe.each([
  ['add', ['--category', 'a', 'New']],
  ['promote', ['--category', 'a', 'New']],
  ['tidy', ['--write']],
])('%s refuses', (action, args) => {
  const TEXT = knowHow({ lessons: lessonsOf([200, 'a', 'Old']) });

  test('a file that it may not or cannot edit', async () => {
    const project = memoryProject({
      'secret-know-how.md': `${TEXT}\n${SECRET}\n`,
      'latin-know-how.md': Buffer.from([0xe9]),
      'locked-know-how.md': TEXT,
      'CLAUDE.md': TEXT,
    });
    fs.symlinkSync('CLAUDE.md', project.path(FILE));
    fs.chmodSync(project.path('locked-know-how.md'), 0o444);
    await expectRefusal(project, [action, FILE, ...args], /symbolic link/);
    await expectRefusal(project, [action, 'secret-know-how.md', ...args], /:15 holds a secret/);
    await expectRefusal(project, [action, 'latin-know-how.md', ...args], /UTF-8/);
    await expectRefusal(project, [action, 'locked-know-how.md', ...args], /read-only/);
    await expectRefusal(project, [action, 'CLAUDE.md', ...args], /not a know-how file/, 2);
    await expectRefusal(project, [action, 'CLAUDE.md', '--schema', 'know-how', ...args], /never edited/);
    await expectRefusal(project, [action, 'gone/x-know-how.md', ...args], /no file/, 2);
    await expectRefusal(project, [action, 'locked-know-how.md', '--format', 'xml', ...args], /--format/, 2);
  });

  test.runIf(action !== 'tidy')('a text that may not be recorded', async () => {
    const project = memoryProject({ [FILE]: TEXT });
    await expectRefusal(project, [action, FILE, '--category', 'a', `Use\n${SECRET}`], /secret/);
    await expectRefusal(project, [action, FILE, '--category', SECRET, 'New'], /secret/);
    await expectRefusal(project, [action, FILE, '--category', 'a', '[TODO: a rule]'], /no-placeholders/);
    await expectRefusal(project, [action, FILE, '--category', 'a', ' '], /empty/, 2);
    await expectRefusal(project, [action, FILE, 'New'], /--category is missing/, 2);
  });

  test.runIf(action !== 'add')('an archive that is a symbolic link', async () => {
    const project = memoryProject({ [FILE]: TEXT, 'other.md': '' });
    fs.symlinkSync('other.md', project.path(ARCHIVE));
    await expectRefusal(project, [action, FILE, ...args], /symbolic link/);
  });
});

describe('promote', () => {
  test('adds to the archive, and names the categories when given another', async () => {
    const lessons = lessonsOf([1, 'tone', 'One'], [1, 'links', 'Two'], [1, 'Tone', 'Three']);
    const project = memoryProject({ [FILE]: knowHow({ lessons }), [ARCHIVE]: 'Mine.\r\nToo.' });
    await expectRefusal(project, ['promote', FILE, '--category', 'tome', 'Be kind.'], /it has "tone" and "links"/);
    expect((await json(project, 'promote', FILE, '--category', 'tone', 'Be kind.')).archived).toEqual(['One', 'Three']);
    const [one, two, three] = lessons.split('\n');
    expect(project.read(FILE)).toBe(knowHow({ rules: '1. Name the line.\n2. Be kind.', lessons: two }));
    const heading = `## ${daysAgo(0)}: promoted to a core rule`;
    expect(project.read(ARCHIVE).split('\r\n')).toEqual([
      'Mine.',
      'Too.',
      '',
      heading,
      '',
      '> Be kind.',
      '',
      one,
      three,
      '',
    ]);
    expect((await json(project, 'promote', FILE, '--category', 'links', 'be kind')).ruleAdded).toBe(false);
    expect((await project.callCheck()).files.map((it) => [it.path, it.messages])).toEqual([[FILE, []]]);
  });
});

describe('tidy', () => {
  test('previews, keeps the newest of a repeat, and then has nothing to do', async () => {
    const rows = [
      [91, 'a', 'Old'],
      [90, 'b', 'Just in time'],
      [2, 'c', 'Twice'],
      [9, 'c', 'twice.'],
    ];
    const project = memoryProject({ [FILE]: knowHow({ lessons: lessonsOf(...rows) }) });
    const before = snapshot(project);
    const preview = await json(project, 'tidy', FILE);
    expect(preview.lessons).toEqual([
      { line: 9, reason: 'old', text: 'Old' },
      { line: 12, reason: 'repeated', text: 'twice.' },
    ]);
    expect(snapshot(project)).toEqual(before);
    expect(await json(project, 'tidy', FILE, '--write')).toEqual({ ...preview, written: true });
    expect(project.read(FILE)).toBe(knowHow({ lessons: lessonsOf(rows[1], rows[2]) }));
    expect((await memory(project, 'tidy', FILE, '--write')).stdout).toContain('Nothing to tidy');
  });

  test('moves finished tasks, and keeps every link working', async () => {
    const links = (up, b, c) =>
      `[s](${up}../spec.md#top "t") ![i](${up}a%20b.png) [b](${b}) [c](${c}) [w](https://example.com/x) [h](#goal)`;
    const files = (done, status) => ({
      [FILE]: knowHow({
        lessons: lessonsOf([1, 'a', `See \`docs/tasks/${done}a.md\``]),
        index: indexOf(
          ['A', `${status} (since May)`, `[a](docs/tasks/${done}a.md#goal)`],
          ['B', 'done', `\`docs/tasks/${done}导出 b.md\``],
          ['C', 'in-progress', 'docs/tasks/c.md'],
        ),
      }),
      [`docs/tasks/${done}a.md`]: task({
        status: 'done',
        progress: links(done && '../', '导出%20b.md', `${done && '../'}c.md`),
      }),
      [`docs/tasks/${done}导出 b.md`]: `\uFEFF${task({ status: '已完成' }).replaceAll('\n', '\r\n')}`,
      'docs/tasks/c.md': task({ progress: `After [a][].\n\n[a]: ${done}a.md` }),
      'docs/tasks/a b.png': '',
      'docs/spec.md': '',
      'SKILL.md': '[a](docs/tasks/a.md)',
    });
    const project = memoryProject(files('', '进行中'));
    fs.chmodSync(project.path('docs/tasks/a.md'), 0o600);
    expect(await json(project, 'tidy', FILE, '--write')).toMatchObject({
      updated: [FILE, 'docs/tasks/c.md'],
      stillLinking: ['SKILL.md'],
    });
    expect(snapshot(project)).toEqual(snapshot(memoryProject(files('done/', '已完成'))));
    expect(fs.statSync(project.path('docs/tasks/done/a.md')).mode & 0o777).toBe(0o600);
    expect((await project.callCheck()).messages).toEqual([]);
  });

  test('never overwrites a finished task of the same name', async () => {
    const [earlier, later] = [task({ status: 'done', progress: 'Earlier.' }), task({ status: 'done' })];
    const index = (name) =>
      indexOf(['Old', 'done', 'docs/tasks/done/a.md'], ['New', 'done', `[a](docs/tasks/${name})`]);
    const project = memoryProject({
      [FILE]: knowHow({ index: index('a.md') }),
      'docs/tasks/a.md': later,
      'docs/tasks/done/a.md': earlier,
    });
    await memory(project, 'tidy', FILE, '--write');
    expect(['a.md', 'a-2.md'].map((it) => project.read(`docs/tasks/done/${it}`))).toEqual([earlier, later]);
    expect(project.read(FILE)).toBe(knowHow({ index: index('done/a-2.md') }));
  });

  test('follows a task that was moved by hand, and leaves one that only the index calls finished', async () => {
    const index = (done) => indexOf(['A', 'done', `docs/tasks/${done}a.md`], ['B', 'done', 'docs/tasks/b.md']);
    const project = memoryProject({
      [FILE]: knowHow({ index: index('') }),
      'docs/tasks/done/a.md': task({ status: 'done' }),
      'docs/tasks/b.md': task(),
    });
    expect((await json(project, 'tidy', FILE, '--write')).tasks).toEqual([]);
    expect(project.read(FILE)).toBe(knowHow({ index: index('done/') }));
  });

  test('moves no task with a secret, and none through a symbolic link', async () => {
    const project = memoryProject({
      [FILE]: knowHow({ lessons: lessonsOf([200, 'a', 'Old']) }),
      'docs/tasks/a.md': task({ status: 'done', progress: SECRET }),
      'elsewhere/x': '',
    });
    await expectRefusal(project, ['tidy', FILE, '--write'], /a\.md:\d+ holds a secret/);
    project.write('docs/tasks/a.md', task({ status: 'done' }));
    fs.symlinkSync('../../elsewhere', project.path('docs/tasks/done'));
    await expectRefusal(project, ['tidy', FILE, '--write'], /done is a symbolic link/);
  });
});

describe('health', () => {
  const files = {
    [`skill/${FILE}`]: knowHow({
      lessons: lessonsOf([91, 'a', 'One'], [90, 'a', 'Two'], [1, 'a', 'Three'], [1, 'b', 'Three']),
      index: indexOf(['A', 'in-progress', 'docs/tasks/a.md'], ['B', 'blocked', 'docs/tasks/b.md']),
    }),
    'skill/docs/tasks/a.md': task({ updated: daysAgo(31) }),
    'skill/docs/tasks/b.md': task({ updated: daysAgo(30) }),
    'skill/docs/tasks/done/c.md': task({ status: 'done', updated: daysAgo(300) }),
  };
  const findings = async (project) =>
    (await json(project, 'health')).files[0].findings.map((it) => `${it.line} ${it.ruleId}`);

  test('reports what is due, and fails only under --strict', async () => {
    const project = memoryProject(files);
    expect(await findings(project)).toEqual([
      '9 old-lesson',
      '11 lesson-promotion',
      '12 lesson-upkeep',
      '18 idle-task',
      '19 task-index',
    ]);
    expect(await json(project, 'health', `skill/${FILE}`)).toMatchObject({
      healthy: false,
      files: [{ counts: { coreRules: 1, lessons: 4, openTasks: 2, finishedTasks: 1 }, limits: { maxLessons: 30 } }],
    });
    expect([(await memory(project, 'health')).status, (await memory(project, 'health', '--strict')).status]).toEqual([
      0, 1,
    ]);
  });

  test('goes by the config', async () => {
    const rules = { 'lesson-upkeep': ['warn', { maxAgeDays: 365 }], 'lesson-promotion': 'off', 'task-index': 'off' };
    const project = memoryProject({ ...files, '.handoff-lint.json': JSON.stringify({ rules }) });
    expect(await findings(project)).toEqual(['12 lesson-upkeep']);
  });

  test('passes a sound memory, and a project with none', async () => {
    expect((await memory(memoryProject({ [FILE]: knowHow() }), 'health', '--strict')).status).toBe(0);
    expect(await memory(memoryProject(), 'health', '--strict')).toMatchObject({
      status: 0,
      stdout: 'No know-how file was found.\n',
    });
  });

  test('never passes a broken file, or shows a secret', async () => {
    const project = memoryProject({ [FILE]: `## Lessons\n\n${lessonsOf([200, SECRET, `Use ${SECRET}`])}\n` });
    for (const format of ['text', 'json']) {
      const { status, output } = await memory(project, 'health', '--format', format);
      expect([status, output]).toEqual([1, expect.stringMatching(/required-sections[^]*no-secrets/)]);
      expect(output).not.toContain(SECRET.slice(4, 14));
    }
  });
});
