// Takes lessons out of a know-how file, and adds their lines to its archive.
import path from 'node:path';
import { Refusal } from '../../base/errors.ts';
import type { Span } from '../../base/text.ts';
import { say } from '../../language/languages.ts';
import type { Entry } from '../../markdown/entries.ts';
import { statOf } from '../../project/files.ts';
import { Note } from '../../project/note.ts';
import type { Document } from '../../read/document.ts';
import type { Part } from '../../read/parts.ts';
import { asCode } from '../../write/escape.ts';
import { ValueWriter } from '../../write/values.ts';
import { nameOfFile } from '../excerpts.ts';
import { type Change, requireEditable } from './changes.ts';
import { type Edit, firstThatReadsBack, wholeLines } from './edits.ts';
import { tableHead, type WrittenItem, type WrittenList } from './written-list.ts';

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

/** Whole lines that leave a file. */
export interface Cut extends Span {
  items: WrittenItem[];
  /** For rows, the head of their table, which stays. */
  head?: Span;
}

/** The lines of the items. A subheading goes too when all under it do, since alone it would read as an item. */
export function cutsFor(document: Document, list: WrittenList, parts: Set<Part>): Cut[] {
  const leaves = (item: WrittenItem): boolean => item.part !== undefined && parts.has(item.part);
  const inUse = new Set(list.items.flatMap((item) => (leaves(item) ? [] : item.within)));
  const cuts = new Map<Entry, Cut>();
  for (const item of list.items.filter(leaves)) {
    const group = item.within.find((it) => it.kind === 'heading' && !inUse.has(it));
    const key = group ?? item.lead;
    if (!cuts.has(key)) cuts.set(key, group ? cutOfGroup(document, group) : cutOfItem(document, item));
    cuts.get(key)!.items.push(item);
  }
  return [...cuts.values()];
}

export function removeCuts(memory: Note, list: WrittenList, cuts: Cut[]): Note {
  const { document } = memory;
  const gone = new Set(cuts.flatMap((cut) => cut.items));
  const staying = list.items.filter((item) => !gone.has(item));
  const runs = joined(cuts);
  const closed = runs.map((run) => closeUp(document.markdown.text, run));
  if (staying.length === 0 && !cuts.some((cut) => cut.head) && list.shape.schema['x-none']) {
    // A bulleted None keeps the layout for the next item.
    const bullet = /^[-*+] /.exec(document.markdown.slice(cuts[0]!.items[0]!.lines))?.[0] ?? '- ';
    closed[0] = { ...runs[0]!, text: `${bullet}${new ValueWriter(document.language, [], new Map()).none('')}\n` };
  }
  // A blank line keeps apart what would otherwise run together, as a paragraph and a list that now starts at 2.
  const spaced = runs.map((run) => ({ ...run, text: '\n' }));

  const expected = staying.flatMap(({ part }) => (part ? [part.value] : []));
  const next = firstThatReadsBack(memory, list.shape.key, expected, [closed, spaced]);
  if (next) return next;
  throw new Refusal(`Taking these lessons out would change how the rest of ${nameOfFile(memory)} reads`);
}

function cutOfItem(document: Document, { lines, lead, within }: WrittenItem): Cut {
  return { ...lines, items: [], head: lead.kind === 'row' ? tableHead(document, within.at(-1)!) : undefined };
}

function cutOfGroup({ markdown }: Document, group: Entry): Cut {
  const { end } = group.children.findLast((it) => it.kind !== 'rule')!;
  return { ...wholeLines(markdown.source, { start: group.start, end }), items: [] };
}

function joined(spans: Span[]): Span[] {
  const runs: Span[] = [];
  for (const { start, end } of spans) {
    if (runs.at(-1)?.end === start) runs.at(-1)!.end = end;
    else runs.push({ start, end });
  }
  return runs;
}

/** Takes the blank line above too, where there would be two in a row. */
function closeUp(text: string, { start, end }: Span): Edit {
  const isBetweenBlanks = text.endsWith('\n\n', start) && (end === text.length || text[end] === '\n');
  return { start: isBetweenBlanks ? start - 1 : start, end, text: '' };
}
