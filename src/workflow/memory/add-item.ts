import { Refusal } from '../../base/errors.ts';
import type { Span } from '../../base/text.ts';
import type { Role } from '../../generated/annotations.ts';
import type { Entry } from '../../markdown/entries.ts';
import { hasContent, textOf } from '../../markdown/entry-text.ts';
import type { Note } from '../../project/note.ts';
import type { Document } from '../../read/document.ts';
import { pointerTo } from '../../read/presentation.ts';
import { readNone } from '../../read/scalars.ts';
import { Shape } from '../../schema/shape.ts';
import { BodyWriter } from '../../write/body.ts';
import { Guard } from '../../write/escape.ts';
import { ValueWriter } from '../../write/values.ts';
import { nameOfFile } from '../excerpts.ts';
import { type Edit, firstThatReadsBack, insertLines, wholeLines } from './edits.ts';
import { type Guards, linesLike, rowFor, showComments, type Values } from './imitate.ts';
import type { WrittenItem, WrittenList } from './written-list.ts';

/** Beside which item a new one goes. */
export interface Neighbour {
  model: WrittenItem;
  side: 'before' | 'after';
}

export type ByRole = Partial<Record<Role, string>>;

const STEPS = [Guard.structure, Guard.labels, Guard.everything];
/** From plain to ugly, with the item's text and its fields escaped apart. */
const GUARDS = STEPS.flatMap((ofFields) =>
  STEPS.map(
    (ofText): Guards =>
      (field) =>
        field.isFixed ? Guard.structure : field.from === 'field' && field.parent!.kind === 'object' ? ofFields : ofText,
  ),
);

/** Adds an item in the list's own layout, by default at its end. Where that cannot hold the values, as a bullet. */
export function addItem(memory: Note, list: WrittenList, text: string, fields: ByRole = {}, place?: Neighbour): Note {
  const { document } = memory;
  const shape = list.shape.items!;
  const values: Values = new Map([[shape.text ?? shape, text]]);
  for (const field of shape.properties) if (field.role && fields[field.role]) values.set(field, fields[field.role]!);
  const items = list.items.filter((it) => it.part);
  place ??= items.length > 0 ? { model: items.at(-1)!, side: 'after' } : undefined;
  const index = place ? items.indexOf(place.model) + Number(place.side === 'after') : 0;
  const expected = list.values.toSpliced(index, 0, dataOf(list.shape.items!, values));

  const ways = place
    ? [
        ...GUARDS.map((guards) => likeModel(document, list, values, place, guards)),
        ...GUARDS.map((guards) => {
          const at = place.side === 'after' ? place.model.lines.end : place.model.lines.start;
          const lines = freshLines(document, list.shape, values, guards, false);
          // Beside a bullet, paragraphs would no longer read as items.
          const isParagraph = place.model.lead.kind === 'line';
          const plain = lines.map((it) => it.replace(/^ *- /, ''));
          return asBlock(document, { start: at, end: at }, isParagraph ? plain : lines);
        }),
      ]
    : [true, false].flatMap((mayBeTable) => GUARDS.map((it) => asFirst(document, list, values, it, mayBeTable)));
  const next = firstThatReadsBack(memory, list.shape.key, expected, ways);
  if (next) return next;
  const heading = document.markdown.titleOf(list.sections[0]!.heading);
  throw new Refusal(`The text would not read back from "${heading}" in ${nameOfFile(memory)}; nothing was written`);
}

function dataOf(shape: Shape, values: Values): unknown {
  return (
    values.get(shape) ??
    Object.fromEntries([...values].map(([field, value]) => [field.key, field.findValue(value) ?? value]))
  );
}

function likeModel({ markdown }: Document, list: WrittenList, values: Values, place: Neighbour, guards: Guards): Edit {
  const { model, side } = place;
  const shape = list.shape.items!;
  const lines =
    model.lead.kind === 'row'
      ? [rowFor(model.within.at(-1)!, shape, values, guards, markdown)]
      : linesLike(model, shape, values, guards, markdown);
  const neighbour = list.items[list.items.indexOf(model) + (side === 'after' ? -1 : 1)];
  const [upper, lower] = side === 'after' ? [neighbour, model] : [model, neighbour];
  const isLoose = upper && lower && markdown.slice({ start: upper.lines.end, end: lower.lines.start }) === '\n';
  const gap = model.lead.kind === 'row' || (model.lead.kind === 'item' && !isLoose) ? [] : [''];
  return side === 'after'
    ? insertLines(markdown.source, model.lines.end, [...gap, ...lines])
    : insertLines(markdown.source, model.lines.start, [...lines, ...gap]);
}

/** A list's first item takes the place of its None, or goes into its empty table, or below what the section holds. */
function asFirst(document: Document, list: WrittenList, values: Values, guards: Guards, mayBeTable: boolean): Edit {
  const { markdown } = document;
  const { source } = markdown;
  const { heading, content } = list.sections.at(-1)!;
  const below = wholeLines(source, content.findLast((it) => it.kind !== 'rule') ?? markdown.headingSpan(heading)).end;
  const table = mayBeTable ? content.findLast((it) => it.kind === 'table') : undefined;
  const filler = fillerOf(document, list);

  if (table) {
    const row = rowFor(table, list.shape.items!, values, guards, markdown);
    const end = wholeLines(source, table).end;
    if (filler?.kind === 'row') return { ...wholeLines(source, filler), text: `${row}\n` };
    const isFillerBelow = filler && !markdown.slice({ start: end, end: filler.start }).trim() && filler.start >= end;
    return isFillerBelow
      ? { start: end, end: wholeLines(source, filler).end, text: `${row}\n` }
      : insertLines(source, end, [row]);
  }
  const bullet = filler?.kind === 'item' ? /^[-*+] /.exec(markdown.slice(filler))?.[0] : undefined;
  const lines = freshLines(document, list.shape, values, guards, mayBeTable && filler?.kind !== 'item');
  const span = filler && filler.kind !== 'row' ? wholeLines(source, filler) : { start: below, end: below };
  return asBlock(document, span, [lines[0]!.replace(/^- /, bullet ?? '- '), ...lines.slice(1)]);
}

/** A None that says nothing more. One with a remark is someone's text, and stays. */
function fillerOf({ markdown: { text } }: Document, { items, sections }: WrittenList): Entry | undefined {
  const isBareNone = (entry: Entry): boolean => {
    if (entry.kind !== 'line') return entry.children.every((it) => isBareNone(it));
    const line = textOf([entry], text);
    return !line || (readNone(line) === '' && !line.includes('<!--'));
  };
  const entries = [...items.map((it) => it.lead), ...sections.flatMap((it) => it.content)];
  return entries.find((it) => ['line', 'item', 'row'].includes(it.kind) && hasContent(it, text) && isBareNone(it));
}

/** The item as the schema would have it written. */
function freshLines(document: Document, list: Shape, values: Values, guards: Guards, mayBeTable: boolean): string[] {
  const isBarred = !mayBeTable && list.schema['x-layout'] === 'table';
  const shape = isBarred ? new Shape({ ...list.schema, 'x-layout': undefined }, document.format.schema) : list;
  const byPointer = [...values].map(([field, value]): [string, number] => [
    field === list.items ? '/0' : pointerTo('/0', field.key),
    Math.max(guards(field), value.includes('\n') ? Guard.lineBreaks : Guard.structure),
  ]);
  const writer = new BodyWriter(new ValueWriter(document.language, [], new Map(byPointer)));
  return writer.list(shape, [dataOf(list.items!, values)], '').map(showComments);
}

/** Whole lines in place of others, or of none, with a blank line on either side. */
function asBlock({ markdown: { source } }: Document, { start, end }: Span, lines: string[]): Edit {
  const above = source.text.endsWith('\n\n', start) ? [] : [''];
  const below = end === source.text.length || source.text[end] === '\n' ? [] : [''];
  return { ...insertLines(source, start, [...above, ...lines, ...below]), end };
}
