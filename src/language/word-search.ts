// Finds words by looking up each word of a text. A regular expression for each list takes far longer to compile than to use.
import { addTo } from '../base/groups.ts';
import type { Span } from '../base/text.ts';

/** For a character class: the letters beyond ASCII of the scripts in which a word ends at a space. */
export const SPACED =
  '\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u05bd\\u05d0-\\u05ea\\u0620-\\u06d3\\u0900-\\u0963\\u0971-\\u0dff\\u10a0-\\u10ff\\u1e00-\\u1fff';
const IN_WORD = new RegExp(`[\\w${SPACED}]`);

const SPACE = 0x20;
const IS_IN_WORD = 0x10000;
const IS_KNOWN = 0x20000;
const LONG_TEXT = 1000;

/** For each character that has been met: the code of its capital, and the two flags. */
const traits = new Int32Array(0x10000);

function traitsOf(code: number): number {
  return traits[code] || (traits[code] = learn(String.fromCharCode(code)));
}

/** As under a pattern's `i` flag, ß does not become SS, nor ı an I. */
function learn(character: string): number {
  const upper = character.toUpperCase();
  const capital = upper.length > 1 || (upper < '\x80' && character >= '\x80') ? character : upper;
  return IS_KNOWN | (IN_WORD.test(character + capital) ? IS_IN_WORD : 0) | capital.charCodeAt(0);
}

/** A text's tokens: its runs of letters and digits, and each other character but a space. */
class Tokens {
  text = '';
  count = 0;
  starts = new Int32Array(LONG_TEXT);
  /** A hash of each, which ignores case. */
  keys = new Int32Array(LONG_TEXT);

  of(text: string, most = Infinity): this {
    if (text === this.text) return this;
    if (text.length > this.starts.length)
      [this.starts, this.keys] = [new Int32Array(text.length), new Int32Array(text.length)];
    const { starts, keys } = this;
    let count = 0;
    for (let at = 0; at < text.length && count < most;) {
      const start = at;
      const code = text.charCodeAt(at++);
      if (code === SPACE) continue;
      let key = traitsOf(code);
      for (let next = key; next & IS_IN_WORD && at < text.length; at++) {
        next = traitsOf(text.charCodeAt(at));
        if (!(next & IS_IN_WORD)) break;
        key = (Math.imul(key, 31) + next) & 0x3fffffff;
      }
      starts[count] = start;
      keys[count++] = key;
    }
    this.text = text;
    this.count = count;
    return this;
  }
}

// List after list is held against one text. A whole file is asked about again after many short texts.
const [ofShortText, ofLongText, ofWord] = [new Tokens(), new Tokens(), new Tokens()];

/** Words by their first token. */
export class WordSearch {
  readonly #byKey = new Map<number, string[]>();

  constructor(words: readonly string[]) {
    for (const written of words) {
      const word = written.trimStart();
      if (word) addTo(this.#byKey, ofWord.of(word, 1).keys[0]!, word);
    }
  }

  /** Gives `visit` the longest word at each place where there is one, until it returns true. Returns whether it did. */
  some(text: string, visit: (start: number, end: number) => boolean): boolean {
    const { starts, keys, count } = (text.length > LONG_TEXT ? ofLongText : ofShortText).of(text);
    for (let index = 0; index < count; index++) {
      const words = this.#byKey.get(keys[index]!);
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
}

/** It may not end between two letters of a word. Chinese, Japanese, Korean and Thai letters never make one. */
function standsAt(word: string, text: string, start: number): boolean {
  const end = start + word.length;
  if (end > text.length) return false;
  for (let at = word.length - 1; at >= 0; at--)
    if (traitsOf(word.charCodeAt(at)) !== traitsOf(text.charCodeAt(start + at))) return false;
  return end === text.length || !(traitsOf(text.charCodeAt(end - 1)) & traitsOf(text.charCodeAt(end)) & IS_IN_WORD);
}
