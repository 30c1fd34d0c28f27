import { words } from '../language/languages.ts';
import { WordPattern } from '../language/words.ts';
import { withoutComments } from '../markdown/entry-text.ts';
import { MASK } from '../secrets/redact.ts';
import type { Span } from '../base/text.ts';

const LONGEST_PLACEHOLDER = 300;
/** Prose or a name in braces or angle brackets, but not an object, a tag with attributes, an address or a generic. */
const SLOT = `\\{\\{[^{}]+\\}\\}|(?<!\\$)\\{(?! )[^{}:="'\`;]+\\}|<(?![/!])(?!\\w+:\\S)[^<>="@]+(?<!/)>`;
const placeholders = words('reading.placeholders');
const whole = new WordPattern(() => {
  const [word, fillIn] = [placeholders.source, words('reading.fillIn').source];
  return `^(?:[[(（【<]?${word}[\\])）】>]?[.。:：!…]{0,3}|\\.{3,}|…+|。{3}|\\?{3}|x{3,}|${word}[:：] ?${fillIn}.*|${SLOT}|[[(（【](?:${fillIn}|${word}[:：])[^[\\]]*[\\])）】])[.。]?$`;
}, opensLikePlaceholder);
const IN_FIXED_VALUE = new RegExp(
  `${SLOT}|(?<![A-Za-z\\d])[xX]{2,}(?![A-Za-z\\d])|\\b20XX|YYYY|-MM-|-DD\\b|HH:|[xX][年月日]|#N\\b|(?<=-\\d\\d-\\d)[xX]\\b`,
);
/** `feat/xx-api` is a name, but `2026-xx-xx-api` and `feat/xxx` are not filled in. */
const XX_IN_NAME = /(?<!\d{4}-(?:..-)?)(?:xx(?=[-_.][a-wyz])|(?<=[a-wyz][-_.])xx)/g;
const HTML_TAG = /^<(?:br|hr|p|div|span|details|summary|table|thead|tbody|tr|td|th|ul|ol|li|pre|center|sub|sup|img)>$/i;

/** The mark that a draft leaves wherever something is to be filled in. */
export const TODO_MARK = /\\?\[TODO[:：][^[\]\n]{0,500}\](?![([])/g;

export function todoMark(what: string): string {
  return `[TODO: ${what
    .replace(/[[\]\s]+/g, ' ')
    .trim()
    .slice(0, 200)}]`;
}

/** Whether the text is wholly template text, even in backticks or emphasis. */
export function isPlaceholder(text: string): boolean {
  if (text.length > LONGEST_PLACEHOLDER) return false;
  const bare = withoutComments(text).replace(/^[*_`]{1,4}|[*_`]{1,4}(?=[.。]?$)|\\(?=[[\]<>{}])/g, '');
  // A secret in angle brackets is no slot.
  return whole.isIn(bare) && !HTML_TAG.test(bare) && !bare.startsWith(`<${MASK}`);
}

function opensLikePlaceholder(text: string): boolean {
  return /^(?:[[(（【<{.…。?]|xxx)/i.test(text) || placeholders.starts(text);
}

/** Whether a slot or an XX starts within the first `length` characters of a value with a fixed shape. */
export function hasSlot(text: string, length: number): boolean {
  return (IN_FIXED_VALUE.exec(text.replace(XX_IN_NAME, 'oo'))?.index ?? length) < length;
}

export interface Slot extends Span {
  /** With its brackets. */
  text: string;
}

const INNER = '[^{}\\n]';
const BRACES = `\\{\\{${INNER}{1,200}\\}\\}|(?<![$@])\\{(?! )${INNER}{1,200}(?:\\{${INNER}{1,80}\\}${INNER}{0,80})?\\}`;
const ANGLES = '(?<!\\w)<(?![/!=\\d -])(?!\\w+:\\S)[^<>="@\\n]{1,200}(?<![/ -])>';
/** Not a link, an image, an index, a checkbox, a footnote or an alert. */
const SQUARES = '(?<![\\w\\]![])\\[(?![ xX~]\\]|[\\^!])[^[\\]{}\\n]{1,200}\\](?![([])';
const ANY_SLOT = new RegExp(`${BRACES}|${ANGLES}|${SQUARES}`, 'g');
const VOID_TAGS = ['br', 'hr'];

/** Finds what a template may mean as a slot. `tags` are the HTML elements of the whole file, which are none. */
export function findSlots(text: string, tags: Set<string>): Slot[] {
  return [...text.matchAll(ANY_SLOT)]
    .filter(([slot]) => !(slot.startsWith('<') && tags.has(slot.slice(1, -1).toLowerCase())))
    .map(({ 0: slot, index }) => ({ text: slot, start: index, end: index + slot.length }));
}

/** `<summary>` is an element where it is closed, and a slot elsewhere. */
export function htmlTagsOf(text: string): Set<string> {
  return new Set([...VOID_TAGS, ...[...text.matchAll(/<\/([\w-]{1,40})>/g)].map(([, name]) => name!.toLowerCase())]);
}

/** The word that a slot is part of, such as `docs/{name}.md`, where it goes on from a name or a path. */
export function wordAround(text: string, { start, end }: Span): Span | undefined {
  const before = /[\w./-]*[\w/]$/.exec(text.slice(Math.max(0, start - 80), start))?.[0];
  if (!before || /^_+$/.test(before)) return undefined;
  return { start: start - before.length, end: end + /^(?:[\w./-]*\w)?/.exec(text.slice(end, end + 80))![0].length };
}
