// The one word matcher.
import { addTo } from '../base/groups.ts';
import { escapeRegExp } from '../base/text.ts';

// Spelt as ranges, since V8 takes a millisecond to compile each Unicode property class.
/** For a character class: the letters beyond ASCII, of any script. */
export const LETTERS = '\\u00c0-\\u1fff\\u3040-\\ud7ff';
const ANY_LETTER = new RegExp(`[a-zA-Z\\d${LETTERS}]`);
/** Those of the scripts in which a word ends at a space. */
const SPACED =
  '\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u05bd\\u05d0-\\u05ea\\u0620-\\u06d3\\u0900-\\u0963\\u0971-\\u0dff\\u10a0-\\u10ff\\u1e00-\\u1fff';
/** Those, and their other cases. */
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

const MOST_GLANCES = 100;
const CHARACTERS_A_GLANCE = 200;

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

/** Whether the text has no word but those of the lists. */
export function isMadeOf(text: string, lists: WordList[]): boolean {
  return !ANY_LETTER.test(lists.reduce((rest, list) => list.removeFrom(rest), text));
}

type Words = readonly string[] | (() => readonly string[]);

/** Words to look for, in any case. Nothing is compiled before its first use. */
export class WordList {
  #all: Words;
  readonly #around: ((any: string) => string) | undefined;
  #glances = 0;
  #upper: string[] | undefined;
  #simplePattern: RegExp | undefined;
  #pattern: RegExp | undefined;
  #set: Set<string> | undefined;
  #atStart: WordList | undefined;
  #atEnd: WordList | undefined;

  constructor(all: Words, around?: (any: string) => string) {
    this.#all = all;
    this.#around = around;
  }

  get all(): readonly string[] {
    return typeof this.#all === 'function' ? (this.#all = this.#all()) : this.#all;
  }

  /** The same words, placed in a larger pattern. */
  within(around: (any: string) => string): WordList {
    return new WordList(() => this.all, around);
  }

  /** Pattern source, for a pattern that has several lists in it. */
  get source(): string {
    const any = anyWord(this.all);
    return this.#around?.(any) ?? any;
  }

  /** Global, and shared: for the methods of strings, not for `test` or `exec`. */
  get pattern(): RegExp {
    return (this.#pattern ??= new RegExp(this.source, 'gi'));
  }

  /** Whether the list has exactly this word. */
  has(word: string): boolean {
    return (this.#set ??= new Set(this.all)).has(word);
  }

  isIn(text: string): boolean {
    return this.#mayBeIn(text) && text.search(this.#patternFor(text)) >= 0;
  }

  starts(text: string): boolean {
    return this.#mayBeIn(text) && (this.#atStart ??= this.within((any) => `^${any}`)).isIn(text);
  }

  ends(text: string): boolean {
    return this.#mayBeIn(text) && (this.#atEnd ??= this.within((any) => `${any}$`)).isIn(text);
  }

  allIn(text: string): string[] {
    return (this.#mayBeIn(text) && text.match(this.#patternFor(text))) || [];
  }

  split(text: string): string[] {
    return text.split(this.#patternFor(text));
  }

  /** Leaves a space for each match. */
  removeFrom(text: string): string {
    return this.#mayBeIn(text) ? text.replace(this.#patternFor(text), ' ') : text;
  }

  /** The edges' letters beyond ASCII take two thirds of the time to compile, and most texts have none. */
  #patternFor(text: string): RegExp {
    if (MAY_BE_SPACED.test(text)) return this.pattern;
    this.#simplePattern ??= new RegExp(this.source.replaceAll(NOT_AFTER_SPACED, '').replaceAll(SPACED, ''), 'gi');
    return this.#simplePattern;
  }

  /** Most lists meet only a few short texts that have none of their words, and need no compiling at all. */
  #mayBeIn(text: string): boolean {
    if (this.#simplePattern ?? this.#around) return true;
    this.#glances += 1 + text.length / CHARACTERS_A_GLANCE;
    if (this.#glances > MOST_GLANCES) return true;
    const upper = text.toUpperCase();
    return (this.#upper ??= this.all.map((word) => word.toUpperCase())).some((word) => upper.includes(word));
  }
}
