// Spells a new item after the pattern of one that is there.
import { replaceProse } from '../../markdown/code.ts';
import { type Entry, firstLine } from '../../markdown/entries.ts';
import { escapeCharacter, hasContent } from '../../markdown/entry-text.ts';
import { claimFields } from '../../read/fields.ts';
import type { Markdown } from '../../markdown/markdown.ts';
import { claimUnlabelled } from '../../read/unlabelled.ts';
import type { Shape } from '../../schema/shape.ts';
import type { Span } from '../../base/text.ts';
import { asCell, asLine } from '../../write/escape.ts';
import type { WrittenItem } from './written-list.ts';

/** The values of an item's fields. An item with no fields is its own only one. */
export type Values = Map<Shape, string>;

/** How hard each of them is escaped. */
export type Guards = (field: Shape) => number;

const ITEM_NUMBER = /^([ \t>]*(?:#{1,6} +)?)(\d{1,8})(?=[.)、．）](?!\d))/;

/** A row with the table's own columns, in their order. A column of row numbers counts on. */
export function rowFor(table: Entry, shape: Shape, values: Values, guards: Guards, markdown: Markdown): string {
  const [head, last] = [table.children[0]!, table.children.at(-1)!];
  const columns = head.children.map((cell, index) => {
    const above = last.children[index] ? markdown.slice(last.children[index]) : '';
    return { field: shape.findField(cell.label!)?.shape, above, isNumber: /^(?:\d+\.?|#)$/.test(above) };
  });
  const text = shape.text ?? shape;
  const spare = columns.find((it) => !it.field && !it.isNumber);
  if (spare && !columns.some((it) => it.field === text)) spare.field = text;

  const cells = columns.map(({ field, above, isNumber }, index) => {
    if (field && values.has(field)) return showComments(asCell(values.get(field)!, guards(field)));
    return isNumber && index === 0 ? above.replace(/\d+|#/, (it) => String((Number(it) || 0) + 1)) : '';
  });
  const indent = markdown.slice({ start: markdown.source.lineAt(last.start).start, end: last.start });
  const row = cells.join(' | ');
  const hasBorders = markdown.text[head.start] === '|' || !cells[0] || !cells.at(-1);
  return indent + (hasBorders ? `| ${row} |` : row);
}

/** The model's lines with new values in the places of its own. The lines that hold no value or label are left out. */
export function linesLike(
  model: WrittenItem,
  shape: Shape,
  values: Values,
  guards: Guards,
  markdown: Markdown,
): string[] {
  const { source } = markdown;
  const slots = slotsOf(model, shape, markdown.text).sort((a, b) => b.start - a.start);
  const numberOf = (offset: number): number => source.point(offset).line;
  const kept = new Set([model.lead.start, ...slots.flatMap((it) => [it.label, it.start])].map(numberOf));

  const lines = [...kept]
    .sort((a, b) => a - b)
    .flatMap((number, index) => {
      const { start, end } = source.line(number);
      let line = markdown.slice({ start, end });
      for (const slot of slots.filter((it) => it.start >= start && it.end <= end)) {
        const value = showComments(asLine(values.get(slot.field) ?? '', guards(slot.field)));
        line = line.slice(0, slot.start - start) + value + line.slice(slot.end - start);
      }
      return index > 0 && !markdown.slice(source.line(number - 1)).trim() ? ['', line] : [line];
    });
  return countOn(lines);
}

/** A comment in the user's text is text too, and should show. */
export function showComments(line: string): string {
  return replaceProse(line, (prose) => prose.replace(/<(?=!--)/g, escapeCharacter));
}

interface ValueSlot extends Span {
  field: Shape;
  /** An offset on the line of its label. */
  label: number;
}

function slotsOf({ content }: WrittenItem, shape: Shape, text: string): ValueSlot[] {
  const slot = (field: Shape, entries: Entry[], label?: number): ValueSlot[] => {
    const entry = entries.find((it) => hasContent(it, text));
    const line = entry && firstLine(entry);
    return line ? [{ field, start: line.start, end: line.end, label: label ?? line.start }] : [];
  };
  if (shape.kind !== 'object') return slot(shape, content);

  const claims = claimFields(shape, content, text);
  claimUnlabelled(shape, claims, text);
  const labelled = [...claims.fields].flatMap(([field, [first]]) => slot(field, first!.content, first!.anchor.start));
  const [own] = shape.text ? slot(shape.text, claims.rest) : [];
  const rival = labelled.find((it) => it.field === shape.text);
  // Of a title and a labelled text, the one that comes first is the item's text.
  return !own || (rival && rival.start < own.start) ? labelled : [own, ...labelled.filter((it) => it !== rival)];
}

/** Gives a numbered item the next number, and its other lines the indentation that a longer number needs. */
function countOn([first = '', ...rest]: string[]): string[] {
  const next = first.replace(ITEM_NUMBER, (_, before: string, number: string) => before + (Number(number) + 1));
  const more = ' '.repeat(Math.max(0, next.length - first.length));
  return [next, ...rest.map((line) => (line.startsWith(' ') ? more + line : line))];
}
