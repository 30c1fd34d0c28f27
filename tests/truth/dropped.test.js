import { expect, test } from 'vitest';
import { lint } from '../../src/index.ts';
import { exampleProject, readExample } from '../support/examples.js';
import { TestProject } from '../support/project.js';

function findings(before, after, schema = 'freeform') {
  const { dir } = new TestProject({ 'before.md': before }, { git: false });
  const { messages } = lint(after, { schema, cwd: dir, baseline: 'before.md', git: false });
  return messages.filter(({ ruleId }) => ruleId === 'keep-failed-approaches').map(({ message }) => message);
}

function note(approaches, { title = 'Handoff', top = '', next = 'Ship it.' } = {}) {
  const list = approaches.map((it) => `- ${it}`).join('\n') || 'None';
  return `# ${title}\n\n${top}\n\n## Failed approaches\n\n${list}\n\n## Next steps\n\n- ${next}\n`;
}

const BUFFER = 'Buffering the whole file before writing: it ran out of memory at 2 GB.';
const ZH = '先把整个文件读进内存（2 GB 时内存耗尽）';
const JA = 'ファイル全体をメモリに載せてから書く：2 GB でメモリが尽きた';

test.each([
  [[BUFFER], ['Buffering the entire file and then writing it']],
  [[BUFFER], ['Loading everything into RAM first (OOM at 2 GB)']],
  [[BUFFER], [`~~${BUFFER}~~ Fine on the new machine.`]],
  [[BUFFER], ['Holding all rows in memory until the end']],
  [[BUFFER], [ZH]],
  [[`~~${BUFFER}~~`], []],
  [['Raising the timeout', 'Raising the pool size'], ['Raising the timeout or the pool size']],
  [
    ['Raising the timeout', 'Polling'],
    ['**Polling**', 'raising the timeout'],
  ],
  [['Polling: slow', 'Polling: costly'], ['Polling: slow']],
  [[ZH], ['一次性加载全部文件到内存，会 OOM']],
  [[JA], ['全件をメモリに読み込む方法はメモリ不足になる']],
])('%j is kept by %j', (before, after) => {
  expect(findings(note(before), note(after))).toEqual([]);
});

test.each([
  [[BUFFER], [], 'Buffering'],
  [[BUFFER], ['Appending an empty row: it shows as a blank record.'], 'Buffering'],
  [
    ['Raising the timeout: no effect', 'Raising the pool size: no effect'],
    ['Raising the pool size: no effect'],
    'timeout',
  ],
  [[ZH, '末尾追加空行'], ['末尾追加空行'], '读进内存'],
  [[ZH], ['末尾追加空行（表格里多一条空记录）'], '读进内存'],
  [[JA], ['空行を足す：空のレコードに見える'], 'メモリ'],
])('%j loses one in %j', (before, after, word) => {
  expect(findings(note(before), note(after))).toEqual([expect.stringContaining(word)]);
});

test('an approach may move within the file, but not into the next steps or a comment', () => {
  const before = note([BUFFER]);
  expect(
    findings(before, note([], { top: 'We stream, as buffering the whole file before writing was too big.' })),
  ).toEqual([]);
  expect(findings(before, before.replace('Failed approaches', 'Scars'))).toEqual([]);
  expect(findings(before, note([], { next: 'Buffer the whole file before writing.' }))).toHaveLength(1);
  expect(findings(before, note([], { top: `<!-- ${BUFFER} -->` }))).toHaveLength(1);
});

test.each([
  [
    { top: '## Goal\n\nStop the CSV export from dropping its final row.' },
    { top: '## Goal\n\nFix the lost last row of the CSV export.' },
    1,
  ],
  [
    { top: '## Goal\n\nStop the CSV export from dropping its final row.' },
    { top: '## Goal\n\nAdd a date filter to the export page.' },
    0,
  ],
  [{ top: '## 目标\n\n修复导出丢失最后一行' }, { top: '## 目标\n\n修复导入时日期错位' }, 0],
  [{ top: '## 目标\n\n修复 CSV 导出丢行的问题' }, { top: '## 目标\n\n修复 CSV 导入日期错位的问题' }, 0],
  [
    { top: '## Goal\n\nStop the CSV export from dropping its final row.' },
    { top: '## Goal\n\nAdd a progress bar to the CSV export.' },
    0,
  ],
  [{ top: 'Branch: fix/export' }, { top: 'Branch: feat/login' }, 0],
  [{ title: 'Handoff 2026-11-02' }, { title: 'Handoff 2026-11-03' }, 1],
  [{ title: 'Handoff: export' }, { title: 'Handoff: login' }, 0],
])('from %j to %j gives %i', (before, after, count) => {
  expect(findings(note([BUFFER], before), note([], after))).toHaveLength(count);
});

test.each([
  [[['上传中断后无法续传', '断点恢复']], 1],
  [[['#212', 'https://example.test/acme/app/issues/212']], 1],
  [[['#212', '#213']], 0],
  [
    [
      ['#212', '无'],
      ['上传中断后无法续传', '无'],
    ],
    0,
  ],
])('the issue decides in a HANDOFF.md: %j gives %i', (edits, count) => {
  const before = readExample('handoff-bridge/HANDOFF.md');
  const after = edits.reduce((text, edit) => text.replace(...edit), before.replace(/- 已排除.*\n/, ''));
  expect(findings(before, after, 'handoff')).toHaveLength(count);
});

test("a task's rejected alternative counts", () => {
  const before = readExample('skill-memory/docs/tasks/release-3.md');
  expect(findings(before, before.replace(/Rejected: .*/, 'Rejected: None'), 'task')).toEqual([
    expect.stringContaining('commit order'),
  ]);
});

test('a required section that is gone is left to its own rule, but None is not', () => {
  const before = readExample('save-progress/CONTINUE.md');
  const section = /## Failed approaches[^#]*/;
  expect(findings(before, before.replace(section, ''), 'continue')).toEqual([]);
  expect(findings(before, before.replace(section, '## Failed approaches\n\nNone\n\n'), 'continue')).toHaveLength(2);
});

test('a secret in the lost approach is not quoted', () => {
  const token = ['ghp', 'Zx81kQm2Lw9Vb4Nc7Rt5Yh3Jd6Fg0Ps1Ae8U'].join('_');
  expect(findings(note([`Logging in with ${token}`]), note([]))).toEqual([expect.stringContaining('with [redacted]')]);
});

test('thousands of lost approaches give ten findings', () => {
  const found = findings(note(Array.from({ length: 5000 }, (_, index) => `Raising limit ${index}`)), note([]));
  expect(found).toHaveLength(10);
  expect(found.at(-1)).toContain('4990 more');
}, 30_000);

test('a missing section is one finding, whatever it ruled out', () => {
  const project = exampleProject('handoff-bridge');
  project.commit();
  project.write('HANDOFF.md', project.read('HANDOFF.md').replace(/## next_steps[^]*?(?=^## )/m, ''));
  expect(project.check('HANDOFF.md').messages.map(({ ruleId }) => ruleId)).toEqual(['required-sections']);
});
