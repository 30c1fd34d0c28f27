import type { Span } from '../base/text.ts';

export interface Slot extends Span {
  /** With its brackets. */
  text: string;
}

const INNER = '[^{}\\n]';
const BRACES = `\\{\\{${INNER}{1,200}\\}\\}|(?<![$@])\\{(?! )${INNER}{1,200}(?:\\{${INNER}{1,80}\\}${INNER}{0,80})?\\}`;
const ANGLES = '(?<!\\w)<(?![/!=\\d -])(?!\\w+:\\S)[^<>="@\\n]{1,200}(?<![/ -])>';
/** Not a link, an image, an index, a checkbox, a footnote or an alert. */
const SQUARES = '(?<![\\w\\]![])\\[(?![ xX~]\\]|[\\^!])[^[\\]{}\\n]{1,200}\\](?![([])';
const SLOT = new RegExp(`${BRACES}|${ANGLES}|${SQUARES}`, 'g');
const VOID_TAGS = ['br', 'hr'];

/** Finds what a template may mean as a slot. `tags` are the HTML elements of the whole file, which are none. */
export function findSlots(text: string, tags: Set<string>): Slot[] {
  return [...text.matchAll(SLOT)]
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
