import { blankOut, type Span } from '../base/text.ts';
import { type Entry, firstLine } from '../markdown/entries.ts';
import { COMMENT, hasBody, hasContent, textOf } from '../markdown/entry-text.ts';
import type { Shape } from '../schema/shape.ts';
import { claimFields, type FoundFields, type Occurrence } from './fields.ts';
import { findItems, holdsItem, matchesIn } from './items.ts';
import { hasSlot, isPlaceholder } from './placeholders.ts';
import { listsChoices, readNone, readOpeningNone, readScalar } from './scalars.ts';
import { claimUnlabelled } from './unlabelled.ts';

/** A section, field or item that is written in the document, with its place. */
export interface Part {
  shape: Shape;
  parent: Part | undefined;
  /** An object's fields or a list's items. */
  children: Part[];
  /** Its heading, or the line of its label or bullet. */
  anchor: Span;
  /** Where its value is written; the anchor when nothing is. */
  span: Span;
  /** All that is written for it, as Markdown. */
  text: string;
  /** Its share of the data: undefined when it is blank. */
  value: unknown;
  saysNone: boolean;
  /** Template text that stands for the value. It takes the place of all other findings here and below. */
  placeholder?: Span;
  /** What trails its name, and what trails its value. */
  nameRemark?: string;
  valueRemark?: string;
  /** A second, different value for a field that can have but one. */
  conflict?: Span;
  /** It may be blank, or not in the form that the schema gives, with no fault. */
  isExcused?: boolean;
  /** It may mean something else than its role says, so no rule holds it against the project. */
  isDoubtful?: boolean;
  /** No heading or label plainly names it. */
  isGuessed?: boolean;
  language?: string;
  /** What stands in it that the schema has no place for. */
  unclaimed: Entry[];
}

/** Reads one shape's value from every place where it is written. */
export function readPart(shape: Shape, occurrences: Occurrence[], parent: Part | undefined, source: string): Part {
  const first = occurrences[0]!;
  const counted = shape.isFixed ? [first] : occurrences;
  const all = counted.flatMap((it) => it.content);
  const instruction = shape.schema['x-instruction'];
  const isInstruction = (entry: Entry): boolean =>
    !!instruction && new RegExp(instruction).test(source.slice(entry.start, entry.end));
  const content = all.filter((entry) => hasContent(entry, source) && !isInstruction(entry));
  const part = newPart(shape, parent, first, content, source);
  const single = singleLine(content, source);
  const mayGoOn = shape.isLenient && shape.schema['x-none'];
  const none = single && (readNone(single.text) ?? (mayGoOn ? readOpeningNone(single.text) : undefined));

  if (!(shape.kind === 'object' && !isItem(shape) ? content.some((it) => hasBody(it, source)) : content.length)) {
    if (shape.schema['x-may-be-empty'] && shape.kind === 'array') part.value = [];
  } else if (none !== undefined && !shape.findValue(single!.text)) {
    part.saysNone = true;
    part.valueRemark = none;
    if (shape.schema['x-none'] ?? shape.schema['x-may-be-empty']) part.value = shape.kind === 'array' ? [] : null;
  } else {
    if (single && isPlaceholder(single.text)) part.placeholder = single.span;
    if (shape.kind === 'array') fillList(part, counted, source);
    else if (shape.kind === 'object') fillObject(part, claimFields(shape, content, source), source, first.checked);
    else fillScalar(part, content, occurrences.slice(1), source);
  }
  if (shape.kind !== 'array' || part.children.length === 0) {
    for (const entry of all) if (entry.kind === 'html' || isInstruction(entry)) part.unclaimed.push(entry);
  }
  return part;
}

export function newPart(
  shape: Shape,
  parent: Part | undefined,
  where: Occurrence,
  content: Entry[],
  source: string,
): Part {
  const anchor = { start: where.anchor.start, end: where.anchor.end };
  const [start, end] = [content[0]?.start ?? 0, content.at(-1)?.end ?? 0];
  return {
    shape,
    parent,
    children: [],
    anchor,
    span: end > start ? { start, end } : anchor,
    text: textOf(content, source),
    value: undefined,
    saysNone: false,
    nameRemark: where.remark,
    language: where.language,
    unclaimed: [],
  };
}

function fillScalar(part: Part, content: Entry[], others: Occurrence[], source: string): void {
  const { shape } = part;
  const single = shape.isFixed ? singleLine(content, source) : undefined;
  const text = single?.text ?? part.text;
  const { value, remark } = readScalar(shape, text);
  part.value = value;
  part.valueRemark = remark;
  if (!shape.isFixed) return;

  const { start, end } = single?.span ?? part.span;
  if (hasSlot(text.slice(0, 200), text.length - remark.length)) part.placeholder ??= { start, end };
  if (shape.schema['x-advisory'] && listsChoices(shape, text)) part.placeholder ??= { start, end };
  if (shape.repeats) return;
  part.conflict = others.find((it) => readScalar(shape, textOf(it.content, source)).value !== value)?.anchor;
}

function fillList(part: Part, occurrences: Occurrence[], source: string): void {
  for (const occurrence of occurrences) {
    const { items, rest } = findItems(part.shape, occurrence.content, source);
    for (const entry of rest) part.unclaimed.push(entry);
    for (const item of items) {
      const child = readPart(part.shape.items!, [item], part, source);
      if (isFillerRow(child)) part.saysNone = true;
      else if (child.value !== undefined) part.children.push(child);
      else part.saysNone ||= child.saysNone;
    }
  }
  const { 'x-none': mayBeNone, 'x-may-be-empty': mayBeEmpty, 'x-match': picksItems } = part.shape.schema;
  const isEmpty = part.children.length === 0;
  part.saysNone &&= isEmpty;
  if (!isEmpty || mayBeEmpty || picksItems || (mayBeNone && part.saysNone))
    part.value = part.children.map((child) => child.value);
}

/** An item that says nothing but None, as `| - | - | - |` does in a table that is still empty. */
function isFillerRow({ shape, children, unclaimed }: Part): boolean {
  const written = children.filter((field) => field.text !== '');
  // A template may number its blank row.
  if (shape.isLenient && shape.text && written.length > 0 && written.every(({ text }) => /^\d+$/.test(text)))
    return true;
  return (
    written.length > 0 &&
    written.every((field) => field.saysNone && !field.valueRemark) &&
    !unclaimed.some((it) => it.end > it.start)
  );
}

/** Gives an object its fields, and its text property what they leave. */
export function fillObject(part: Part, claims: FoundFields, source: string, checked?: boolean): void {
  const { shape } = part;
  if (isItem(shape)) claimUnlabelled(shape, claims, source);
  claimMatchingItems(shape, claims, source);
  const { fields, rest } = claims;
  const labelledText = shape.text && fields.get(shape.text);
  if (shape.text && rest.length > 0 && (!labelledText || isItem(shape))) {
    fields.set(shape.text, [...(labelledText ?? []), { anchor: part.anchor, content: rest }]);
  } else {
    for (const entry of rest) part.unclaimed.push(entry);
  }

  for (const field of shape.properties) {
    const occurrences = fields.get(field);
    const box = field.schema['x-checkbox'];
    if (occurrences) part.children.push(readPart(field, occurrences, part, source));
    else if (box && checked !== undefined) addValue(part, field, checked ? box.checked : box.unchecked, part.anchor);
    else if (field.from === 'match') addMatch(part, field, source);
  }
  part.value = dataOf(part);
}

/** A list with an `x-match` needs no label, since its items show what they are. */
function claimMatchingItems(shape: Shape, claims: FoundFields, source: string): void {
  for (const list of shape.properties) {
    if (list.kind !== 'array' || list.from !== 'field' || !list.schema['x-match']) continue;
    const content = claims.rest.filter((entry) => holdsItem(list, entry, source));
    if (content.length === 0) continue;
    claims.fields.set(list, [...(claims.fields.get(list) ?? []), { anchor: content[0]!, content }]);
    const taken = new Set(content);
    claims.rest = claims.rest.filter((entry) => !taken.has(entry));
  }
}

export function dataOf({ shape, children }: Part): Record<string, unknown> {
  const data: Record<string, unknown> = {};
  for (const field of shape.properties) {
    const value = children.find((child) => child.shape === field)?.value;
    if (value !== undefined) data[field.key] = value;
  }
  return data;
}

function addMatch(part: Part, field: Shape, source: string): void {
  const shown = source.slice(part.span.start, part.span.end).replace(COMMENT, blankOut);
  const [match] = matchesIn(field, shown, 1);
  if (!match) return;
  const span = { start: part.span.start + match.start, end: part.span.start + match.end };
  const child = addValue(part, field, match.value, span);
  if (field.schema['x-token'] && hasSlot(match.value, match.value.length)) child.placeholder = span;
}

function addValue(parent: Part, shape: Shape, value: string, span: Span): Part {
  const part = { ...newPart(shape, parent, { anchor: span, content: [] }, [], ''), text: value, value };
  parent.children.push(part);
  return part;
}

function isItem(shape: Shape): boolean {
  return shape.parent?.kind === 'array';
}

/** The content's text when it is one line, be that bare, a bullet or a quote. */
export function singleLine(content: Entry[], source: string): { text: string; span: Span } | undefined {
  const [entry] = content;
  if (!entry || content.length > 1 || entry.kind === 'heading') return undefined;
  if (entry.kind === 'quote') return singleLine(entry.children, source);
  const line = entry.children.length <= 1 ? firstLine(entry) : undefined;
  return line && { text: textOf([line], source), span: { start: line.start, end: line.end } };
}

/** As `singleLine`, among a few entries of which the others show nothing. */
export function onlyLine(entries: Entry[], source: string): ReturnType<typeof singleLine> {
  const shown = entries.length > 3 ? [] : entries.filter((it) => hasContent(it, source));
  return singleLine(shown, source);
}
