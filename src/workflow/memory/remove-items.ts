import { Refusal } from '../../base/errors.ts';
import type { Span } from '../../base/text.ts';
import type { Entry } from '../../markdown/entries.ts';
import type { Note } from '../../project/note.ts';
import type { Document } from '../../read/document.ts';
import type { Part } from '../../read/parts.ts';
import { ValueWriter } from '../../write/values.ts';
import { nameOfFile } from '../excerpts.ts';
import { type Edit, firstThatReadsBack, wholeLines } from './edits.ts';
import { tableHead, type WrittenItem, type WrittenList } from './written-list.ts';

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
