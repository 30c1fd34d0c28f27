import { words } from '../language/languages.ts';
import { WordPattern } from '../language/words.ts';
import { withoutComments } from '../markdown/entry-text.ts';
import { MASK } from '../secrets/redact.ts';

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
