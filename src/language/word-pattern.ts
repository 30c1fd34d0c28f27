// Words as part of a regular expression.
import { addTo } from '../base/groups.ts';
import { once } from '../base/memo.ts';
import { escapeRegExp, matchesOf } from '../base/text.ts';
import { SPACED } from './word-search.ts';

/** The letters of `SPACED`, and their other cases. */
const MAY_BE_SPACED = /[\u00b5\u00c0-\u1fff\u2c60-\u2d2d\ua640-\ua7ff]/;

/** Matches anywhere but between two letters of a word. Chinese, Japanese, Korean and Thai letters never make one. */
const edgeOf = (ascii: string): string => `(?!(?<=[${ascii}${SPACED}])[${ascii}${SPACED}])`;
const EDGES = { word: edgeOf('\\w'), 'word-or-underscore': edgeOf('a-zA-Z\\d'), anywhere: '' };
/** The same before an ASCII letter or digit, in a form that V8 searches for twice as fast. */
const NOT_AFTER_SPACED = `(?<![${SPACED}])`;
const ASCII_STARTS = {
  word: `\\b${NOT_AFTER_SPACED}`,
  'word-or-underscore': `(?<![a-zA-Z\\d])${NOT_AFTER_SPACED}`,
  anywhere: '',
};

interface Spelling {
  /** Where a match may begin and end. */
  edge?: keyof typeof EDGES;
  /** Makes pattern source of a word's escaped text. */
  loosen?: (source: string) => string;
}

/** Pattern source that matches any of the words, and the longest where several fit. For use with the `i` flag. */
export function anyWord(list: readonly string[], { edge = 'word', loosen = (it) => it }: Spelling = {}): string {
  // Grouped by their first character, which makes a search several times faster.
  const groups = new Map<string, string[]>();
  for (const word of list.toSorted((a, b) => b.length - a.length)) {
    const key = word.charAt(0).toLowerCase();
    addTo(groups, key, word);
  }
  const spell = (text: string): string => loosen(escapeRegExp(text));
  const byStart = new Map<string, string[]>();
  for (const group of groups.values()) {
    const first = group[0]!.charAt(0);
    // Most groups are beyond ASCII, and one test passes over them all.
    const start = /[a-z\d]/i.test(first) ? ASCII_STARTS[edge] : (first < '\x80' ? '' : '(?![\\0-\\x7f])') + EDGES[edge];
    addTo(byStart, start, `${spell(first)}(?:${group.map((word) => spell(word.slice(1))).join('|')})`);
  }
  const patterns = Array.from(byStart, ([start, patterns]) => `${start}(?:${patterns.join('|')})`);
  return `(?:(?:${patterns.join('|') || '(?!)'})${EDGES[edge]})`;
}

/** A pattern with words in it, which ignores case. It is spelt and compiled when a text first needs it. */
export class WordPattern {
  readonly #source: () => string;
  readonly #mayBeIn: (text: string) => boolean;
  #whole: RegExp | undefined;
  #simple: RegExp | undefined;

  /** `mayBeIn` is true of every text that has a match. */
  constructor(source: () => string, mayBeIn: (text: string) => boolean = () => true) {
    this.#source = once(source);
    this.#mayBeIn = mayBeIn;
  }

  isIn(text: string): boolean {
    return this.#mayBeIn(text) && text.search(this.#patternFor(text)) >= 0;
  }

  allIn(text: string): string[] {
    return (this.#mayBeIn(text) && text.match(this.#patternFor(text))) || [];
  }

  /** With their groups. */
  matchesIn(text: string): RegExpExecArray[] {
    return this.#mayBeIn(text) ? matchesOf(this.#patternFor(text), text) : [];
  }

  split(text: string): string[] {
    return this.#mayBeIn(text) ? text.split(this.#patternFor(text)) : [text];
  }

  /** Leaves a space for each match. */
  removeFrom(text: string): string {
    return this.#mayBeIn(text) ? text.replace(this.#patternFor(text), ' ') : text;
  }

  /** The edges' letters beyond ASCII take two thirds of the time to compile, and most texts have none. */
  #patternFor(text: string): RegExp {
    if (MAY_BE_SPACED.test(text)) return (this.#whole ??= new RegExp(this.#source(), 'gi'));
    return (this.#simple ??= new RegExp(this.#source().replaceAll(NOT_AFTER_SPACED, '').replaceAll(SPACED, ''), 'gi'));
  }
}
