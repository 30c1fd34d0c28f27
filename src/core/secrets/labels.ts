import { looksRandom } from './randomness.ts';
import { lineBefore, matchAt, type Span } from './secret.ts';
import { aboutWords, entries, notSecretWords } from './vocabulary.ts';

/** `secret` always names a credential, `key` only sometimes, and `login` announces a user with a password. */
export type Family = 'password' | 'secret' | 'key' | 'login';

/** A credential word. Its span takes in the rest of the name, as in `TOKEN_PROD`. */
export interface Label extends Span {
  family: Family;
  /** The vocabulary entry, in lower case and without separators. */
  word: string;
  /** Whether more of the name follows the word. */
  hasSuffix: boolean;
  /** Whether the word ends a longer name, as in `MAPS_KEY`. */
  hasPrefix: boolean;
}

const families = new Map<string, Family>();
const spellings: string[] = [];
for (const family of ['secret', 'password', 'key', 'login'] as const) {
  for (const entry of entries(family)) {
    families.set(entry.replaceAll('_', '').toLowerCase(), family);
    spellings.push(entry.replaceAll('_', '[ _.-]?'));
  }
}
const credentialWord = new RegExp(spellings.sort((a, b) => b.length - a.length).join('|'), 'gi');
const restOfName = /s?(?:[\w-]{0,40})/y;

/** The credential words of a text, leaving out those that name something else: `keyboard`, `token_id`, "cache key". */
export function findLabels(text: string): Label[] {
  const labels: Label[] = [];
  for (let match; (match = credentialWord.exec(text));) {
    const { 0: written, index: start } = match;
    const wordEnd = start + written.length;
    const isLatin = /[a-z]$/i.test(written);
    if (isLatin && !standsAlone(written, text.charAt(start - 1), text.slice(wordEnd, wordEnd + 2))) {
      // Another word may start inside this one, as in "dbpassword".
      credentialWord.lastIndex = start + 1;
      continue;
    }
    const word = written.toLowerCase().replace(/[ _.-]/g, '');
    const family = families.get(word);
    if (!family) continue;

    const rest = isLatin ? matchAt(restOfName, text, wordEnd) : '';
    const suffix = rest.replace(/^s|[\d_-]+$/g, '');
    const before = lineBefore(text, start, 32);
    const prefix = /[\w-]*$/.exec(before)?.[0] ?? '';
    if (suffix && (family === 'login' || aboutWords.occursIn(suffix))) continue;
    if ((word.length <= 4 && isInsideRandomText(text, before, start)) || isHarmless(word, before, prefix)) continue;
    labels.push({ family, word, start, end: wordEnd + rest.length, hasSuffix: !!suffix, hasPrefix: !!prefix });
  }
  return labels;
}

/** Long words may end a compound (`PGPASSWORD`). Short ones need a border on both sides, if only a change of case. */
function standsAlone(word: string, previous: string, next: string): boolean {
  const isUpper = word === word.toUpperCase();
  if (isUpper ? /^(?!S\b)[A-Z][^a-z]?$/.test(next) : /^(?!s\b)[a-z]/.test(next)) return false;
  if (word.length > 4) return previous !== '1';
  return !/[a-z]/i.test(previous) || (/^[A-Z]/.test(word) && !(isUpper && /[A-Z]/.test(previous)));
}

/** Short words turn up by chance in Base64. */
function isInsideRandomText(text: string, before: string, start: number): boolean {
  const run = (/[A-Za-z\d+/]*$/.exec(before)?.[0] ?? '') + matchAt(/[A-Za-z\d+/]{0,32}/y, text, start);
  return run.length >= 16 && looksRandom(run);
}

function isHarmless(word: string, before: string, prefix: string): boolean {
  if (/secret|private/.test(word)) return false;
  return notSecretWords.ends(before.replace(/[ _-]$/, '')) || /PUBLIC_|PUBLISHABLE_/.test(prefix);
}
