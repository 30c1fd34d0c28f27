import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { patchCall } from '../../src/hosts/agents/clients/calls.ts';
import { predictWrite } from '../../src/hosts/agents/predict.ts';

const cwd = path.resolve('/project');
const at = (file) => path.join(cwd, file);
const wrap = (body) => `*** Begin Patch\n${body}\n*** End Patch\n`;

const eventOf = (command) => patchCall(command, cwd);

const predict = (command, file, disk) =>
  predictWrite(eventOf(command).changes, at(file), (each) => disk[path.relative(cwd, each)]);
const update = (hunks, text) => predict(wrap(`*** Update File: a.md\n${hunks}`), 'a.md', { 'a.md': text });

test.each([
  ['a changed line', '@@\n a\n-b\n+x\n c', 'a\nb\nc\n', 'a\nx\nc\n'],
  ['no @@ before the first hunk', '-a\n+x', 'a\nb\n', 'x\nb\n'],
  ['additions before removals', '@@\n+x\n+y\n-a\n b', 'a\nb\n', 'x\ny\nb\n'],
  ['lines that start with a sign', '@@\n-+ a\n + b\n+- c', '+ a\n+ b\n', '+ b\n- c\n'],
  ['a bare addition, which is appended', '@@ a\n+x\n+y\n@@\n-b\n+z', 'a\nb\n', 'a\nz\nx\ny\n'],
  ['an empty file', '@@\n+x', '', 'x\n'],
  ['a blank context line without its space', '@@\n a\n\n-b', 'a\n\nb\n', 'a\n\n'],
  ['no final break', '@@\n-a\n+x', 'a\nb', 'x\nb'],
  ['CRLF and a BOM', '@@\n-a\n+x\n+y', '\uFEFFa\r\nb\r\n', '\uFEFFx\r\ny\r\nb\r\n'],
  ['context that looks like a header', '@@\n *** End Patch\n-a\n+$&', '*** End Patch\na\n', '*** End Patch\n$&\n'],
])('updates with %s', (_, hunks, before, text) => {
  expect(update(hunks, before)).toEqual({ kind: 'written', text });
});

test.each([
  ['old lines that are not there', '@@\n context\n-a\n+x', 'b\n'],
  ['old lines that stand twice, whatever the anchor', '@@ ## Two\n-a\n+x', '## One\na\n## Two\na\n'],
  ['old lines that stand twice, one at the end', '@@\n-a\n+x\n*** End of File\n', 'a\na\n'],
  ['old lines that fit only loosely', '@@\n-a\n+x', 'a\t\n'],
  ['a missing file', '@@\n-a\n+x', undefined],
])('gives the fragments for %s', (_, hunks, before) => {
  expect(update(hunks, before)).toEqual({ kind: 'unknown', inserted: expect.stringContaining('x\n'), removed: 'a' });
});

test('keeps the files of one patch apart', () => {
  const patch = wrap(
    '*** Add File: 新 file.md\n+one\n+\n*** Delete File: old.md\n*** Update File: a.md\n*** Move to: b.md\n@@\n-a\n+x\n' +
      `*** Update File: ${at('c.js')}\n@@\n-gone\n+y`,
  );
  const disk = { 'old.md': 'old\n', 'a.md': 'a\nb\n', 'b.md': 'overwritten\n', 'c.js': 'c\n' };
  const files = ['新 file.md', 'old.md', 'a.md', 'b.md', 'c.js'];
  expect(eventOf(patch).paths).toEqual(files.map(at));
  expect(files.map((file) => predict(patch, file, disk))).toEqual([
    { kind: 'written', text: 'one\n\n' },
    { kind: 'absent' },
    { kind: 'absent' },
    { kind: 'written', text: 'x\nb\n' },
    { kind: 'unknown', inserted: 'y\n', removed: 'gone' },
  ]);
});

test('follows one file through several steps', () => {
  const patch = wrap('*** Delete File: a.md\n*** Add File: ./a.md\n+a\n*** Update File: a.md\n@@\n a\n+b');
  expect(predict(patch, 'a.md', { 'a.md': 'old\n' })).toEqual({ kind: 'written', text: 'a\nb\n' });
});

test('reads no file but those that decide the result', () => {
  const { changes } = eventOf(wrap('*** Update File: big.js\n+x\n*** Update File: draft.md\n*** Move to: a.md'));
  const read = [];
  const outcome = predictWrite(changes, at('a.md'), (file) => read.push(file) && 'draft\n');
  expect(outcome).toEqual({ kind: 'written', text: 'draft\n' });
  expect(read).toEqual([at('draft.md')]);
});

test.each([
  ['in a here-document', (patch) => `<<'EOF'\n${patch}EOF\n`],
  ['with CRLF', (patch) => patch.replaceAll('\n', '\r\n')],
  ['with padded markers', (patch) => patch.replace(/^\*\*\* (Begin|Update).*/gm, ' $& ')],
])('reads a patch %s', (_, dress) => {
  const patch = dress(wrap('*** Update File: a.md\n@@\n-a\n+x'));
  expect(predict(patch, 'a.md', { 'a.md': 'a\n' })).toEqual({ kind: 'written', text: 'x\n' });
});

test('any full diff of two texts turns the one into the other', () => {
  const line = fc.tuple(fc.constantFrom(' ', '+', '-'), fc.constantFrom('', 'a', ' a', '+ b', '@@', '*** End Patch'));
  const property = fc.property(fc.array(line), (lines) => {
    const diff = [[' ', 'top'], ...lines];
    const without = (other) => diff.map(([sign, text]) => (sign === other ? '' : `${text}\n`)).join('');
    const hunk = diff.map((parts) => parts.join('')).join('\n');
    expect(update(`@@\n${hunk}`, without('+'))).toEqual({ kind: 'written', text: without('-') });
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
