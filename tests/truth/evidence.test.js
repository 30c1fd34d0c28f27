import { expect, test } from 'vitest';
import { lint } from '../../src/index.ts';

function findings(progress, verification = '- Passed: `cargo fmt`') {
  const text = `## Progress\n\n${progress}\n\n## Verification\n\n${verification}\n`;
  const { messages } = lint(text, { schema: 'continue', git: false });
  return messages.filter(({ ruleId }) => ruleId === 'verified-needs-evidence').map(({ message }) => message);
}

test.each([
  'Everything works now.',
  'Tested and working.',
  'Fixed the flush in `src/export.js`.',
  '`flush()` is correct now, which closes #57.',
  'The v2 importer is done <!-- `npm test` -->',
  'It should pass now.',
  '功能都正常了。',
  '已测试，没问题',
  '导出已验证通过',
  'すべて正常に動く。',
  'ログイン機能は動作確認済み',
])('"%s" is a bare claim', (claim) => {
  expect(findings(`- Verified: ${claim}`)).toEqual([expect.stringContaining('names no command or result')]);
});

test.each([
  'None',
  'The flush works: `npm test`.',
  'The flush works, says pytest.',
  '`./scripts/smoke.sh` is happy.',
  'Covered by `test/export.test.js`.',
  'All tests pass.',
  'An export of 10,000 rows reads back whole.',
  'The endpoint returns the header row.',
  'Opened the file in Excel and the last row is there.',
  'The build is fine: [run](https://ci.example.test/runs/abc)',
  '导出 １００００ 行后读回完整',
  '单元测试全部通过',
  '在浏览器里手动点过一遍',
  '実機で最後の行が表示される',
  '終了コードはゼロ',
])('"%s" has its evidence', (claim) => {
  expect(findings(`- Verified: ${claim}`)).toEqual([]);
});

test.each([
  '### Verified (by `npm test`)\n\n- The flush\n- The header',
  '### Verified\n\nAll with `npm test`:\n\n- The flush\n- The header',
  '- Verified: with `npm test`\n  - The flush\n  - The header',
  '### Verified\n\n- The flush\n  - Evidence: `npm test`',
  '### Verified\n\n- The flush\n\n  ```sh\n  just smoke\n  ```',
  '### Verified\n\n| What | How |\n| - | - |\n| The flush | `npm test` |',
])('evidence may stand around the claim: %j', (progress) => {
  expect(findings(progress)).toEqual([]);
});

test("one item's evidence does not cover the next, but an entry under Passed covers its subject", () => {
  const progress = '### Verified\n\n- The flush: `npm test`\n- Quoting of commas';
  expect(findings(progress)).toEqual([expect.stringContaining('Quoting of commas')]);
  expect(findings(progress, '- Passed: `npm run e2e`, for quoting commas')).toEqual([]);
});

test.each([
  ['It compiles: `npm run build`.', '- Not run: `npm run build`', 'not run'],
  ['`npm run build` passes.', '- Not run: Build (`npm run build`)', 'not run'],
  ['`npm run build` passes.', '- Failed: `npm run build` with a type error', 'failed'],
  ['npm run build succeeds.', '- Not run: npm run build', 'not run'],
  ['`npm run build` gives no errors.', '- Not run: `npm run lint`, `npm run build` (too slow)', 'not run'],
  ['`npm run test` passes.', '- Failed: `npm  test`, 2 of 12', 'failed'],
  ['`npm test` exits 0 with no errors.', '- Failed: `npm test` fails on the large case', 'failed'],
  ['`npm run build` 通过。', '- 未运行：`npm run build`，因为太慢', 'not run'],
  ['`npm test` が通る。', '- 失敗：`npm test`（2 件）', 'failed'],
])('"%s" is contradicted by "%s"', (claim, verification, listedAs) => {
  expect(findings(`- Verified: ${claim}`, verification)).toEqual([expect.stringContaining(`lists as ${listedAs}`)]);
});

test.each([
  ['The fault reproduces: `npm test` fails.', '- Failed: `npm test`'],
  ['修复前 `npm test` 失败，可以复现。', '- 失败：`npm test`'],
  ['`npm test` passes, except for the large case.', '- Failed: `npm test`, 1 of 12'],
  ['`npm test -- flush` passes.', '- Failed: `npm test`'],
  ['npm test -- flush passes.', '- Failed: `npm test`'],
  ['`npm test` passes.', '- Not run: `npm test -- --coverage`'],
  ['`npm test` passes.', '- Not run: `npm test` on Windows'],
  ['`npm test` passes.', '- Not run: On Windows, `npm test`'],
  ['`npm test` passes.', '- Failed: `npm test` with Node 18'],
  ['`npm test` 通过。', '- 未运行：`npm test`（在 Windows 上）'],
  ['`npm test` が通る。', '- 未実行：`npm test`（Windows 環境）'],
  ['`npm test` passes.', '- Passed: `npm test`\n- Failed: `npm test`, the first time'],
  ['`npm test` passes.', '- Not run: `npm run e2e`, since `npm test` covers it'],
  ['`npm test` passes; `npm run build` was not run.', '- Not run: `npm run build`'],
  ['`src/export.js` writes 3 rows.', '- Failed: `src/export.js` has a lint error'],
])('"%s" agrees with "%s"', (claim, verification) => {
  expect(findings(`- Verified: ${claim}`, verification)).toEqual([]);
});

test('the word "test" under Passed is no subject', () => {
  expect(findings('- Verified: Tested and working.', '- Passed: `npm test`')).toHaveLength(1);
});
