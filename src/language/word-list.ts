// The one word matcher.
import type { Span } from '../base/text.ts';
import { anyWord, WordPattern } from './word-pattern.ts';
import { WordSearch } from './word-search.ts';

// Spelt as ranges, since V8 takes a millisecond to compile each Unicode property class.
/** For a character class: the letters beyond ASCII, of any script. */
export const LETTERS = '\\u00c0-\\u1fff\\u3040-\\ud7ff';
const ANY_LETTER = new RegExp(`[a-zA-Z\\d${LETTERS}]`);

/** Whether the text has no word but those of the lists. */
export function isMadeOf(text: string, lists: WordList[]): boolean {
  return !ANY_LETTER.test(lists.reduce((rest, list) => list.removeFrom(rest), text));
}

type Words = readonly string[] | (() => readonly string[]);

const anywhere = (): boolean => true;

/** Whole words to look for, in any case, and the longest where several fit. Nothing is prepared before its first use. */
export class WordList {
  #all: Words;
  #indexed: WordSearch | undefined;
  #source: string | undefined;
  #set: Set<string> | undefined;

  constructor(all: Words) {
    this.#all = all;
  }

  get all(): readonly string[] {
    return typeof this.#all === 'function' ? (this.#all = this.#all()) : this.#all;
  }

  /** Pattern source, for a pattern that has several lists in it. */
  get source(): string {
    return (this.#source ??= anyWord(this.all));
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
    return (this.#set ??= new Set(this.all)).has(word);
  }

  isIn(text: string): boolean {
    return this.#search.some(text, anywhere);
  }

  starts(text: string): boolean {
    return this.firstIn(text.slice(0, this.#search.longest + 1))?.start === 0;
  }

  ends(text: string): boolean {
    return this.#search.some(text, (_, end) => end === text.length);
  }

  firstIn(text: string): Span | undefined {
    return this.spansIn(text, 1)[0];
  }

  spansIn(text: string, most?: number): Span[] {
    return this.#search.spansIn(text, most);
  }

  allIn(text: string): string[] {
    return this.spansIn(text).map(({ start, end }) => text.slice(start, end));
  }

  /** At the first `most` words, if that is given. */
  split(text: string, most?: number): string[] {
    const spans = this.spansIn(text, most);
    const pieces = spans.map(({ start }, at) => text.slice(at > 0 ? spans[at - 1]!.end : 0, start));
    pieces.push(text.slice(spans.at(-1)?.end));
    return pieces;
  }

  /** Leaves a space for each word, or for each of the first `most`. */
  removeFrom(text: string, most?: number): string {
    return this.isIn(text) ? this.split(text, most).join(' ') : text;
  }

  get #search(): WordSearch {
    return (this.#indexed ??= new WordSearch(this.all));
  }
}
