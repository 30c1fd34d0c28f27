import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { lint, parse } from '../../src/index.ts';
import { addLesson } from '../../src/workflow/memory/add.ts';
import { promote } from '../../src/workflow/memory/promote.ts';
import { tidy } from '../../src/workflow/memory/tidy.ts';
import { awkwardText, seeded } from '../support/arbitraries.js';
import { daysAgo, FILE, knowHow, memoryProject } from '../support/memory.js';

const [TODAY, RECENT, OLD] = [daysAgo(0), daysAgo(5), daysAgo(200)];
const HEAD = '| Date | Category | Lesson |\n| --- | --- | --- |';
const dataOf = (text) => parse(text, { path: FILE, git: false });
const errorsOf = (text) => lint(text, { path: FILE, git: false }).messages.filter((it) => it.severity === 'error');

async function after(before, command) {
  const project = memoryProject({ [FILE]: before });
  await command({ cwd: project.dir });
  return project.read(FILE);
}
const add = (before, text = 'Be brief', category = 'tone') =>
  after(before, (it) => addLesson(FILE, category, text, it));

/** What opens the list, how it spells its nth item, and what stands between two. */
const LAYOUTS = {
  table: [`${HEAD}\n`, (d, c, t) => `| ${d} | ${c} | ${t} |`],
  'table in another order': ['| Lesson | Date | Category |\n|-|-|-|\n', (d, c, t) => `| ${t} | ${d} | ${c} |`],
  'table with numbers and a spare column': [
    '| # | 日期 | 类别 | 经验 | 来源 |\n|-|-|-|-|-|\n',
    (d, c, t, n) => `| ${n} | ${d} | ${c} | ${t} |  |`,
  ],
  'table without borders': ['Date | Category | Lesson\n--- | --- | ---\n', (d, c, t) => `${d} | ${c} | ${t}`],
  bullets: ['', (d, c, t) => `- ${d} [${c}] ${t}`],
  'decorated bullets': ['', (d, c, t) => `* **${d}** 【${c}】${t}`],
  'loose bullets': ['', (d, c, t) => `- ${d} [${c}] ${t}`, '\n\n'],
  numbers: ['Newest last:\n', (d, c, t, n) => `${n}. ${d} [${c}] ${t}`],
  'nested fields': ['', (d, c, t) => `- ${t}\n  - Date: ${d}\n  - Category: ${c}`],
  'nested bold labels': ['', (d, c, t) => `- **日期**：${d}\n    - **类别**：${c}\n    - **经验**：${t}`],
  'inline labels': ['', (d, c, t) => `- 日付：${d}｜カテゴリ：${c}｜教訓：${t}`],
  subheadings: ['', (d, c, t) => `### ${t}\n\n- Date: ${d}\n- Category: ${c}`, '\n\n'],
  'dated subheadings': ['', (d, c, t) => `### ${d}\n- Category: ${c}\n- Lesson: ${t}`, '\n\n'],
  paragraphs: ['', (d, c, t) => `${d} [${c}] ${t}`, '\n\n'],
  quoted: ['', (d, c, t) => `> - ${d} [${c}] ${t}`],
};
const ITEMS = [
  [OLD, 'links', 'Link the page'],
  [RECENT, 'tone', 'No sarcasm'],
  [TODAY, 'tone', 'Be brief'],
];

function inLayout(name, picks) {
  const [opening, spell, gap = '\n'] = LAYOUTS[name];
  return knowHow({ lessons: opening + picks.map((index) => spell(...ITEMS[index], index + 1)).join(gap) });
}

describe.each(Object.keys(LAYOUTS))('%s', (name) => {
  test('add follows it', async () => {
    expect(await add(inLayout(name, [0, 1]))).toBe(inLayout(name, [0, 1, 2]));
  });

  test('add keeps a BOM and CRLF', async () => {
    const windows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    expect(await add(windows(inLayout(name, [0, 1])))).toBe(windows(inLayout(name, [0, 1, 2])));
  });

  test('tidy moves the lines of the old lesson, and no others', async () => {
    const project = memoryProject({ [FILE]: inLayout(name, [0, 1, 2]) });
    await tidy(FILE, { cwd: project.dir, write: true });
    // A list that starts at 2 cannot follow a paragraph directly.
    expect(project.read(FILE)).toBe(inLayout(name, [1, 2]).replace('last:\n', 'last:\n\n'));
    expect(project.read('demo-know-how-archive.md')).toContain(`\n${LAYOUTS[name][1](...ITEMS[0], 1)}\n`);
  });

  test('the last lessons can leave, and a new one come', async () => {
    const emptied = await after(inLayout(name, [1, 2]).replace(':\n', ':\n\n'), (it) =>
      promote(FILE, 'tone', 'Be kind.', it),
    );
    expect([dataOf(emptied).lessons, errorsOf(emptied)]).toEqual([[], []]);
    const refilled = await add(emptied);
    expect(dataOf(refilled).lessons).toEqual([{ date: TODAY, category: 'tone', lesson: 'Be brief' }]);
    expect(refilled.match(/None|无|なし/g)).toHaveLength(1);
  });

  test('any text stays the text of one lesson', async () => {
    const before = inLayout(name, [0, 1]);
    const property = fc.asyncProperty(awkwardText, awkwardText, async (lesson, category) => {
      const text = await add(before, lesson, category);
      const data = dataOf(before);
      expect(dataOf(text)).toEqual({ ...data, lessons: [...data.lessons, { date: TODAY, category, lesson }] });
      expect(text).not.toMatch(/^<!--/m);
    });
    await fc.assert(property, seeded(15));
  });
});

describe('the first lesson', () => {
  const ROW = `| ${TODAY} | tone | Be brief |`;

  test.each([
    ['None', `${HEAD}\n${ROW}`],
    ['（暂无）', `${HEAD}\n${ROW}`],
    ['* None', `* ${TODAY} [tone] Be brief`],
    [HEAD, `${HEAD}\n${ROW}`],
    [`${HEAD}\n| None | | |`, `${HEAD}\n${ROW}`],
    [`${HEAD}\n| - | - | - |`, `${HEAD}\n${ROW}`],
    [`${HEAD}\n\nNone`, `${HEAD}\n${ROW}`],
    ['<!-- one line each -->', `<!-- one line each -->\n\n${HEAD}\n${ROW}`],
    ['None (see the wiki)', `None (see the wiki)\n\n${HEAD}\n${ROW}`],
    ['None\n\n---', `${HEAD}\n${ROW}\n\n---`],
  ])('goes into %j', async (lessons, expected) => {
    expect(errorsOf(knowHow({ lessons }))).toEqual([]);
    expect(await add(knowHow({ lessons }))).toBe(knowHow({ lessons: expected }));
  });

  test.each([
    ['## 核心规则\n1. 写明行号。\n## 经验记录\n## 任务索引\n', '## 经验记录\n\n| 日期 | 类别 | 经验 |'],
    ['## コアルール\n1. 行を示す。\n## 教訓\nなし\n## タスク索引\n', '## 教訓\n\n| 日付 | カテゴリ | 教訓 |'],
  ])("is in the file's language (%#)", async (before, opening) => {
    expect(await add(before)).toContain(`${opening}\n| --- | --- | --- |\n${ROW}\n\n## `);
  });
});

describe('add', () => {
  const item = (day, category, text) => `- ${day} [${category}] ${text}`;
  const NEW = item(TODAY, 'tone', 'Be brief');

  test('goes on top where the newest stands first', async () => {
    const lessons = `${item(RECENT, 'a', 'x')}\n${item(OLD, 'b', 'y')}`;
    expect(await add(knowHow({ lessons }))).toBe(knowHow({ lessons: `${NEW}\n${lessons}` }));
  });

  test("goes under its category's subheading, which leaves with its last lesson", async () => {
    const [tone, links] = [`### Tone\n\n${item(RECENT, 'tone', 'x')}`, `### Links\n\n${item(RECENT, 'links', 'y')}`];
    const text = await add(knowHow({ lessons: `${tone}\n\n${links}` }));
    expect(text).toBe(knowHow({ lessons: `${tone}\n${NEW}\n\n${links}` }));
    const promoted = await after(text, (it) => promote(FILE, 'tone', 'Be kind.', it));
    expect(promoted).toBe(knowHow({ rules: '1. Name the line.\n2. Be kind.', lessons: links }));
  });

  test("copies none of the last lesson's own text", async () => {
    const lessons = `${item(RECENT, 'a', 'x')}\n  goes on\n  - Source: a review`;
    expect(await add(knowHow({ lessons }))).toBe(knowHow({ lessons: `${lessons}\n${NEW}` }));
  });

  test('leaves mixed line ends, odd spaces and a missing last line end alone', async () => {
    const before = `## Core rules\n1. Name\u00a0it.  \r\n## Task index\r## Lessons\n${item(RECENT, 'a', 'x')}`;
    expect(await add(before)).toBe(`${before}\n${NEW}`);
  });

  test.each(['bullets', 'paragraphs'])(
    'gives a label to a category that no bracket can hold, among %s',
    async (name) => {
      const category = 'long'.repeat(30);
      const { lessons } = dataOf(await add(inLayout(name, [1]), 'Be brief', category));
      expect(lessons.map((it) => it.category)).toEqual(['tone', category]);
    },
  );

  test('shows a comment as text', async () => {
    const text = await add(inLayout('bullets', [1]), 'Drop <!-- this --> but not `<!-- that -->`');
    expect(text).toContain('Drop &#x003C;!-- this --> but not `<!-- that -->`');
  });
});

describe('promote follows the layout of the rules', () => {
  test.each([
    ['- One.', '- One.\n- Be kind.'],
    ['9) Nine.\n   - In detail.', '9) Nine.\n   - In detail.\n10) Be kind.'],
    ['1. One.\n\n2. Two.', '1. One.\n\n2. Two.\n\n3. Be kind.'],
    ['One.', 'One.\n\nBe kind.'],
    ['### 1. One\n\nIn detail.', '### 1. One\n\nIn detail.\n\n### 2. Be kind.'],
    ['| # | Rule |\n|-|-|\n| 1 | One. |', '| # | Rule |\n|-|-|\n| 1 | One. |\n| 2 | Be kind. |'],
    ['None', '1. Be kind.'],
  ])('%j', async (rules, expected) => {
    const before = knowHow({ rules, lessons: `- ${RECENT} [tone] No sarcasm` });
    const text = await after(before, (it) => promote(FILE, 'tone', 'Be kind.', it));
    expect(text).toBe(knowHow({ rules: expected, lessons: '- None' }));
  });
});
