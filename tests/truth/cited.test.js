import { describe, expect, test } from 'vitest';
import { lint } from '../../src/index.ts';
import { exampleProject } from '../support/examples.js';
import { TestProject } from '../support/project.js';

function found(project, text, ruleId, file = 'HANDOFF.md') {
  project.write(file, `# Handoff\n\n${text}\n`);
  const { messages } = lint(project.read(file), { cwd: project.dir, path: file });
  return messages.filter((it) => it.ruleId === ruleId).map(({ message }) => message);
}

describe('no-dead-paths', () => {
  const dead = (text, project = exampleProject(), file = undefined) => found(project, text, 'no-dead-paths', file);

  test.each([
    'The logic is in `src/gone.js:12`.',
    '## 2026-03-01\n\nSee `src/gone.js`.\n\n## 2026-03-04\n\nSee `src/gone.js`.',
    '## Files\n\nSee `src/gone.js`.\n\n## 2026-03-01\n\nBegun.\n\n## 2026-03-04\n\nIt runs.',
    'The missing flush is in `src/gone.js`.',
    'Added the new parser to `src/gone.js`.',
    'Read [the parser](src/gone.js#L3).',
    'Read [`src/upload.js`](src/gone.js).',
    '| File | Job |\n| - | - |\n| `src\\gone.js` | parses |',
    '## Next steps\n\n1. Fix the loop in `src/gone.js`.',
    '`src/gone.js` removes the last row.',
    '- `src/gone.js`: writes the report',
    '`src/gone.js` 没有调用 flush。',
    '已新增 `src/gone.js`。',
    '## Next steps\n\n1. Update `src/gone.js`.',
    '在 `src/gone.js` 找到缺失的 flush。',
    'Deliverables: a fix in `src/gone.js`.',
    '核心逻辑见 `src/gone.js`。',
    '删除了 `src/gone.js` 中的缓存。',
    '処理は `src/gone.js` にある。',
  ])('finds %j', (text) => {
    expect(dead(text)).toEqual(['There is no file "src/gone.js"']);
  });

  test.each([
    'We deleted `src/gone.js`.',
    'The parser was in `src/gone.js`.',
    'The parser in `src/gone.js` has been dropped.',
    '`src/gone.js` held the parser. Deleted since.',
    '## Removed files\n\n- `src/gone.js`',
    '~~`src/gone.js`~~',
    '- [ ] Tests in `test/gone.test.js`',
    'Create the parser in `src/gone.js`.',
    'Name it like `src/0NN-step.js`, `src/*.js` or `src/<name>.js`.',
    'See `docs/session-N-review.md`.',
    '## 2026-03-04\n\nIt runs.\n\n## 2026-03-01\n\n### Parser\n\nSee `src/gone.js`.',
    '## Next steps\n\n- Rest\n\n## Still to build\n\n- A parser (in `src/gone.js`)',
    'The shots are `src/01..09-home.png` and `src/1~4.png`.',
    'Review `src/billing/plan.js`, `src/billing/tax/rate.js` and `src/billing/cart.js`.',
    '## Open questions\n\n- Which file? (`src/gone.js`)',
    'The upstream fix is in `src/gone.js`.',
    '`lib/gone.js`, `/src/gone.js`, `../other/src/gone.js` and `src/upload.retry`.',
    '- `src/gone.js` → `src/upload.js`',
    '`src/gone.js` 生成的文件',
    'The missing file is `src/gone.js`.',
    'We need the lost parser `src/gone.js`.',
    '已删除 `src/gone.js`。',
    '待创建 `src/gone.js`。',
    '`src/gone.js` を削除した。',
    '`src/gone.js` の作成',
  ])('passes %j', (text) => {
    expect(dead(text)).toEqual([]);
  });

  test('ignored, suffix, note-relative and non-ASCII paths', () => {
    const files = { '.gitignore': '*.log\n', 'app/src/ui.js': '', 'src/a.js': '', 'docs/图/说明.md': '' };
    const text = '`src/run.log`, `src/ui.js`, `图/说明.md`, [a](%E5%9B%BE/说明.md), `图/无.md`';
    expect(dead(text, new TestProject(files), 'docs/HANDOFF.md')).toEqual(['There is no file "图/无.md"']);
  });

  test('an ignored folder at the top, with a namesake beside the note', () => {
    const project = new TestProject({ '.gitignore': 'data/raw/\n', 'docs/data/a.md': '' });
    const text = 'See `data/raw/orders.csv` and `data/b.md`.';
    expect(dead(text, project, 'docs/HANDOFF.md')).toEqual(['There is no file "data/b.md"']);
  });

  test('a folder that was deleted is not taken for a part of another project', () => {
    const files = ['src/billing/plan.js', 'src/billing/rate.js', 'src/billing/cart.js'];
    const project = new TestProject(Object.fromEntries([...files, 'src/a.js'].map((file) => [file, file])));
    project.commit();
    project.git('rm', '-rq', 'src/billing');
    project.commit();
    expect(dead(files.map((file) => `- See \`${file}\`.`).join('\n'), project)).toHaveLength(3);
  });

  test('under a template, neither a vague plan nor a missing folder excuses a file that is said to be there', () => {
    const { dir } = exampleProject();
    const files = '`src/a/x.js`, `src/a/y.js`, `src/a/z.js`';
    const count = (action) => {
      const text = `## Next actions\n\n- ${action} \`src/a/x.js\`.\n\n## Important files\n\n- Files: ${files}\n`;
      const { messages } = lint(text, { cwd: dir, path: 'CONTINUE.md', schema: 'continue' });
      return messages.filter(({ ruleId }) => ruleId === 'no-dead-paths').length;
    };
    expect([count('Add a case to'), count('Create')]).toEqual([3, 2]);
  });

  test('work to come does not excuse a file that has been moved', () => {
    const project = exampleProject();
    project.git('mv', 'src/upload.js', 'test/upload.js');
    project.commit();
    expect(dead('## Next steps\n\n- Add retries to `src/upload.js`.', project)).toHaveLength(1);
    expect(dead('## Next steps\n\n- Create `src/upload.js`.', project)).toEqual([]);
  });

  test("a guard's know-how file lies beside .claude, whatever the current folder", () => {
    const guard = '.claude/rules/memory-guard.md';
    const skill = new TestProject({ [guard]: 'Read a-know-how.md first.\n' }, { git: false });
    const check = () => new TestProject({}, { git: false }).check(skill.path(guard)).messages.map((it) => it.message);
    expect(check()).toEqual(['There is no file "a-know-how.md"']);
    skill.write('a-know-how.md', '');
    expect(check()).toEqual([]);
    skill.write(guard, '开始前先读a-know-how.md。\n');
    expect(check()).toEqual([]);
  });
});

describe('no-dead-commands', () => {
  const files = {
    'package.json': JSON.stringify({ scripts: { build: 'tsc' }, devDependencies: { typescript: '5' } }),
    'web/package.json': JSON.stringify({ name: '@app/web', scripts: { dev: 'vite' } }),
    Makefile: 'include more.mk\nall check: a\n\techo\nimage-%:\n\techo\n',
    'more.mk': 'deploy:\n\techo\n',
  };
  const dead = (text) => found(new TestProject(files), text, 'no-dead-commands');

  test.each([
    ['Run `npm test`.', 'package.json has no script "test"'],
    ['The lost row reproduces: `npm test` fails.', 'package.json has no script "test"'],
    ['Start: `npm test` (writes output to dist)', 'package.json has no script "test"'],
    ['运行 `pnpm e2e`。', 'package.json has no script "e2e"'],
    ['`CI=1 yarn run e2e` を実行。', 'package.json has no script "e2e"'],
    ['```sh\n$ cd web\n$ npm run build\n```', 'web/package.json has no script "build"'],
    ['`pnpm --filter @app/web build`', 'web/package.json has no script "build"'],
    ['`make -j4 all e2e`', 'Makefile has no target "e2e"'],
    ['## Next steps\n\n- Add a case.\n  - Check: `npm run e2e` passes.', 'package.json has no script "e2e"'],
  ])('finds %j', (text, message) => {
    expect(dead(text)).toEqual([message]);
  });

  test.each([
    '`npm run build`, `npm run dev`, `npm ci`, `pnpm tsc`, `yarn add x` and `npm run e2e --if-present`',
    '`make deploy image-web V=1`, `npm run <name>` and `cd ../other && make e2e`',
    '```js\n// npm run e2e\n```',
    'We removed `npm run e2e`.',
    '`npm run e2e`（待实现）',
    '## Next steps\n\n- Add `npm run e2e`.',
    '## Next steps\n\n- Add a browser script.\n  - Check: `npm run e2e` passes.',
    'Put `"e2e": "playwright test"` in place, then `npm run e2e`.',
  ])('passes %j', (text) => {
    expect(dead(text)).toEqual([]);
  });
});

describe('no-future-dates', () => {
  const inHours = (hours) => new Date(Date.now() + hours * 3_600_000).toISOString();

  test.each([
    [`Updated: ${inHours(23)}`, 0],
    [`Updated: ${inHours(25)}`, 1],
    ['**最后更新**：2126年1月2日', 1],
    ['## セッション情報\n\n- 日時: 2126/01/02 10:00', 1],
    ['## Status\n\nFine.\n\n## Launch\n\n- Date: 2126-01-02', 0],
  ])('%j', (text, count) => {
    expect(found(new TestProject({}, { git: false }), text, 'no-future-dates')).toHaveLength(count);
  });
});
