import { type ListName, words } from '../language/languages.ts';

/** Longer than any word of a list. */
const REACH = 24;
const JOINT = /[\d_]|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g;

/** The lower-case Latin words of a phrase or an identifier in any casing. */
export function wordsOf(text: string): string[] {
  return (text.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).map((word) => word.toLowerCase());
}

/** A list whose words are also found inside a name, such as `publicKey` or `TOKEN_ID`. */
function inNames(name: ListName): Record<'has' | 'occursIn' | 'starts' | 'ends', (text: string) => boolean> {
  return {
    has: (word) => words(name).has(word),
    occursIn: (text) => words(name).isIn(text.replace(JOINT, ' ')),
    starts: (text) => words(name).starts(text.slice(0, REACH).replace(/[\d_]/g, ' ')),
    ends: (text) => words(name).ends(text.slice(-REACH).replace(JOINT, ' ')),
  };
}

export const links = inNames('secrets.link');
export const backLinks = inNames('secrets.backLink');
export const changeWords = inNames('secrets.change');
export const connectors = inNames('secrets.connector');
export const pronouns = inNames('secrets.pronoun');
export const aboutWords = inNames('secrets.about');
export const notSecretWords = inNames('secrets.notSecret');
export const coinWords = inNames('secrets.coin');
export const placeholderWords = inNames('secrets.placeholder');
export const stockWords = inNames('secrets.stock');
export const talkWords = inNames('secrets.talk');
