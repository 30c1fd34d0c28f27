// Finds words by looking up each word of a text. A pattern for each list takes far longer to compile than to use.
import { addTo } from '../base/groups.ts';
import type { Span } from '../base/text.ts';

/** For a character class: the letters beyond ASCII of the scripts in which a word ends at a space. */
export const SPACED =
  '\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u05bd\\u05d0-\\u05ea\\u0620-\\u06d3\\u0900-\\u0963\\u0971-\\u0dff\\u10a0-\\u10ff\\u1e00-\\u1fff';
// eslint-disable-next-line no-misleading-character-class -- a vowel sign is a part of its word
const IN_WORD = new RegExp(`[\\w${SPACED}]`);

const IS_IN_WORD = 0x10000;
const IS_KNOWN = 0x20000;
const SPACE = IS_KNOWN | 0x20;
/** From here on stand Chinese, Japanese and Korean. */
const FIRST_WIDE = 0x3000;
const LONG_TEXT = 1000;

/** For each character that has been met: the code of its capital, and the two flags. */
const traits = new Int32Array(0x10000);

/** As under a pattern's `i` flag, ß does not become SS, nor ı an I. */
function learn(code: number): number {
  const character = String.fromCharCode(code);
  const upper = character.toUpperCase();
  const capital = upper.length > 1 || (upper < '\x80' && code >= 0x80) ? character : upper;
  return (traits[code] = IS_KNOWN | (IN_WORD.test(character + capital) ? IS_IN_WORD : 0) | capital.charCodeAt(0));
}

function traitsAt(text: string, at: number): number {
  const code = text.charCodeAt(at);
  return traits[code] || learn(code);
}

/** A text's tokens: its runs of letters and digits, and each other character but a space. */
class Tokens {
  count = 0;
  hasWide = false;
  starts = new Int32Array(LONG_TEXT);
  /** A hash of each, which ignores case. */
  keys = new Int32Array(LONG_TEXT);
  #text = '';

  of(text: string): this {
    if (text === this.#text) return this;
    const { length } = text;
    if (length > this.keys.length) [this.starts, this.keys] = [new Int32Array(length), new Int32Array(length)];
    const { starts, keys } = this;
    // The loop runs for every character of every note, so it reads only local names and spells `traitsAt` out.
    const known = traits,
      isInWord = IS_IN_WORD,
      space = SPACE;
    let last = -1;
    let highest = 0;
    for (let at = 0, before = 0, key = 0; at < length; at++) {
      const code = text.charCodeAt(at);
      const now = known[code] || learn(code);
      if (before & now & isInWord) keys[last] = key = (key * 31 + now) & 0xffffff;
      else if (now !== space) {
        starts[++last] = at;
        keys[last] = key = now;
        if (code > highest) highest = code;
      }
      before = now;
    }
    this.#text = text;
    this.count = last + 1;
    this.hasWide = highest >= FIRST_WIDE;
    return this;
  }
}

// List after list is held against one text. A whole file is asked about again after many short texts.
const [ofShortText, ofLongText, ofWord] = [new Tokens(), new Tokens(), new Tokens()];

/** Words by their first token. */
export class WordSearch {
  readonly longest: number = 0;
  readonly #byKey = new Map<number, string[]>();
  /** A bit for each key, which turns most tokens away far sooner than the map would. */
  readonly #sieve = new Uint8Array(0x100);
  /** Chinese, Japanese and Korean words, which are indexed when a text first has such letters. */
  readonly #wide: string[] = [];

  constructor(words: readonly string[]) {
    for (const word of words) {
      if (word.length > this.longest) this.longest = word.length;
      if (word.charCodeAt(0) >= FIRST_WIDE) this.#wide.push(word);
      else this.#add(word);
    }
  }

  /** Gives `visit` the longest word at each place where there is one, until it returns true. Returns whether it did. */
  some(text: string, visit: (start: number, end: number) => boolean): boolean {
    const { starts, keys, count, hasWide } = (text.length > LONG_TEXT ? ofLongText : ofShortText).of(text);
    while (hasWide && this.#wide.length > 0) this.#add(this.#wide.pop()!);
    const sieve = this.#sieve;
    for (let index = 0; index < count; index++) {
      const key = keys[index]!;
      const words = sieve[(key >> 3) & 0xff]! & (1 << (key & 7)) && this.#byKey.get(key);
      if (!words) continue;
      const start = starts[index]!;
      let length = 0;
      for (const word of words) if (word.length > length && standsAt(word, text, start)) length = word.length;
      if (length > 0 && visit(start, start + length)) return true;
    }
    return false;
  }

  /** From left to right, and not overlapping. */
  spansIn(text: string, most = Infinity): Span[] {
    const spans: Span[] = [];
    this.some(text, (start, end) => start >= (spans.at(-1)?.end ?? 0) && spans.push({ start, end }) >= most);
    return spans;
  }

  #add(word: string): void {
    const { keys, starts, count } = ofWord.of(word);
    if (count === 0) return;
    const key = keys[0]!;
    addTo(this.#byKey, key, word.slice(starts[0]));
    this.#sieve[(key >> 3) & 0xff]! |= 1 << (key & 7);
  }
}

/** It may not end between two letters of a word. Chinese, Japanese, Korean and Thai letters never make one. */
function standsAt(word: string, text: string, start: number): boolean {
  const end = start + word.length;
  if (end > text.length) return false;
  for (let at = word.length - 1; at >= 0; at--) if (traitsAt(word, at) !== traitsAt(text, start + at)) return false;
  return end === text.length || !(traitsAt(text, end - 1) & traitsAt(text, end) & IS_IN_WORD);
}
