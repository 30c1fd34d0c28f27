import { addTo } from '../base/groups.ts';
import { once } from '../base/memo.ts';
import { matchesOf } from '../base/text.ts';
import { languages } from '../generated/languages.js';
import { words } from './languages.ts';
import { WordList } from './words.ts';

/** A word, or one Han character. Another text has it if it has any of the keys. */
interface Term {
  keys: string[];
  weight: number;
}

/** What a text says, without its order, inflections, punctuation and small words. Negations are not understood. */
export interface Wording {
  terms: Term[];
  keys: Set<string>;
  /** Roughly, the number of words. */
  weight: number;
}

const HAN = '\\u3005\\u3400-\\u9fff';
const KATAKANA = '\\u30a1-\\u30fa\\u30fc';
/** Hiragana is left out: it mostly spells particles and endings. */
const TOKEN = `([${HAN}]+)|[${KATAKANA}]+|\\d+(?:\\.\\d+)*|[a-z\\u00df-\\u1fff\\uac00-\\ud7af][a-z\\d\\u00df-\\u1fff\\uac00-\\ud7af]*`;
/** Most Chinese and Japanese words have two characters. */
const HAN_WEIGHT = 0.5;
const SHORTEST_STEM = 3;
const MOST_CANDIDATES = 24;

const lexicon = once(() => {
  const isOneWord = (word: string): boolean => /^\w+$/.test(word);
  const stopWords = words('similarity.stopWords').all;
  const stems = new Map<string, string>();
  // What has no spaces around it, or has one inside, is replaced before the text is cut up.
  const phrases = new Map(stopWords.filter((word) => !isOneWord(word)).map((word) => [word, '']));
  for (const [key, group] of Object.values(languages).flatMap(({ synonyms = {} }) => Object.entries(synonyms))) {
    for (const word of group) {
      if (isOneWord(word)) stems.set(stem(word), stem(key));
      else phrases.set(word, key);
    }
  }
  return {
    stopWords: new Set(stopWords),
    stems,
    phrases,
    // A katakana word may not be cut out of a longer one.
    search: new WordList(() => [...phrases.keys()]).within((any) => `(?!(?<=[${KATAKANA}])[${KATAKANA}])${any}`),
    token: new RegExp(TOKEN, 'g'),
  };
});

/** A Han character counts as shared only along with a neighbour, which finds words without a dictionary. */
export function wordingOf(text: string): Wording {
  const { stopWords, stems, token } = lexicon();
  const wording: Wording = { terms: [], keys: new Set(), weight: 0 };
  const add = (keys: string[], weight: number): void => {
    if (keys.every((key) => wording.keys.has(key))) return;
    wording.terms.push({ keys, weight });
    wording.weight += weight;
  };
  const spaced = withPhrasesReplaced(text.normalize('NFKC').toLowerCase());
  for (const { 0: word, 1: han } of matchesOf(token, spaced)) {
    if (stopWords.has(word)) continue;
    if (!han) {
      const key = stem(word);
      add([stems.get(key) ?? key], 1);
      wording.keys.add(stems.get(key) ?? key);
      continue;
    }
    const pairs = Array.from({ length: han.length - 1 }, (_, at) => han.slice(at, at + 2));
    for (let at = 0; at < han.length; at++)
      add(pairs.length ? pairs.slice(Math.max(at - 1, 0), at + 1) : [han], HAN_WEIGHT);
    for (const key of [...pairs, ...han]) wording.keys.add(key);
  }
  return wording;
}

function withPhrasesReplaced(text: string): string {
  const { phrases, search } = lexicon();
  const found = search.allIn(text);
  return search.split(text).reduce((before, after, at) => `${before} ${phrases.get(found[at - 1]!) ?? ''} ${after}`);
}

function stem(word: string): string {
  if (word.endsWith('ー')) return word.slice(0, -1);
  if (/\d$/.test(word)) return word;
  // A letter of a syllabic script says as much as two or three of an alphabet.
  const shortest = word > '\u3000' ? SHORTEST_STEM - 1 : SHORTEST_STEM;
  const fits = (ending: string): boolean => word.endsWith(ending) && word.length - ending.length >= shortest;
  const bare = word.slice(0, word.length - (words('similarity.endings').all.find(fits)?.length ?? 0));
  return bare.at(-1) === bare.at(-2) ? bare.slice(0, -1) : bare;
}

/** How much of `part` one or another of the wordings has, from 0 to 1. */
export function coverage(part: Wording, ...within: Wording[]): number {
  let shared = 0;
  for (const { keys, weight } of part.terms) {
    if (within.some((other) => keys.some((key) => other.keys.has(key)))) shared += weight;
  }
  return shared && shared / part.weight;
}

/** From 0 to 1, where 1 means that each has all of the other. */
export function similarity(one: Wording, other: Wording): number {
  return Math.min(coverage(one, other), coverage(other, one));
}

/** Finds the few items worth comparing with a text, so that comparing two long lists is not quadratic. */
export class WordingIndex<Item> {
  readonly #byKey = new Map<string, Item[]>();

  get isEmpty(): boolean {
    return this.#byKey.size === 0;
  }

  add(wording: Wording, item: Item): void {
    for (const key of wording.keys) addTo(this.#byKey, key, item);
  }

  /** A bounded number of items that share a term with the wording, those that share its rarest terms first. */
  candidates({ terms }: Wording): Item[] {
    const lists = terms.flatMap(({ keys }) => keys.map((key) => this.#byKey.get(key) ?? []));
    const found = new Set<Item>();
    for (const list of lists.sort((a, b) => a.length - b.length)) {
      for (const item of list) if (found.add(item).size === MOST_CANDIDATES) return [...found];
    }
    return [...found];
  }
}

/** Makes a test of whether one of the wordings has that share of another. */
export function coverageTest(wordings: Wording[], share: number): (part: Wording) => boolean {
  const index = new WordingIndex<Wording>();
  for (const wording of wordings) index.add(wording, wording);
  return (part) => index.candidates(part).some((it) => coverage(part, it) >= share);
}
