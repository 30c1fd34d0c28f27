import { LETTERS } from '../language/words.ts';

/** A heading, label or column head, reduced to what identifies it. */
export interface Name {
  /** What it may be looked up by, best first. */
  keys: string[];
  /** What trails the name, as written: `(in order)` or `— for Monday`. */
  remark: string;
}

const LONGEST_NAME = 200;
const MARKUP = /<!--.*?-->|<\/?(?:a|b|i|em|strong|span|code)\b[^<>]*>|\{#[^{}]*\}|(?<=\])\([^()]*\)|:[a-z_]+:(?=\s|$)/g;
// Spelt as ranges, since V8 takes a millisecond to compile each Unicode property class.
const SYMBOLS = /[\u2000-\u2bff]|[\ufe00-\ufe0f]|[\ud83c-\ud83e][\udc00-\udfff]/g;
const PUNCTUATION = /[^a-z0-9\u00c0-\u2fff\u3005-\u3007\u3040-\u30fa\u30fc-\uffff]/g;
const NUMBERING =
  /^[\s*_`~#[]*(?:\(?\d+(?:\.\d+)*(?:[.):、\s]|(?=[^\0-\x7f]))|\(?[一二三四五六七八九十]+[、.)]|(?:[ivx]+|[a-z])[.)]\s)/;
const REMARK = new RegExp(
  `\\s[-–—]{1,2}\\s.*$|(?:——|\\s[–—]).*$|(?<!\\])[(（](?:[^()（）]|[(（][^()（）]*[)）])*[)）][^\\w()（）${LETTERS}]*$`,
);
/** Most names have nothing to drop but case and spaces. */
const PLAIN_WORDS = /^[a-zA-Z \u3041-\u3096\u30a1-\u30fa\u30fc\u4e00-\u9fff\uac00-\ud7a3]*$/;
const NAME_SLOT = /\{[^{}]*\}/;
const NOT_LATIN = /[\u0370-\u1dff\u3040-\ud7ff]/;

const known = new Map<string, Name>();

/** Case, width, spacing, emphasis, emoji, leading numbers and punctuation all drop out of a key. */
export function keyOf(text: string): string {
  if (PLAIN_WORDS.test(text)) return text.toLowerCase().replaceAll(' ', '');
  return text
    .replace(MARKUP, '')
    .replace(SYMBOLS, ' ')
    .normalize('NFKC')
    .toLowerCase()
    .replace(NUMBERING, '')
    .replace(/&(?:amp;)?/g, 'and')
    .replace(PUNCTUATION, '');
}

export function readName(text: string): Name {
  if (text.length > LONGEST_NAME) return { keys: [], remark: '' };
  if (known.size > 10_000) known.clear();
  return known.get(text) ?? known.set(text, splitName(text)).get(text)!;
}

function splitName(text: string): Name {
  const keys = [keyOf(text)];
  let bare = text;
  // Twice, for a name that has both kinds of remark.
  for (let round = 0; round < 2; round++) {
    const match = REMARK.exec(bare);
    if (!match) break;
    const before = keyOf(bare.slice(0, match.index));
    // "1 - Snapshot" has a number, not a remark.
    if (!/\D/.test(before)) break;
    bare = bare.slice(0, match.index);
    keys.push(before);
  }
  const remark = text.slice(bare.length).trim();
  const [first = '', second = remark] = bare.split(/[/／|｜]/);
  if (second && NOT_LATIN.test(first) !== NOT_LATIN.test(second)) keys.push(keyOf(first), keyOf(second));
  return { keys: keys.filter(Boolean), remark };
}

/** Whether a section's name has a `{slot}`, which stands for any text. */
export function isOpenName(name: string): boolean {
  return name.includes('{') && NAME_SLOT.test(name);
}

/** Whether a heading is the open name with its slots filled, or left out. */
export function fitsOpenName(name: string, heading: string): boolean {
  const { keys } = readName(heading);
  const pieces = name.split(NAME_SLOT);
  // The mark keeps a piece in the middle from losing what looks like a leading number.
  const wanted = pieces.map((piece, index) => readName(index === 0 ? piece : `!${piece}!`).keys[0] ?? '');
  const [key = '', opening = ''] = [keys[0], wanted[0]];
  if (!key.startsWith(opening) || !keys.some((it) => it.endsWith(wanted.at(-1)!))) return false;
  let from = 0;
  if (!wanted.some(Boolean) || !wanted.every((piece) => (from = key.indexOf(piece, from)) >= 0)) return false;
  // "Tasks" is not "Task: {name}", so the opening has to end where a word does.
  const lastWord = /[a-z]+(?=[^a-z]*$)/i.exec(pieces[0]!)?.[0];
  return !lastWord || new RegExp(`${lastWord}(?![a-z])`, 'i').test(heading.normalize('NFKC'));
}

/** Finds things by any spelling of their names. */
export class NameIndex<Item> {
  readonly #items = new Map<string, Item>();

  /** Returns the item that had the name before, which keeps it. */
  add(name: string, item: Item): Item | undefined {
    const key = keyOf(name);
    const holder = this.#items.get(key);
    if (!holder) this.#items.set(key, item);
    return holder;
  }

  find(text: string): Item | undefined {
    if (this.#items.size === 0) return undefined;
    for (const key of readName(text).keys) {
      const item = this.#items.get(key);
      if (item) return item;
    }
    return undefined;
  }
}
