import path from 'node:path';
import type { FileChange } from './clients/calls.ts';

const FILE_HEADER = /^\*\*\* (Add|Update|Delete) File: (.+)/s;
const MOVE_HEADER = '*** Move to: ';

/**
 * Reads the text of the `apply_patch` tool, each hunk as a replacement of whole lines. It accepts more than a client
 * does: a patch that the client rejects writes nothing, while one that only we reject would be written unchecked.
 */
export function parsePatch(patch: string, cwd: string): FileChange[] {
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
