// The one word matcher: lists of words, spelt as regular expressions.
import { groupBy } from '../base/groups.ts';
import { once } from '../base/memo.ts';
import { escapeRegExp, matchesOf, type Span, spanOfMatch } from '../base/text.ts';

// Spelt as ranges, since V8 takes a millisecond to compile each Unicode property class.
/** For a character class: the letters beyond ASCII, of any script. */
export const LETTERS = '\\u00c0-\\u1fff\\u3040-\\ud7ff';
/** Those of the scripts in which a word ends at a space. */
const SPACED =
  '\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u05bd\\u05d0-\\u05ea\\u0620-\\u06d3\\u0900-\\u0963\\u0971-\\u0dff\\u10a0-\\u10ff\\u1e00-\\u1fff';
/** The letters of `SPACED` with their other cases, and those of Chinese, Japanese and Korean. */
const MAY_BE_SPACED = /[\u00b5\u00c0-\u1fff\u2c60-\u2d2d\ua640-\ua7ff]/;
const WIDE = /[\u3000-\ud7ff\uff00-\uffef]/;
const MAY_BE_EITHER = /[\u00b5\u00c0-\u1fff\u2c60-\u2d2d\u3000-\ud7ff\uff00-\uffef]/;
/** Around the words that open with a wide letter. They match nothing themselves. */
const [WIDE_START, WIDE_END] = ['(?=[\\u3000-\\uffff])', '(?=)'];
const WIDE_WORDS = new RegExp(`${escapeRegExp(WIDE_START)}.*?${escapeRegExp(WIDE_END)}`, 'g');
const ANY_LETTER = new RegExp(`[a-zA-Z\\d${LETTERS}]`);

const LONGEST_PHRASE = 100;

const PLAIN_SEARCHES = 50;

const [HAS_SPACED, HAS_WIDE] = [1, 2];
/** List after list is held against one text. */
let last = { text: '', scripts: 0 };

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
  // In this order a word comes before each that it starts with, and the wide ones come first and the ASCII ones last.
  const sorted = list.join('\0').toLowerCase().split('\0').sort().reverse().filter(Boolean);
  const wide = sorted.findLastIndex((word) => word >= '\u3000') + 1;
  const spell = (words: string[]): string =>
    loosen(escapeRegExp(words.join('\0')).replaceAll("'", "['’]")).replaceAll('\0', '|');
  // Grouped by their first letter, which makes a search several times faster.
  const grouped = (words: string[]): string =>
    [...groupBy(words, (word) => word[0]!)]
      .map(([first, all]) => `${first}(?:${spell(all.map((it) => it.slice(1)))})`)
      .join('|');
  const ascii = sorted.filter((word) => /^[a-z\d]/.test(word));
  const others = sorted.slice(wide).filter((word) => !/^[a-z\d]/.test(word));
  const patterns = [
    ascii.length > 0 && `${ASCII_STARTS[edge]}(?:${grouped(ascii)})`,
    others.length > 0 && `${EDGES[edge]}(?:${spell(others)})`,
    wide > 0 && `${WIDE_START}(?:${grouped(sorted.slice(0, wide))})${WIDE_END}`,
  ];
  return `(?:(?:${patterns.filter(Boolean).join('|') || '(?!)'})${EDGES[edge]})`;
}

/** A pattern with words in it, which ignores case. It is spelt and compiled when a text first needs it. */
export class WordPattern {
  readonly #source: () => string;
  readonly #mayBeIn: ((text: string) => boolean) | undefined;
  readonly #patterns: RegExp[] = [];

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
    if (this.#mayBeIn?.(text) === false) return false;
    const pattern = this.#patternFor(text);
    pattern.lastIndex = 0;
    return pattern.test(text);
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
    return this.isIn(text) ? this.split(text, most).join(' ') : text;
  }

  /** What a pattern says of other scripts takes most of the time to compile and to run, and most texts have none. */
  #patternFor(text: string): RegExp {
    if (text !== last.text) last = { text, scripts: scriptsOf(text) };
    const { scripts } = last;
    if (this.#patterns[scripts]) return this.#patterns[scripts];
    const source = scripts & HAS_WIDE ? this.source : this.source.replace(WIDE_WORDS, '(?!)');
    const simple = (): string => source.replaceAll(NOT_AFTER_SPACED, '').replaceAll(SPACED, '');
    return (this.#patterns[scripts] = new RegExp(scripts & HAS_SPACED ? source : simple(), 'gi'));
  }
}

function scriptsOf(text: string): number {
  return MAY_BE_EITHER.test(text) ? (MAY_BE_SPACED.test(text) ? HAS_SPACED : 0) | (WIDE.test(text) ? HAS_WIDE : 0) : 0;
}

/** Whole words to look for, in any case, and the longest where several fit. */
export class WordList extends WordPattern {
  readonly #all: () => readonly string[];
  readonly #set = once(() => new Set(this.all));
  readonly #lowerCase = once(() => this.all.join('\0').toLowerCase().split('\0'));
  #plainSearches = PLAIN_SEARCHES;
  readonly #last = this.within((any) => `${any}$`);

  constructor(all: () => readonly string[]) {
    super(
      () => anyWord(this.all),
      (text) => this.#mayHold(text),
    );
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

  /** A pattern costs more to compile than a small run spends using it, so the first texts are searched without one. */
  #mayHold(text: string): boolean {
    if (this.#plainSearches-- <= 0) return true;
    const plain = text.toLowerCase().replaceAll('’', "'");
    const holds = this.#lowerCase().some((word) => plain.includes(word));
    if (holds) this.#plainSearches = 0;
    return holds;
  }
}

/** Whether the text has no word but those of the lists. */
export function isMadeOf(text: string, lists: WordList[]): boolean {
  return !ANY_LETTER.test(lists.reduce((rest, list) => list.removeFrom(rest), text));
}
