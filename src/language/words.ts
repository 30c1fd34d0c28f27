// The one word matcher: lists of words, spelt as regular expressions.
import { addTo } from '../base/groups.ts';
import { once } from '../base/memo.ts';
import { escapeRegExp, matchesOf, type Span, spanOfMatch } from '../base/text.ts';

// Spelt as ranges, since V8 takes a millisecond to compile each Unicode property class.
/** For a character class: the letters beyond ASCII, of any script. */
export const LETTERS = '\\u00c0-\\u1fff\\u3040-\\ud7ff';
/** Those of the scripts in which a word ends at a space. */
const SPACED =
  '\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u05bd\\u05d0-\\u05ea\\u0620-\\u06d3\\u0900-\\u0963\\u0971-\\u0dff\\u10a0-\\u10ff\\u1e00-\\u1fff';
/** The letters of `SPACED`, and their other cases. */
const MAY_BE_SPACED = /[\u00b5\u00c0-\u1fff\u2c60-\u2d2d\ua640-\ua7ff]/;
const ANY_LETTER = new RegExp(`[a-zA-Z\\d${LETTERS}]`);

const LONGEST_PHRASE = 100;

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
  const spell = (text: string): string => loosen(escapeRegExp(text).replaceAll("'", "['’]"));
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
  readonly #mayBeIn: ((text: string) => boolean) | undefined;
  #whole: RegExp | undefined;
  #simple: RegExp | undefined;

  /** `mayBeIn` is true of every text that has a match. */
  constructor(source: () => string, mayBeIn?: (text: string) => boolean) {
    this.#source = once(source);
    this.#mayBeIn = mayBeIn;
  }

  /** For a pattern that has several lists in it. */
  get source(): string {
    return this.#source();
  }

  isIn(text: string): boolean {
    return this.#mayBeIn?.(text) !== false && text.search(this.#patternFor(text)) >= 0;
  }

  /** With their groups, and no more than `most`. */
  matchesIn(text: string, most?: number): RegExpExecArray[] {
    return this.#mayBeIn?.(text) !== false ? matchesOf(this.#patternFor(text), text, most) : [];
  }

  spansIn(text: string, most?: number): Span[] {
    return this.matchesIn(text, most).map(spanOfMatch);
  }

  allIn(text: string): string[] {
    return this.matchesIn(text).map(([match]) => match);
  }

  split(text: string, most?: number): string[] {
    const spans = this.spansIn(text, most);
    return [...spans.map(({ start }, at) => text.slice(spans[at - 1]?.end ?? 0, start)), text.slice(spans.at(-1)?.end)];
  }

  /** Leaves a space for each match, or for each of the first `most`. */
  removeFrom(text: string, most?: number): string {
    return this.split(text, most).join(' ');
  }

  /** The edges' letters beyond ASCII take two thirds of the time to compile, and most texts have none. */
  #patternFor(text: string): RegExp {
    if (MAY_BE_SPACED.test(text)) return (this.#whole ??= new RegExp(this.source, 'gi'));
    return (this.#simple ??= new RegExp(this.source.replaceAll(NOT_AFTER_SPACED, '').replaceAll(SPACED, ''), 'gi'));
  }
}

/** Whole words to look for, in any case, and the longest where several fit. */
export class WordList extends WordPattern {
  readonly #all: () => readonly string[];
  readonly #set = once(() => new Set(this.all));
  readonly #last = this.within((any) => `${any}$`);

  constructor(all: () => readonly string[]) {
    super(() => anyWord(this.all));
    this.#all = once(all);
  }

  get all(): readonly string[] {
    return this.#all();
  }

  /** The words placed in a larger pattern, which cannot match without one of them. */
  within(around: (any: string) => string): WordPattern {
    return new WordPattern(
      () => around(this.source),
      (text) => this.isIn(text),
    );
  }

  /** Whether the list has exactly this word. */
  has(word: string): boolean {
    return this.#set().has(word);
  }

  starts(text: string): boolean {
    return this.matchesIn(text.slice(0, LONGEST_PHRASE), 1)[0]?.index === 0;
  }

  ends(text: string): boolean {
    return this.#last.isIn(text.slice(-LONGEST_PHRASE));
  }
}

/** Whether the text has no word but those of the lists. */
export function isMadeOf(text: string, lists: WordList[]): boolean {
  return !ANY_LETTER.test(lists.reduce((rest, list) => list.removeFrom(rest), text));
}
