import vocabulary from '../../../schemas/vocabulary/memory.json' with { type: 'json' };
import { fillSlots } from '../../base/text.ts';

export type Wording = keyof typeof vocabulary.en;

const byLanguage: Record<string, typeof vocabulary.en> = vocabulary;

export const LANGUAGES = Object.keys(vocabulary);

/** Our own text for a memory file, with its {slots} filled. English stands in for a language that has none. */
export function wording(language: string, name: Wording, values: Record<string, string | number> = {}): string {
  const words = LANGUAGES.includes(language) ? byLanguage[language]! : vocabulary.en;
  return fillSlots([words[name]].flat().join('\n'), values);
}
