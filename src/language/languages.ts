// What the files of schemas/languages/ hold: word lists to read with, and phrases to write.
import { oncePerKey } from '../base/memo.ts';
import { fillSlots } from '../base/text.ts';
import type { Language, PhraseName } from '../generated/language.ts';
import { languages, wordLists } from '../generated/languages.js';
import { WordList } from './words.ts';

type Topics = Required<NonNullable<Language['words']>>;
export type ListName = { [Topic in keyof Topics]: `${Topic}.${keyof Topics[Topic] & string}` }[keyof Topics];

export const LANGUAGES = Object.keys(languages);

/** One language's part of a list. */
export function wordsIn(language: string, name: ListName): string[] {
  return linesOf(wordLists[name]?.[LANGUAGES.indexOf(language)]);
}

/** A list in all languages, since notes mix them. */
export const words: (name: ListName) => WordList = oncePerKey(
  (name) => new WordList(() => linesOf(wordLists[name]?.filter(Boolean).join('\n'))),
);

export function hasAny(text: string, ...names: ListName[]): boolean {
  return names.some((name) => words(name).isIn(text));
}

function linesOf(text: string | undefined): string[] {
  return text ? text.split('\n') : [];
}

/** A phrase with its {slots} filled, in English if the language lacks it. A `count` of 1 takes its singular, if any. */
export function say(language: string, name: PhraseName, values: Record<string, string | number> = {}): string {
  const [topic, key] = name.split('.') as [string, string];
  const phraseIn = (code: string): string | string[] | undefined => {
    const phrases = languages[code]?.phrases?.[topic];
    return (values.count === 1 ? phrases?.[`${key}One`] : undefined) ?? phrases?.[key];
  };
  return fillSlots([phraseIn(language) ?? phraseIn('en')].flat().join('\n'), values);
}
