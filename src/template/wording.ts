// What a template's wording says about a piece of its text.
import { oncePerKey } from '../base/memo.ts';
import { plainText } from '../read/template-text.ts';
import { keyOf, readName } from '../schema/names.ts';
import { type ListName, words } from '../language/languages.ts';
import { groupBy } from '../base/groups.ts';
import { LETTERS } from '../language/words.ts';

type List = ListName extends infer Name ? (Name extends `templates.${infer Key}` ? Key : never) : never;

export function mentions(text: string, list: List): boolean {
  return words(`templates.${list}`).isIn(text);
}

export function opensWith(text: string, list: List): boolean {
  return words(`templates.${list}`).starts(text);
}

const keysOf = oncePerKey((list) => new Set(words(`templates.${list as List}`).all.map(keyOf)));

export function isNamed(name: string, list: List): boolean {
  return readName(name).keys.some((key) => keysOf(list).has(key));
}

/** Whether the text lets its place be left out, or asks for it only on a condition. */
export function saysOptional(text: string): boolean {
  const plain = plainText(text);
  if (mentions(plain, 'optional') || mentions(plain, 'removals')) return true;
  // "If there are none, write None" asks for an answer either way.
  return !words('reading.none').isIn(plain) && plain.split(/[[{<(（]/).some((it) => opensWith(it, 'conditions'));
}

/** Whether the text tells the writer what to write, as "Describe the change." does. */
export function isInstruction(text: string): boolean {
  return (
    opensWith(text, 'instructionOpenings') || words('templates.instructionEndings').ends(text.replace(/[.。]$/, ''))
  );
}

const COUNTER = new RegExp(`(?<![\\d.])\\d{1,2}(?![\\d.])|(?<=[ ${LETTERS}])[A-E]\\b|(?<=.)[一二三四五六七八九]`);
/** A word or two with a counter, and then a title. */
const NUMBERED = /^(\S+(?: \S+){0,2}?)(?:[:：]|\.? [-–—] |\. | [(（])/;

/** The texts that are one text counted up, such as "Task 1" and "Task 2". */
export function seriesAmong(texts: string[]): Set<string> {
  const counted = [...new Set(texts)].filter((it) => COUNTER.test(it));
  const groups = groupBy(counted, (text) => text.replace(new RegExp(COUNTER, 'g'), '#'));
  const countsFromOne = ([first, second]: string[]): boolean =>
    second !== undefined && /^(?:0?[01]|A|一)$/.test(COUNTER.exec(first!)![0]);
  return new Set([...groups.values()].filter(countsFromOne).flat());
}

/** The headings such as "Phase 1: Discovery", whose titles are examples too, each with its "Phase {n}". */
export function numberedAmong(headings: string[]): Map<string, string> {
  const heads = headings.map((heading) => NUMBERED.exec(plainText(heading))?.[1] ?? '');
  const series = seriesAmong(heads);
  const isExample = (head: string): boolean =>
    new RegExp(`[a-z${LETTERS}]`).test(head) &&
    (series.has(head) || head.endsWith(' 1')) &&
    !mentions(head, 'divisions');
  const named = (head: string, at: number) => [headings[at]!, head.replace(COUNTER, '{n}')] as const;
  return new Map(heads.flatMap((head, at) => (isExample(head) ? [named(head, at)] : [])));
}
