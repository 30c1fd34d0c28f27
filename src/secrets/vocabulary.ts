import vocabulary from '../../schemas/vocabulary/secrets.json' with { type: 'json' };

type ListName = keyof typeof vocabulary.en;
const languages: Partial<Record<ListName, string>>[] = Object.values(vocabulary);

/** One list in all languages. Entries are separated by spaces; `_` joins the words of an entry. */
export function entries(name: ListName): string[] {
  return languages.flatMap((lists) => lists[name]?.split(' ') ?? []);
}

/** The lower-case Latin words of a phrase or an identifier in any casing. */
export function wordsOf(text: string): string[] {
  return (text.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).map((word) => word.toLowerCase());
}

/** Latin words match as whole words. Chinese and Japanese, written without spaces, match anywhere. */
export class WordList {
  readonly #spaced = new Set<string>();
  readonly #unspaced: string[] = [];

  constructor(name: ListName) {
    for (const entry of entries(name)) {
      if (entry < '\x80') this.#spaced.add(entry);
      else this.#unspaced.push(entry);
    }
  }

  has(word = ''): boolean {
    return this.#spaced.has(word);
  }

  occursIn(text: string): boolean {
    return wordsOf(text).some((word) => this.has(word)) || this.#unspaced.some((word) => text.includes(word));
  }

  starts(text: string): boolean {
    const word = /^[a-z]+/i.exec(text)?.[0];
    return word ? this.has(word.toLowerCase()) : this.#unspaced.some((entry) => text.startsWith(entry));
  }

  ends(text: string): boolean {
    if (/[a-z]$/i.test(text)) return this.has(wordsOf(text.slice(-16)).at(-1));
    return this.#unspaced.some((word) => text.endsWith(word));
  }
}

/** Words that put a value after a label: "is", "to". */
export const links = new WordList('link');
/** Words that put a label after a value: "as". */
export const backLinks = new WordList('backLink');
/** Words before the other value of a change: "from", "old". */
export const changeWords = new WordList('change');
/** Phrases that say outright what the value before them is: "is the". */
export const namingPhrases = entries('naming').map((entry) => entry.replaceAll('_', ' '));
/** Words after which a label is still the subject. In "token refresh" it is not. */
export const connectors = new WordList('connector');
/** Words with which a new sentence goes on about the same thing: "it", "new". */
export const pronouns = new WordList('pronoun');
/** Things that a secret has, or that look like one: "name", "hash", "commit". */
export const aboutWords = new WordList('about');
/** Words that make the label after them harmless: "public", "cache". */
export const notSecretWords = new WordList('notSecret');
/** Words that make a "token" a currency: "SPL". */
export const coinWords = new WordList('coin');
export const placeholderWords = new WordList('placeholder');
/** What defaults and tutorial passwords are made of. */
export const stockWords = new WordList('stock');
/** Words that give away a remark where a passphrase might stand. */
export const talkWords = new WordList('talk');
