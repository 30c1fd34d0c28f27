import path from 'node:path';
import { buildSync } from 'esbuild';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseFields } from '../../src/base/fields.ts';
import { clients, isClientName } from '../../src/hosts/agents/clients/index.ts';
import { readEvent } from '../../src/hosts/agents/events.ts';
import { predictWrite } from '../../src/hosts/agents/predict.ts';
import { replyByStatus, replyInJson } from '../../src/hosts/agents/replies.ts';
import { packageRoot } from '../support/project.js';

const cwd = path.resolve('/my project');
const file = path.join(cwd, 'CONTINUE.md');
const read = (client, name, fields) => readEvent(clients[client], { hook_event_name: name, cwd, ...fields });
const SENDERS = { write_file: 'gemini', replace: 'gemini', apply_patch: 'codex', Write: 'claude' };
const call = (tool_name, tool_input) => ({ tool_name, tool_input });

describe('readEvent', () => {
  const patch = '*** Begin Patch\n*** Add File: CONTINUE.md\n+a\n*** End Patch';
  const usual = ['PreToolUse', 'PostToolUse', 'Stop', 'SessionStart'];

  test.each([
    ['claude', usual, call('Write', { file_path: file, content: 'a' })],
    ['codebuddy', usual, call('Edit', { file_path: file, old_string: 'a', new_string: 'b' })],
    ['codex', usual, call('apply_patch', { command: patch })],
    [
      'gemini',
      ['BeforeTool', 'AfterTool', 'AfterAgent', 'SessionStart'],
      call('write_file', { file_path: 'CONTINUE.md', content: '' }),
    ],
  ])('reads the four events of %s', (client, [before, after, stop, start], write) => {
    expect(write.tool_name).toMatch(new RegExp(clients[client].hooks.find(({ event }) => event === before).matcher));
    expect(read(client, before, write)).toMatchObject({ kind: 'before-write', cwd, paths: [file] });
    expect(read(client, after, write)).toMatchObject({ kind: 'after-write', name: after, cwd, paths: [file] });
    expect(read(client, stop)).toMatchObject({ kind: 'stop', name: stop, cwd, alreadyBlocked: false });
    expect(read(client, stop, { stop_hook_active: true }).alreadyBlocked).toBe(true);
    expect(read(client, start, { source: 'clear' })).toMatchObject({
      kind: 'start',
      name: start,
      cwd,
      source: 'clear',
    });
  });

  test('needs only the path after a write', () => {
    expect(read('claude', 'PostToolUse', call('Write', { file_path: 'src/../CONTINUE.md' })).paths).toEqual([file]);
  });

  test('takes a BOM, and the current folder when the event names none', () => {
    expect(readEvent(clients.claude, parseFields('\uFEFF{"hook_event_name": "Stop"}\r\n')).cwd).toBe(process.cwd());
  });

  test.each(['', '{oops', 'null', '[]', '7', '{}', '{"hook_event_name": "BeforeTool"}'])('passes over %j', (input) => {
    expect(readEvent(clients.claude, parseFields(input))).toBeUndefined();
  });

  test.each([
    call('Write', null),
    call('Write', { file_path: 7, content: 'a' }),
    call('Write', { file_path: file }),
    call('Edit', { file_path: file, edits: [null, { old_string: 1 }] }),
  ])('passes over the call %j', (fields) => {
    expect(read('claude', 'PreToolUse', fields)).toBeUndefined();
  });

  test.each(['Read', 'mcp__notes__Write'])('knows that %s writes no file', (tool) => {
    expect(read('claude', 'PreToolUse', call(tool, { file_path: file, content: 'a' })).kind).toBe('other');
  });

  test('passes over a patch that names no file', () => {
    expect(read('codex', 'PreToolUse', call('apply_patch', { command: 'ls' }))).toBeUndefined();
  });

  test('survives any value in any field', () => {
    const value = fc.oneof(fc.jsonValue(), fc.string());
    const keys = ['file_path', 'content', 'old_string', 'new_string', 'edits', 'command', 'expected_replacements'];
    const input = fc.record(Object.fromEntries(keys.map((key) => [key, value])), { requiredKeys: [] });
    const fields = fc.record({
      cwd: value,
      tool_name: fc.constantFrom('Write', 'replace', 'apply_patch'),
      tool_input: input,
    });
    const property = fc.property(fields, (given) => {
      const event = read(SENDERS[given.tool_name], given.tool_name === 'replace' ? 'BeforeTool' : 'PreToolUse', given);
      for (const each of event?.paths ?? []) {
        expect(path.isAbsolute(each)).toBe(true);
        expect(['written', 'unknown']).toContain(predictWrite(event.changes, each, () => 'a\n').kind);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test('knows its clients, and no inherited name', () => {
    expect(['gemini', 'toString', 'git'].map(isClientName)).toEqual([true, false, false]);
  });

  test('is part of a small bundle that holds nothing of the linter', () => {
    const entryPoints = ['src/hosts/agents/hook.ts'];
    const options = {
      entryPoints,
      absWorkingDir: packageRoot,
      bundle: true,
      platform: 'node',
      external: ['*/generated/file-names.js'],
      write: false,
      metafile: true,
    };
    const inputs = Object.keys(buildSync(options).metafile.inputs);
    expect(inputs).toContain('src/shell/checks.ts');
    expect(
      inputs.filter((input) => /^(?:node_modules|rules|src\/(?:engine|read|schema|secrets|language))\//.test(input)),
    ).toEqual([]);
  });
});

describe('predictWrite', () => {
  function predict(tool, input, disk) {
    const { changes } = clients[SENDERS[tool] ?? 'claude'].readCall(call(tool, { file_path: file, ...input }), cwd);
    return predictWrite(changes, file, () => disk);
  }
  const edit = (old_string, new_string, options) => ({ old_string, new_string, ...options });

  test.each([
    ['a whole file', 'Write', { content: 'b\n' }, 'a\r\n', 'b\n'],
    ['an emptied file', 'Write', { content: '' }, 'a', ''],
    ['write_file over CRLF', 'write_file', { content: 'b\nc\r\n' }, 'a\r\n', 'b\r\nc\r\n'],
    ['one match', 'Edit', edit('b', 'x'), 'a b c', 'a x c'],
    ['replace_all', 'Edit', edit('a', 'x', { replace_all: true }), 'a b a', 'x b x'],
    ['allow_multiple', 'replace', edit('a', 'x', { allow_multiple: true }), 'a b a', 'x b x'],
    ['expected_replacements', 'replace', edit('a', 'x', { expected_replacements: 2 }), 'a b a', 'x b x'],
    ['dollar signs', 'Edit', edit('b', "$& $` $' $$ $1"), 'a b c', "a $& $` $' $$ $1 c"],
    ['LF strings on a CRLF file', 'Edit', edit('a\nb', 'x\ny\nz'), 'a\r\nb\r\nc\r\n', 'x\r\ny\r\nz\r\nc\r\n'],
    ['CRLF strings on an LF file', 'Edit', edit('a\r\nb', 'x\r\ny'), 'a\nb\n', 'x\ny\n'],
    ['a BOM', 'Edit', edit('a', 'x'), '\uFEFFa\n', '\uFEFFx\n'],
    ['a new file', 'replace', edit('', 'x'), undefined, 'x'],
    ['edits in turn', 'MultiEdit', { edits: [edit('a', 'b'), edit('b', 'c', { replace_all: true })] }, 'a b', 'c c'],
  ])('%s', (_, tool, input, disk, text) => {
    expect(predict(tool, input, disk)).toEqual({ kind: 'written', text });
  });

  test.each([
    ['no match', edit('a', 'x'), 'b'],
    ['two matches', edit('a', 'x'), 'a a'],
    ['another count', edit('a', 'x', { expected_replacements: 3 }), 'a a'],
    ['no file', edit('a', 'x'), undefined],
    ['creating a file that has text', edit('', 'x'), 'a'],
  ])('gives the fragments for %s', (_, input, disk) => {
    expect(predict('replace', input, disk)).toEqual({ kind: 'unknown', inserted: 'x', removed: input.old_string });
  });

  test('gives the fragments of every edit when one does not fit', () => {
    const edits = [edit('a', 'x'), edit('gone', 'y'), edit('b', 'z')];
    expect(predict('Edit', { edits }, 'a b')).toEqual({ kind: 'unknown', inserted: 'x\ny\nz', removed: 'a\ngone\nb' });
  });
});

describe('replies', () => {
  const start = read('codex', 'SessionStart');
  const addContext = (event, context) => replyInJson({ context }, clients.codex, event);
  const block = (refusal) => replyByStatus({ refusal });
  const contextOf = (text) => JSON.parse(addContext(start, text).stdout).hookSpecificOutput.additionalContext;

  test('a block is exit 2 with plain text on standard error', () => {
    expect(block('{}')).toEqual({ exitCode: 2, stdout: '', stderr: 'handoff-lint: {}\n' });
  });

  test('context has the two known fields and no decision', () => {
    const { exitCode, stdout } = addContext(start, '"a"\nb');
    expect(exitCode).toBe(0);
    expect(JSON.parse(stdout)).toEqual({
      hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: '"a"\nb' },
    });
  });

  test('blank context is silence', () => {
    expect(addContext(start, ' \n')).toEqual({ exitCode: 0, stdout: '', stderr: '' });
  });

  test.each(['a finding\n', '交接', '😀'])('long text of %j is cut whole, and says so', (unit) => {
    for (const text of [contextOf(unit.repeat(9000)), block(unit.repeat(9000)).stderr]) {
      expect(Buffer.byteLength(text)).toBeLessThan(10_000);
      expect(Buffer.byteLength(text)).toBeGreaterThan(8000);
      expect(text.isWellFormed()).toBe(true);
      expect(text).toContain('cut short');
    }
  });

  test('the cut falls between lines', () => {
    expect(contextOf('a finding\n'.repeat(9000))).toContain('\na finding\n…');
  });
});
