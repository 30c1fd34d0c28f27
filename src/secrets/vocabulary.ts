import data from '../../schemas/data/secrets.json' with { type: 'json' };
import { oncePerKey } from '../base/memo.ts';
import { type ListName, words } from '../language/languages.ts';
import { isMadeOf, WordList } from '../language/words.ts';

type SecretList = { [List in ListName]: List extends `secrets.${infer SecretList}` ? SecretList : never }[ListName];

/** A list in all languages. A leak costs so much that those without a file of their own add their few words. */
export const secretWords: (name: SecretList) => WordList = oncePerKey((name) => {
  const others = (data.otherLanguages as Record<string, string[] | undefined>)[name] ?? [];
  return new WordList(() => [...words(`secrets.${name as SecretList}`).all, ...others]);
});

/** Longer than any word of a list. */
const REACH = 24;
const JOINT = /[\d_]|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g;

/** The lower-case Latin words of a phrase or an identifier in any casing. */
export function wordsOf(text: string): string[] {
  return (text.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).map((word) => word.toLowerCase());
}

/** A list whose words are also found inside a name, such as `publicKey` or `TOKEN_ID`. */
export function inNames(name: SecretList): Record<'has' | 'occursIn' | 'starts' | 'ends', (text: string) => boolean> {
  return {
    has: (word) => secretWords(name).has(word),
    occursIn: (text) => secretWords(name).isIn(text.replace(JOINT, ' ')),
    starts: (text) => secretWords(name).starts(text.slice(0, REACH).replace(/[\d_]/g, ' ')),
    ends: (text) => secretWords(name).ends(text.slice(-REACH).replace(JOINT, ' ')),
  };
}

export const links = inNames('link');
export const copulas = inNames('copula');
export const belongings = inNames('belonging');
export const backLinks = inNames('backLink');
export const changeWords = inNames('change');
export const connectors = inNames('connector');
export const pronouns = inNames('pronoun');
export const aboutWords = inNames('about');
export const notSecretWords = inNames('notSecret');
export const placeholderWords = inNames('placeholder');
export const stockWords = inNames('stock');
export const talkWords = inNames('talk');

/** Whether the text has no word but those of the lists. */
export function hasOnly(text: string, ...names: SecretList[]): boolean {
  return isMadeOf(text, names.map(secretWords));
}
