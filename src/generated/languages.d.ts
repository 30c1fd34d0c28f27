// The build writes languages.js from schemas/languages/*.json.
import type { Language } from './language.ts';

/** By language code, English first. What they add to the formats is in schemas.js. */
export const languages: Record<string, Omit<Language, 'formats' | 'words'>>;

/** By `topic.list`: for each language in turn, its words on a line each. A run splits only the lists that it uses. */
export const wordLists: Record<string, string[] | undefined>;
