import type { Words } from '../generated/annotations.ts';
import { withoutComments } from '../markdown/entry-text.ts';
import { once } from '../base/memo.ts';
import { anyWord } from '../base/text.ts';

/** What an item says comes early, and reading no further bounds the work on it. */
const LONGEST_ITEM = 1000;

/** A list of words to look for in text that `plainText` has prepared. */
export class Cue {
  readonly #pattern: () => RegExp;

  /** `around` places the words in a larger pattern. */
  constructor(words: Words, around = (any: string): string => any) {
    this.#pattern = once(() => new RegExp(around(anyWord(words)), 'gi'));
  }

  isIn(text: string): boolean {
    return text.search(this.#pattern()) >= 0;
  }

  allIn(text: string): string[] {
    return text.match(this.#pattern()) ?? [];
  }

  split(text: string): string[] {
    return text.split(this.#pattern());
  }

  removeFrom(text: string): string {
    return text.replace(this.#pattern(), ' ');
  }
}

/** The start of an item, in narrow characters and lower case, without comments, bold marks and line wrapping. */
export function plainText(markdown: string): string {
  return withoutComments(markdown)
    .slice(0, LONGEST_ITEM)
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('’', "'")
    .replaceAll('**', '')
    .replace(/\s+/g, (gap, at: number, text: string) => {
      const opensBlock = /^(?:[-*+] |\d+[.)] |```)/.test(text.slice(at + gap.length, at + gap.length + 6));
      return gap.includes('\n') && opensBlock ? '\n' : ' ';
    })
    .trim();
}
