import vocabulary from '../../schemas/vocabulary/brief.json' with { type: 'json' };
import { fillSlots, shorten } from '../base/text.ts';

export type Phrase = keyof typeof vocabulary.en;

const byLanguage: Record<string, Record<Phrase, string>> = vocabulary;

/** The brief's own words in one language, or in English where the vocabulary has none. */
export class Phrases {
  readonly #words: Record<Phrase, string>;

  constructor(language: string) {
    this.#words = Object.hasOwn(byLanguage, language) ? byLanguage[language]! : vocabulary.en;
  }

  /** Fills the phrase's {slots}. A `count` of one takes the phrase's singular, if it has one. */
  say(phrase: Phrase, values: Record<string, string | number> = {}): string {
    const singular = values.count === 1 ? this.#words[`${phrase}One` as Phrase] : undefined;
    return fillSlots(singular ?? this.#words[phrase], values);
  }

  line(label: Phrase, text: string): string {
    return this.say('line', { label: this.say(label), text });
  }

  /** As many of the items as fit in about that many characters, and the number of the rest. */
  list(items: string[], length: number, separator = this.#words.separator): string {
    const shown: string[] = [];
    let room = length;
    for (const item of items) {
      const text = shorten(
        items.length > 1 ? item.replace(/(?<!\.)[.。]$/, '') : item,
        items.length > 1 ? Math.ceil(length * 0.6) : length,
      );
      if (text.length > room && shown.length > 0) break;
      room -= text.length + separator.length;
      shown.push(text);
    }
    const [text, count] = [shown.join(separator), items.length - shown.length];
    return count > 0 ? this.say('aside', { text, aside: this.say('more', { count }) }) : text;
  }
}
