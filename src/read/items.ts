import { once, oncePerKey } from '../base/memo.ts';
import type { Span } from '../base/text.ts';
import { withinTime } from '../base/time-limit.ts';
import { words } from '../language/languages.ts';
import { WordPattern } from '../language/words.ts';
import { type Entry, firstLine, newEntry } from '../markdown/entries.ts';
import { hasContent, pieceOf, textOf } from '../markdown/entry-text.ts';
import { isBuiltIn } from '../schema/format.ts';
import { keyOf } from '../schema/names.ts';
import type { Shape } from '../schema/shape.ts';
import { claimFields, labelOf, type Occurrence } from './fields.ts';
import { opensWithDate } from './unlabelled.ts';

const numbered = new WordPattern(
  () => `^(?:${words('reading.stepWords').source} ?\\d+(?:[.:：、)]| [-–—](?= ))?|\\d{1,3}[.、)](?!\\d))\\s*`,
  (text) => /^\d/.test(text) || words('reading.stepWords').starts(text),
);
const indexColumns = once(() => new Set(['', ...words('reading.indexColumns').all.map(keyOf)]));

/** An entry that may be an item, with the entries after it that belong to it. */
interface Group {
  lead: Entry;
  followers: Entry[];
  fields: Set<Shape>;
}

/** Cuts a list's content into items: bullets, table rows or subheadings, or else paragraphs. */
export function findItems(list: Shape, entries: Entry[], source: string): { items: Occurrence[]; rest: Entry[] } {
  const shape = list.items!;
  const rest: Entry[] = [];
  const groups = list.schema['x-match']
    ? pick(list, entries, rest, source).map((lead): Group => ({ lead, followers: [], fields: new Set() }))
    : groupEntries(shape, flatten(list, entries, rest, source), source);
  // A list that is a whole document has its introduction and remarks beside the items.
  const hasProse = list.from === 'text' || groups.some(({ lead }) => lead.kind !== 'line' && lead.kind !== 'code');

  const items: Occurrence[] = [];
  for (const { lead, followers, fields } of groups) {
    const isParagraph = lead.kind === 'line' || lead.kind === 'code';
    const introduces = /[:：][*_]*$/.test(source.slice(lead.end - 3, lead.end));
    if (isParagraph && hasProse && fields.size === 0 && (shape.kind === 'object' || introduces)) {
      for (const entry of [lead, ...followers]) rest.push(entry);
    } else {
      const content = [...contentOf(lead, shape, source), ...followers];
      items.push({ anchor: firstLine(lead) ?? lead, content, checked: lead.checked });
    }
  }
  return { items, rest: rest.sort((a, b) => a.start - b.start) };
}

/** Whether the entry is, or has within it, an item of a list with an `x-match`. */
export function holdsItem(list: Shape, entry: Entry, source: string): boolean {
  if (entry.kind === 'line' || !hasContent(entry, source)) return false;
  return (
    (entry.kind !== 'table' && opensItem(list, entry, source)) ||
    entry.children.some((it) => holdsItem(list, it, source))
  );
}

/** The entries that the list's `x-match` takes, at any depth. */
function pick(list: Shape, entries: Entry[], rest: Entry[], source: string): Entry[] {
  return entries.flatMap((entry) => {
    if (!holdsItem(list, entry, source)) {
      rest.push(entry);
      return [];
    }
    if (entry.kind === 'table') return entry.children.slice(1).filter((row) => hasContent(row, source));
    if (opensItem(list, entry, source)) return entry;
    const own = firstLine(entry);
    if (own) rest.push(newEntry('line', { start: entry.start, end: own.end }));
    return pick(list, entry.children.slice(own ? 1 : 0), rest, source);
  });
}

/** Opens up tables, quotes and the subheadings that only group items. */
function flatten(list: Shape, entries: Entry[], rest: Entry[], source: string): Entry[] {
  return entries.flatMap((entry) => {
    if (!hasContent(entry, source)) {
      if (entry.kind === 'html') rest.push(entry);
      return [];
    }
    if (entry.kind === 'table') return entry.children.slice(1).filter((row) => hasContent(row, source));
    if (entry.kind === 'quote') return flatten(list, entry.children, rest, source);
    if (entry.kind !== 'heading') return entry;

    const use = useOfHeading(list, entry, source);
    if (use === 'item') return entry;
    rest.push(use === 'aside' ? entry : newEntry('line', { start: entry.start, end: entry.children[0]!.end }));
    return use === 'aside' ? [] : flatten(list, entry.children.slice(1), rest, source);
  });
}

function useOfHeading(list: Shape, heading: Entry, source: string): 'item' | 'group' | 'aside' {
  const shape = list.items!;
  const [title, ...body] = heading.children;
  const hasFields = (entries: Entry[]): boolean => claimFields(shape, entries, source).fields.size > 0;
  const holdsItems = (entries: Entry[]): boolean =>
    entries.some((entry) =>
      entry.kind === 'table'
        ? hasFields([entry])
        : entry.checked !== undefined || hasFields(entry.children) || holdsItems(entry.children),
    );

  if (labelOf(heading, shape, source) || body.some((entry) => labelOf(entry, shape, source))) return 'item';
  if (shape.kind === 'object' && holdsItems(body)) return 'group';
  if (shape.kind === 'object' && numbered.isIn(textOf([title!], source))) return 'item';
  if (opensWithDate(heading, shape, source) && !body.some((it) => opensWithDate(it, shape, source))) return 'item';
  if (list.from === 'text') return 'aside';
  return body.some(({ kind }) => kind === 'item' || kind === 'table' || kind === 'heading') ? 'group' : 'item';
}

/** A field that is not indented under its item, as people often type it, still belongs to that item. */
function groupEntries(shape: Shape, entries: Entry[], source: string): Group[] {
  const groups: Group[] = [];
  for (const entry of entries) {
    const group = groups.at(-1);
    const field = shape.kind === 'object' ? labelOf(entry, shape, source)?.match.shape : undefined;
    const opensItem = field?.from === 'text' && !labelOf(group?.lead ?? entry, shape, source);
    const goesOn = entry.continues ? !opensWithDate(entry, shape, source) : entry.kind === 'code';
    const belongs = field ? !group?.fields.has(field) && !opensItem : goesOn;
    if (group && belongs && group.lead.kind !== 'row') {
      group.followers.push(entry);
    } else {
      const nested = shape.kind === 'object' ? entry.children.map((it) => labelOf(it, shape, source)) : [];
      groups.push({ lead: entry, followers: [], fields: new Set(nested.flatMap((label) => label?.match.shape ?? [])) });
    }
    if (field) groups.at(-1)!.fields.add(field);
  }
  return groups;
}

function contentOf(lead: Entry, shape: Shape, source: string): Entry[] {
  if (lead.kind === 'item') return lead.children;
  if (lead.kind === 'row') return contentOfRow(lead, shape, source);
  if (lead.kind !== 'heading') return [lead];
  const [title, ...body] = lead.children as [Entry, ...Entry[]];
  const number = numbered.allIn(textOf([title], source))[0]?.length ?? 0;
  const start = title.start + number < title.end ? title.start + number : title.start;
  return [pieceOf(title, { start, end: title.end }, source), ...body];
}

/** Where no column is named for the item's text, the first that is not a field or a row number holds it. */
function contentOfRow({ children }: Entry, shape: Shape, source: string): Entry[] {
  const isRowNumber = (cell: Entry): boolean =>
    /^\d*\.?$/.test(textOf(cell.children, source)) && (indexColumns().has(keyOf(cell.label!)) || cell === children[0]);
  const cells = children.filter((cell) => children.length === 1 || !isRowNumber(cell) || isField(cell));
  function isField(cell: Entry): boolean {
    const field = shape.findField(cell.label!)?.shape;
    return field !== undefined && (field.from !== 'text' || !isRowNumber(cell));
  }
  if (cells.some((cell) => shape.findField(cell.label!)?.shape.from === 'text')) return cells;
  const text = cells.find((cell) => !isField(cell));
  return text ? [...text.children, ...cells.filter((cell) => cell !== text)] : cells;
}

const LONGEST_OPENING = 200;
const patternOf = oncePerKey((source) => new RegExp(source, 'dgi'));

/** Each match in the text, or its group `value` where the pattern has one. */
export function matchesIn(shape: Shape, text: string, most = Infinity): (Span & { value: string })[] {
  const search = () => {
    const found = [];
    for (const { indices } of text.matchAll(patternOf(shape.schema['x-match']!))) {
      const [start, end] = indices!.groups?.value ?? indices![0]!;
      if (found.push({ start, end, value: text.slice(start, end) }) >= most) break;
    }
    return found;
  };
  return isBuiltIn(shape.rootSchema) ? search() : withinTime(`the "x-match" of "${shape.key}"`, search);
}

/** Whether the entry is an item of a list that has an `x-match`. A draft's prompt stands for any item. */
function opensItem(list: Shape, entry: Entry, source: string): boolean {
  const line = firstLine(entry) ?? entry;
  if (entry.kind !== 'line' && source.startsWith('[TODO:', line.start)) return true;
  return matchesIn(list, source.slice(entry.start, Math.min(line.end, entry.start + LONGEST_OPENING)), 1).length > 0;
}
