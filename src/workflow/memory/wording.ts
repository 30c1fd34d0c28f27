import vocabulary from '../../../schemas/vocabulary/memory.json' with { type: 'json' };

export type Wording = keyof typeof vocabulary.en;

const byLanguage: Record<string, typeof vocabulary.en> = vocabulary;

export const LANGUAGES = Object.keys(vocabulary);

/** Our own text for a memory file, with its {slots} filled. English stands in for a language that has none. */
export function wording(language: string, name: Wording, values: Record<string, string | number> = {}): string {
  const words = LANGUAGES.includes(language) ? byLanguage[language]! : vocabulary.en;
  return [words[name]]
    .flat()
    .join('\n')
    .replace(/\{(\w+)\}/g, (_, slot: string) => String(values[slot]));
}
