// The tool calls that several clients share.
import path from 'node:path';
import { asFields, asString, type Fields } from '../../../base/fields.ts';
import { asOnDisk, nativePath } from '../../../project/files.ts';
import type { Ending, ToolCall } from './client.ts';

type WriteCall = Extract<ToolCall, { kind: 'write' }>;

/** A tool that takes `file_path` with either `content`, or `old_string` and `new_string`, or a list of such `edits`. */
export function fileCall(input: Fields, cwd: string, keepsLineEnds = false): WriteCall {
  const given = asString(input.file_path);
  if (!given) return { kind: 'write', paths: [], changes: [] };
  const file = asOnDisk(path.resolve(cwd, nativePath(given)));
  const text = asString(input.content);
  const edits: unknown[] = Array.isArray(input.edits) ? input.edits : [input];
  const changes: FileChange[] =
    text === undefined
      ? edits.flatMap((edit) => readReplacement(asFields(edit), file))
      : [{ type: 'write', path: file, text, keepsLineEnds }];
  return { kind: 'write', paths: [file], changes };
}

export function patchCall(patch: unknown, cwd: string): WriteCall {
  const changes = parsePatch(asString(patch) ?? '', cwd);
  const paths = [...new Set(changes.flatMap((change) => [change.path, destinationOf(change)]))];
  return { kind: 'write', paths, changes };
}

export function shellCall(input: Fields, ending: (command: string) => Ending | undefined): ToolCall {
  const command = asString(input.command) ?? '';
  return { kind: 'shell', command, ending: () => ending(command) };
}

export function endingAt(folder: string, status: unknown): Ending | undefined {
  return typeof status === 'number' && status >= 0 ? { status, folder } : undefined;
}

function readReplacement(edit: Fields, file: string): FileChange[] {
  const { old_string: oldText, new_string: newText, expected_replacements: expected } = edit;
  if (typeof oldText !== 'string' || typeof newText !== 'string') return [];
  const count = edit.replace_all || edit.allow_multiple ? 'any' : typeof expected === 'number' ? expected : 1;
  return [{ type: 'replace', path: file, oldText, newText, count }];
}

/** One thing that a tool call does to one file, whichever client asked for it. Paths are absolute. */
export type FileChange =
  | { type: 'write'; path: string; text: string; /** CRLF stays CRLF. */ keepsLineEnds?: boolean }
  | { type: 'append'; path: string; text: string }
  | Replacement
  | { type: 'move'; path: string; to: string }
  | { type: 'delete'; path: string };

export interface Replacement {
  type: 'replace';
  path: string;
  oldText: string;
  newText: string;
  /** How often `oldText` has to occur. */
  count: number | 'any';
}

/** The file that holds the result of a change. */
export function destinationOf(change: FileChange): string {
  return change.type === 'move' ? change.to : change.path;
}

const FILE_HEADER = /^\*\*\* (Add|Update|Delete) File: (.+)/s;
const MOVE_HEADER = '*** Move to: ';

/**
 * Reads the text of the `apply_patch` tool, each hunk as a replacement of whole lines. It accepts more than a client
 * does: a patch that the client rejects writes nothing, while one that only we reject would be written unchecked.
 */
function parsePatch(patch: string, cwd: string): FileChange[] {
  const files: { action: string; file: string; lines: string[] }[] = [];
  for (const line of patch.split(/\r?\n/)) {
    // Inside an update, a leading space marks a context line, whatever follows it.
    const marker = files.at(-1)?.action === 'Update' ? line.trimEnd() : line.trim();
    if (marker === '*** End Patch') break;
    const [, action = '', file] = FILE_HEADER.exec(marker) ?? [];
    if (file) files.push({ action, file: path.resolve(cwd, file.trim()), lines: [] });
    else files.at(-1)?.lines.push(line);
  }
  return files.flatMap(({ action, file, lines }): FileChange[] => {
    if (action === 'Delete') return [{ type: 'delete', path: file }];
    if (action === 'Add') return [{ type: 'write', path: file, text: textOf(lines.filter(isAdded)) }];
    const target = lines.find((line) => line.startsWith(MOVE_HEADER))?.slice(MOVE_HEADER.length);
    const move: FileChange[] = target ? [{ type: 'move', path: file, to: path.resolve(cwd, target.trim()) }] : [];
    return [...hunksOf(lines).map((hunk) => changeOf(hunk, file)), ...move];
  });
}

function hunksOf(lines: string[]): string[][] {
  const hunks: string[][] = [[]];
  for (const line of lines) {
    if (line.startsWith('@@')) hunks.push([]);
    else if (!line.startsWith('*** ')) hunks.at(-1)!.push(line);
  }
  return hunks.filter((hunk) => hunk.some(Boolean));
}

function changeOf(hunk: string[], file: string): FileChange {
  const oldText = textOf(hunk.filter((line) => !isAdded(line)));
  const newText = textOf(hunk.filter((line) => !line.startsWith('-')));
  if (oldText === '') return { type: 'append', path: file, text: newText };
  return { type: 'replace', path: file, oldText, newText, count: 1 };
}

function isAdded(line: string): boolean {
  return line.startsWith('+');
}

function textOf(lines: string[]): string {
  return lines.map((line) => `${line.replace(/^[ +-]/, '')}\n`).join('');
}
