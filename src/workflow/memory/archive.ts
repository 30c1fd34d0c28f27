import path from 'node:path';
import { say } from '../../language/languages.ts';
import { statOf } from '../../project/files.ts';
import { Note } from '../../project/note.ts';
import type { Document } from '../../read/document.ts';
import { asCode } from '../../write/escape.ts';
import type { Change } from './changes.ts';
import { requireEditable } from './open.ts';
import type { Cut } from './remove-items.ts';

/** Lessons that leave for one reason. */
export interface Batch {
  /** A heading, and whatever should stand above the lessons. */
  opening: string[];
  cuts: Cut[];
}

/** Named so that it is not taken for a know-how file. */
export function archivePath(note: Note): string {
  const { dir, name } = path.parse(note.path!);
  return path.join(dir, `${name}-archive.md`);
}

/** The archive with the lessons' own lines added at its end. `pending` is a change to it that comes first. */
export function withArchived(memory: Note, batches: Batch[], pending?: Change): Change {
  const { document } = memory;
  const file = archivePath(memory);
  const before = statOf(file) && new Note(memory.project, file);
  if (before) requireEditable(before);
  const { lineEnd } = (before?.markdown ?? document.markdown).source;
  const title = say(document.language, 'memory.archiveTitle', { file: asCode(path.basename(memory.path!)) });
  const old = pending?.text ?? before?.markdown!.source.raw ?? `# ${title}${lineEnd}`;

  const blocks = batches.flatMap(({ opening, cuts }) =>
    cuts.length > 0 ? [...opening, ...blocksOf(document, cuts)] : [],
  );
  const addition = `\n${blocks.join('\n\n')}\n`.replace(/\r\n|\n|\r/g, lineEnd);
  // A run that was cut short may have got this far.
  if (old.endsWith(addition)) return { file, before, text: old };
  return { file, before, text: old + (/[\r\n]$/.test(old) ? '' : lineEnd) + addition };
}

/** Rows get their table's head again, and bullets stay one list. */
function blocksOf({ markdown: { source } }: Document, cuts: Cut[]): string[] {
  const blocks: string[] = [];
  let open: number | 'list' | undefined;
  for (const cut of cuts) {
    const lead = cut.items[0]!.lead;
    const kind =
      cut.head?.start ?? (lead.kind === 'item' && cut.items[0]!.lines.start === cut.start ? 'list' : undefined);
    const lines = source.rawSlice(cut).replace(/\r?\n$|\r$/, '');
    if (kind !== undefined && kind === open) blocks[blocks.length - 1] += `\n${lines}`;
    else blocks.push((cut.head ? source.rawSlice(cut.head) : '') + lines);
    open = kind;
  }
  return blocks;
}
