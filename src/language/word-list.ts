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

/** Matches anywhere but between two letters of a word. Chinese, Japanese, Korean and Thai letters never make one. */
const edgeOf = (ascii: string): string => `(?!(?<=[${ascii}${SPACED}])[${ascii}${SPACED}])`;
const EDGES = { word: edgeOf('\\w'), 'word-or-underscore': edgeOf('a-zA-Z\\d'), anywhere: '' };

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
  const patterns = [...groups.values()].map(
    (group) => `${spell(group[0]!.charAt(0))}(?:${group.map((word) => spell(word.slice(1))).join('|')})`,
  );
  return `(?:${EDGES[edge]}(?:${patterns.join('|') || '(?!)'})${EDGES[edge]})`;
}

/** Whether the text has no word but those of the lists. */
export function isMadeOf(text: string, lists: WordList[]): boolean {
  return !ANY_LETTER.test(lists.reduce((rest, list) => list.removeFrom(rest), text));
}

/** Words to look for, in any case. Nothing is compiled before its first use. */
export class WordList {
  readonly all: readonly string[];
  readonly #around: ((any: string) => string) | undefined;
  #glances = 0;
  #upper: string[] | undefined;
  #pattern: RegExp | undefined;
  #set: Set<string> | undefined;
  #atStart: WordList | undefined;
  #atEnd: WordList | undefined;

  constructor(all: readonly string[], around?: (any: string) => string) {
    this.all = all;
    this.#around = around;
  }

  /** The same words, placed in a larger pattern. */
  within(around: (any: string) => string): WordList {
    return new WordList(this.all, around);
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
    return this.#mayBeIn(text) && text.search(this.pattern) >= 0;
  }

  starts(text: string): boolean {
    return this.#mayBeIn(text) && (this.#atStart ??= this.within((any) => `^${any}`)).isIn(text);
  }

  ends(text: string): boolean {
    return this.#mayBeIn(text) && (this.#atEnd ??= this.within((any) => `${any}$`)).isIn(text);
  }

  allIn(text: string): string[] {
    return (this.#mayBeIn(text) && text.match(this.pattern)) || [];
  }

  split(text: string): string[] {
    return text.split(this.pattern);
  }

  /** Leaves a space for each match. */
  removeFrom(text: string): string {
    return this.#mayBeIn(text) ? text.replace(this.pattern, ' ') : text;
  }

  /** Compiling takes about a millisecond, and most lists meet only a few short texts that have none of their words. */
  #mayBeIn(text: string): boolean {
    if (this.#pattern ?? this.#around) return true;
    this.#glances += 1 + text.length / CHARACTERS_A_GLANCE;
    if (this.#glances > MOST_GLANCES) return true;
    const upper = text.toUpperCase();
    return (this.#upper ??= this.all.map((word) => word.toUpperCase())).some((word) => upper.includes(word));
  }
}
