// The tool calls that several clients share.
import path from 'node:path';
import { asFields, asString, type Fields } from '../../../base/fields.ts';
import { asOnDisk, nativePath } from '../../../project/files.ts';
import { parsePatch } from '../parse-patch.ts';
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
