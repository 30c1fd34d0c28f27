import { Refusal, rethrowing } from '../base/errors.ts';
import { Unreadable } from '../markdown/limits.ts';
import { Markdown } from '../markdown/markdown.ts';
import { type DocumentData, exportData } from '../read/data.ts';
import { Document } from '../read/document.ts';
import { isPlaceholder } from '../read/placeholders.ts';
import { pointerTo } from '../read/presentation.ts';
import { readNone, readScalar } from '../read/scalars.ts';
import type { Format } from '../schema/format.ts';
import type { Shape } from '../schema/shape.ts';
import { cleanData, placeOf } from './clean-data.ts';
import { compose } from './compose.ts';
import { asLine, Guard } from './escape.ts';

/** Masking would change what is read back. Whoever saves the result checks it for secrets. */
export const NOTHING_MASKED = [/(?:)/];
const MOST_ROUNDS = 8;

/** Data as Markdown that reads back as the same data. Throws a Refusal for data that no document can hold. */
export function writeDocument(format: Format, data: unknown, language: string): string {
  const wanted = cleanData(format, data);
  const guards = new Map<string, number>();
  let unwritten = wanted.$inText ?? [];
  for (let round = 1; ; round++) {
    const text = compose(format, without(wanted, unwritten), language, guards);
    const changed = findChanged(format, wanted, readBack(text, format));
    if (changed.length === 0) return text;
    const stillInText = unwritten.filter((key) => !changed.some((at) => isWithin(at, key)));
    if (stillInText.length < unwritten.length && round < MOST_ROUNDS) {
      unwritten = stillInText;
      continue;
    }
    if (round === MOST_ROUNDS) throw new Refusal(`${placeOf(changed[0]!)} cannot be written so that it reads back`);
    for (const at of new Set(changed))
      guards.set(at, Math.min((guards.get(at) ?? Guard.structure) + 1, Guard.everything));
  }
}

function without(data: DocumentData, keys: string[]): DocumentData {
  const isKept = ({ at = '' }: { at?: string }): boolean => !keys.some((key) => isWithin(at, key));
  const rest = Object.fromEntries(Object.entries(data).filter(([key]) => !keys.includes(key)));
  return {
    ...rest,
    $remarks: data.$remarks?.filter(isKept),
    $other: data.$other?.map((it) => (isKept(it) ? it : { at: it.at })),
  };
}

function isWithin(at: string, key: string): boolean {
  return `${at}/`.startsWith(`${pointerTo('', key)}/`);
}

function readBack(text: string, format: Format): DocumentData {
  const read = () => exportData(new Document(new Markdown(text, NOTHING_MASKED), format));
  return rethrowing(Unreadable, read, ({ message }) => new Refusal(`The data cannot be written. ${message}`));
}

/** The pointers of the values that did not come back as they were written. */
function findChanged(format: Format, wanted: DocumentData, read: DocumentData): string[] {
  const changed: string[] = [];
  compare(format.root, wanted, read, '', changed);
  const isCarried = (text = ''): boolean => read.$other?.some((it) => it.text?.includes(text)) ?? false;
  const yaml = [wanted.$frontMatter, ...(wanted.$frontMatterFields ?? []).map((it) => it.yaml)].join('\n');
  if ((wanted.$frontMatter !== undefined && !read.$frontMatter) || /^---/m.test(yaml)) {
    throw new Refusal('"$frontMatter" must be YAML keys with their values, and no --- line');
  }
  if (wanted.$title !== undefined && wanted.$title !== read.$title) changed.push('/$title');
  // Carried text may be laid out anew, so it is suspected only when it has got into the data.
  for (const [index, { at = '', text }] of wanted.$other?.entries() ?? []) {
    if (changed.some((it) => it.startsWith(at)) && !isCarried(text)) changed.push(`/$other/${index}/text`);
  }
  for (const [index, { heading = '', text = '' }] of wanted.$sections?.entries() ?? []) {
    const section = read.$sections?.[index];
    if (section?.heading !== heading) changed.push(`/$sections/${index}/heading`);
    else if (section.text !== text) changed.push(`/$sections/${index}/text`);
  }
  if (changed.length === 0 && (read.$sections?.length ?? 0) > (wanted.$sections?.length ?? 0)) changed.push('');
  return changed;
}

function compare(shape: Shape, wanted: unknown, read: unknown, at: string, changed: string[]): void {
  if (shape.kind === 'array') return compareLists(shape, asList(wanted), asList(read), at, changed);
  if (shape.kind === 'scalar') return void (isSame(shape, wanted, read) || changed.push(at));
  for (const property of shape.properties) {
    const { key, from } = property;
    if (from === 'match') continue;
    const before = changed.length;
    compare(property, valueAt(wanted, key), valueAt(read, key), pointerTo(at, key), changed);
    // What nobody wrote was read out of the text or, in a note with no template, out of a field or an item.
    const isUninvited = changed.length > before && valueAt(wanted, key) === undefined;
    if (!isUninvited) continue;
    const suspects = shape.text ? [shape.text] : shape.properties.filter((it) => !shape.parent && it.from === 'field');
    changed.push(...suspects.map((it) => pointerTo(at, it.key)));
    const found = shape.text ? [] : textsIn(valueAt(read, key), '');
    for (const [place, text] of textsIn(wanted, at)) if (found.some(([, it]) => text.includes(it))) changed.push(place);
  }
}

/** Each text in a value, with its pointer. */
function textsIn(value: unknown, at: string): [at: string, text: string][] {
  if (typeof value === 'string') return [[at, value]];
  const entries = value && typeof value === 'object' ? Object.entries(value) : [];
  return entries.flatMap(([key, inner]) => (key.startsWith('$') ? [] : textsIn(inner, pointerTo(at, key))));
}

function compareLists(shape: Shape, wanted: unknown[], read: unknown[], at: string, changed: string[]): void {
  if (wanted.length === 1 && read.length === 0 && saysNone(wanted[0])) return;
  // Where an item was split or lost, the items after it are paired from the end, and so stay unsuspected.
  const shift = read.length - wanted.length;
  const before = changed.length;
  for (const [index, item] of wanted.entries()) {
    const [inPlace, shifted] = [0, shift].map((offset) => {
      const found: string[] = [];
      compare(shape.items!, item, read[index + offset] ?? LOST, pointerTo(at, index), found);
      return found;
    }) as [string[], string[]];
    if (shifted.length > 0) changed.push(...inPlace);
  }
  if (shift !== 0 && changed.length === before) {
    for (const [index, item] of wanted.entries()) compare(shape.items!, item, LOST, pointerTo(at, index), changed);
    changed.push(at);
  }
}

/** Stands for an item that did not come back, and equals nothing. */
const LOST = Symbol('lost');

/** None means None, and template text is for the rules to find, however either is spelt. */
function isSame(shape: Shape, wanted: unknown, read: unknown): boolean {
  if ((wanted ?? null) === (read ?? null)) return true;
  if (typeof wanted !== 'string' || read === LOST) return false;
  if (read === null || read === undefined) return saysNone(wanted);
  if (!shape.isFixed) return false;
  // A date or a choice may be given as people write it, with a remark after it.
  return isPlaceholder(wanted) || (!shape.schema['x-token'] && readScalar(shape, asLine(wanted)).value === read);
}

function saysNone(value: unknown): boolean {
  const texts = typeof value === 'object' ? Object.values(value ?? {}) : [value];
  return texts.length === 1 && typeof texts[0] === 'string' && readNone(texts[0]) !== undefined;
}

function valueAt(object: unknown, key: string): unknown {
  if (object === LOST) return LOST;
  return object && Object.hasOwn(object, key) ? (object as Record<string, unknown>)[key] : undefined;
}

function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
