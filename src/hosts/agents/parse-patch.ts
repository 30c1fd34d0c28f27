import path from 'node:path';
import type { FileChange, Patch } from './changes.ts';

const fileHeader = /^\*\*\* (Add|Update|Delete) File: (.+)/s;
const moveHeader = '*** Move to: ';

/**
 * Reads the text of Codex's `apply_patch` tool. It accepts more than Codex does: a patch that Codex rejects writes
 * nothing, while one that only we reject would be written unchecked.
 */
export function parsePatch(patch: string, cwd: string): FileChange[] {
  const changes: FileChange[] = [];
  for (const line of patch.split(/\r?\n/)) {
    const current = changes.at(-1);
    // Inside an update, a leading space marks a context line, whatever follows it.
    const marker = current?.type === 'patch' ? line.trimEnd() : line.trim();
    if (marker === '*** End Patch') break;

    const [, action, file] = fileHeader.exec(marker) ?? [];
    if (file) changes.push(startChange(action, path.resolve(cwd, file.trim())));
    else if (current?.type === 'patch') readUpdateLine(current, line, cwd);
    else if (current?.type === 'write' && line.startsWith('+')) current.text += `${line.slice(1)}\n`;
  }
  return changes;
}

function startChange(action: string | undefined, file: string): FileChange {
  if (action === 'Add') return { type: 'write', path: file, text: '' };
  if (action === 'Delete') return { type: 'delete', path: file };
  return { type: 'patch', path: file, hunks: [{ lines: [] }] };
}

function readUpdateLine(update: Patch, line: string, cwd: string): void {
  const hunk = update.hunks.at(-1);
  if (line.startsWith(moveHeader)) {
    update.movedTo = path.resolve(cwd, line.slice(moveHeader.length).trim());
  } else if (line.startsWith('@@')) {
    update.hunks.push({ anchor: line.slice('@@ '.length).trimEnd() || undefined, lines: [] });
  } else if (hunk && line.trimEnd() === '*** End of File') {
    hunk.atEndOfFile = true;
  } else if (hunk && (line || !hunk.atEndOfFile)) {
    const sign = line[0];
    hunk.lines.push(
      sign === '+' || sign === '-' || sign === ' ' ? { sign, text: line.slice(1) } : { sign: ' ', text: line },
    );
  }
}
