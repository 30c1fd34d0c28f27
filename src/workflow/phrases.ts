import { shorten } from '../base/text.ts';
import type { PhraseName } from '../generated/language.ts';
import { say } from '../language/languages.ts';

export type Phrase = PhraseName extends infer Name ? (Name extends `brief.${infer Key}` ? Key : never) : never;

/** The brief's own words in one language. */
export class Phrases {
  constructor(readonly language: string) {}

  say(phrase: Phrase, values?: Record<string, string | number>): string {
    return say(this.language, `brief.${phrase}`, values);
  }

  line(label: Phrase, text: string): string {
    return this.labelled(this.say(label), text);
  }

  labelled(label: string, text = ''): string {
    return this.say('line', { label, text }).trimEnd();
  }

  aside(text: string, aside: string | undefined): string {
    return aside ? this.say('aside', { text, aside }) : text;
  }

  bullets(label: string, items: string[]): string[] {
    return items.length > 0 ? [this.labelled(label), ...items.map((it) => `- ${it}`)] : [];
  }

  /** As many of the items as fit in about that many characters, and the number of the rest. */
  list(items: string[], length: number, separator = this.say('separator')): string {
    const shown: string[] = [];
    let room = length;
    for (const item of items) {
      const text =
        items.length > 1 ? shorten(item.replace(/(?<!\.)[.。]$/, ''), Math.ceil(length * 0.6)) : shorten(item, length);
      if (text.length > room && shown.length > 0) break;
      room -= text.length + separator.length;
      shown.push(text);
    }
    const count = items.length - shown.length;
    return this.aside(shown.join(separator), count > 0 ? this.say('more', { count }) : '');
  }
}
