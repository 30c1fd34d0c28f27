import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { exampleProject, readExample } from '../support/examples.js';
import { bin, TestProject } from '../support/project.js';

const NOTE = readExample('freeform/HANDOFF.md');
const summary = ({ files }) => files.map(({ path, messages }) => [path, ...messages.map(({ ruleId }) => ruleId)]);

test.each([
  ['empty', '', 'no-empty-sections', /empty/],
  ['binary', Buffer.from([0x89, 0x50, 0, 0xff]), 'unreadable', /not UTF-8/],
  ['UTF-16', Buffer.from('# Handoff', 'utf16le'), 'unreadable', /not UTF-8/],
  ['GBK', Buffer.from([0xbd, 0xbb, 0xbd, 0xd3]), 'unreadable', /not UTF-8/],
  ['over 1 MiB', 'x'.repeat(2 ** 20 + 1), 'unreadable', /1 MiB/],
  ['nested too deeply', `${'> '.repeat(65)}x`, 'unreadable', /64 levels/],
  ['all tiny items', '- a\n'.repeat(60_001), 'unreadable', /limit of 60000 paragraphs/],
  ['all tiny cells', `|a|b|\n|-|-|\n${'|a|b|\n'.repeat(30_000)}`, 'unreadable', /table cells/],
  ['all tiny lines', 'a\n'.repeat(150_000), 'unreadable', /limit of 150000 blocks, lines and inline marks/],
  ['all hard breaks', 'a  \na\\\n'.repeat(38_000), 'unreadable', /limit of 150000/],
  ['all emphasis', '*a* '.repeat(75_000), 'unreadable', /limit of 150000/],
  ['all tiny items with links', '- www.a.b a@b.c\n'.repeat(38_000), 'unreadable', /limit of 150000/],
  ['with long front matter', `---\na: ${'x'.repeat(17_000)}\n---\n`, 'unreadable', /16 KiB/],
  ['with broken front matter', `---\na: [\n---\n${NOTE}`, 'unreadable', /front matter/],
])('a file that is %s gets one finding, and stops no other', (_, content, ruleId, cause) => {
  const project = new TestProject({ 'a/HANDOFF.md': content, 'b/HANDOFF.md': NOTE });
  const result = project.check('--no-git');
  expect(summary(result)).toEqual([['a/HANDOFF.md', ruleId], ['b/HANDOFF.md']]);
  expect(result).toMatchObject({ status: 1, messages: [{ message: expect.stringMatching(cause) }] });
});

test('typed bullets count as blocks', () => {
  const { messages } = new TestProject({ 'HANDOFF.md': '・a\n'.repeat(60_001) }, { git: false }).check();
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(['unreadable']);
});

test('the lines of a code block count toward no limit but the size', () => {
  const project = new TestProject({ 'HANDOFF.md': `${NOTE}\n\`\`\`\n${'- *a* | b\n'.repeat(80_000)}\`\`\`\n` });
  expect(project.check('--no-git').messages).toEqual([]);
});

test('a flood of findings is cut, and a flood of lint comments silences nothing', () => {
  const silenced = (count) => NOTE + '\n<!--lint ignore-->\n\n[TODO: more]\n'.repeat(count);
  const project = new TestProject({ 'a/HANDOFF.md': silenced(1000), 'b/HANDOFF.md': silenced(1001) });
  const [few, many] = project
    .check('--no-git')
    .files.map(({ messages }) => messages.filter(({ ruleId }) => ruleId === 'no-placeholders'));
  expect([few.length, many.length]).toEqual([0, 500]);
  expect(many.at(-1).hint).toContain('500 findings in a file at most');
});

test('a search passes over link loops and folders, and does not wait on a pipe', () => {
  const project = new TestProject({ 'my 项目/引き継ぎ.md': NOTE, 'HANDOFF.md/x': '', 'node_modules/a/HANDOFF.md': '' });
  fs.symlinkSync('..', project.path('my 项目/loop'));
  fs.symlinkSync('HANDOVER.md', project.path('HANDOVER.md'));
  execFileSync('mkfifo', [project.path('CONTINUE.md')]);
  expect(summary(project.check('--no-git'))).toEqual([
    ['CONTINUE.md', 'unreadable'],
    ['HANDOVER.md', 'file-location'],
    ['my 项目/引き継ぎ.md'],
  ]);
});

test('a Windows path in a note is checked like any other', () => {
  const project = exampleProject();
  project.write(
    'HANDOFF.md',
    '## Next steps\r\n\r\n- Cap the backoff.\r\n\r\n## Files\r\n\r\n- `src\\upload.js`\r\n- `src\\gone.js`\r\n- `C:\\work\\app\\src\\x.js`\r\n',
  );
  expect(project.check().messages.map(({ ruleId, line }) => [ruleId, line])).toEqual([['no-dead-paths', 8]]);
});

test('endless standard input is refused', () => {
  const zeros = fs.openSync('/dev/zero', 'r');
  const { status, stdout } = new TestProject().run(['-'], { stdio: [zeros, 'pipe', 'pipe'] });
  fs.closeSync(zeros);
  expect([status, stdout]).toEqual([1, expect.stringContaining('1 MiB')]);
});

test('a closed output pipe is no error', async () => {
  const project = new TestProject({ 'HANDOFF.md': NOTE + '\n[TODO: one more]\n'.repeat(500) });
  const child = spawn(process.execPath, [bin, '--format', 'json'], { cwd: project.dir });
  child.stdout.destroy();
  const errors = child.stderr.toArray();
  expect([await once(child, 'exit'), await errors]).toEqual([[1, null], []]);
});
