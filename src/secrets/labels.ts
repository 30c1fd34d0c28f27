import data from '../../schemas/data/secrets.json' with { type: 'json' };
import type { Span } from '../base/text.ts';
import { looksRandom } from './randomness.ts';
import { lineBefore, matchAt } from './secret.ts';
import { aboutWords, coinWords, notSecretWords } from './vocabulary.ts';
import { words } from '../language/languages.ts';
import { anyWord } from '../language/word-list.ts';

/** `secret` always names a credential, `key` only sometimes, and `login` announces a user with a password. */
export type Family = 'password' | 'secret' | 'key' | 'login';

/** A credential word. Its span takes in the rest of the name, as in `TOKEN_PROD`. */
export interface Label extends Span {
  family: Family;
  /** The vocabulary entry, in lower case and without separators. */
  word: string;
  /** Whether the word ends a longer name, as in `MAPS_KEY`. */
  hasPrefix: boolean;
  /** Whether more of the name follows the word. */
  hasSuffix: boolean;
}

const families = new Map<string, Family>();
const spellings: string[] = [];
for (const family of ['secret', 'password', 'key', 'login'] as const) {
  for (const entry of [...words(`secrets.${family}`).all, ...(family === 'password' ? data.otherPasswordWords : [])]) {
    families.set(entry.replaceAll(' ', '').toLowerCase(), family);
    spellings.push(entry);
  }
}
const credentialWord = new RegExp(
  anyWord(spellings, { edge: 'anywhere', loosen: (it) => it.replaceAll(' ', '[ _.-]?') }),
  'gi',
);

const restOfName = /[\w-]{0,40}/y;

/** The credential words of a text, leaving out those that name something else: `keyboard`, `token_id`, "cache key". */
export function findLabels(text: string): Label[] {
  const labels: Label[] = [];
  for (let match; (match = credentialWord.exec(text));) {
    if (standsAlone(text, match[0], match.index)) {
      const label = isRepeated(text, match[0], match.index) ? undefined : readLabel(text, match[0], match.index);
      if (label) labels.push(label);
    } else {
      // Another word may start inside this one, as in "dbpassword".
      credentialWord.lastIndex = match.index + 1;
    }
  }
  return labels;
}

/** Long words may end a compound (`PGPASSWORD`). Short ones need a border on both sides, if only a change of case. */
function standsAlone(text: string, written: string, start: number): boolean {
  if (written > '\x7f') return true;
  const previous = text.charAt(start - 1);
  const isUpper = written === written.toUpperCase();
  if (matchAt(isUpper ? /(?!S\b)[A-Z](?![a-z])/y : /(?!s\b)[a-z]/y, text, start + written.length)) return false;
  if (written.length > 4) return previous !== '1';
  return !/[a-z]/i.test(previous) || (/^[A-Z]/.test(written) && !(isUpper && /[A-Z]/.test(previous)));
}

/** In "key key X" or "pw=pw=X" there is no room for a value until the last one. */
function isRepeated(text: string, written: string, start: number): boolean {
  const unit = written + matchAt(/[ -/:-@`|「：\n]{0,5}/y, text, start + written.length);
  return text.startsWith(unit, start + unit.length);
}

function readLabel(text: string, written: string, start: number): Label | undefined {
  const word = written.toLowerCase().replace(/[ _.-]/g, '');
  const family = families.get(word);
  const rest = /[a-z]$/.test(word) ? matchAt(restOfName, text, start + written.length) : '';
  const end = start + written.length + rest.length;
  const suffix = rest && rest.replace(/^s|[\d_-]+$/gi, '');
  if (!family || (suffix && (family === 'login' || aboutWords.occursIn(suffix)))) return undefined;

  const before = lineBefore(text, start, 32);
  const hasPrefix = /[\w-]/.test(text.charAt(start - 1));
  if (isHarmless(word, before) || isPartOfAddress(before, text.slice(end, end + 2))) return undefined;
  if (word === 'token' && isCoin(before, text.slice(end, end + 4))) return undefined;
  if (word.length <= 4 && isInsideRandomText(text, before, start)) return undefined;
  return { family, word, start, end, hasPrefix, hasSuffix: suffix !== '' };
}

function isHarmless(word: string, before: string): boolean {
  if (/secret|private/.test(word)) return false;
  return notSecretWords.ends(before.replace(/[ _-]$/, '')) || /(?:PUBLIC|PUBLISHABLE)_\w*$/.test(before);
}

/** "SPL tokens such as X" gives a public address. With a colon, it may be a provider's token after all. */
function isCoin(before: string, after: string): boolean {
  return before.endsWith(' ') && !/[:：=]/.test(after) && coinWords.ends(before.replace(/-?\d{0,4} $/, ''));
}

/** `/etc/passwd`, `feat(token)`, `cache:auth:17`. */
function isPartOfAddress(before: string, after: string): boolean {
  if (/^["']?[:=]/.test(after)) return /^:\w/.test(after) && /\w:[\w-]*$/.test(before);
  return /(?:\/[\w.-]*|^~?|[ `"'(]~?)\/[\w.-]*$|[a-z]\($/.test(before);
}

/** Short words turn up by chance in Base64. */
function isInsideRandomText(text: string, before: string, start: number): boolean {
  const run = (/(?<![A-Za-z\d+/])[A-Za-z\d+/]*$/.exec(before)?.[0] ?? '') + matchAt(/[A-Za-z\d+/]{0,32}/y, text, start);
  return run.length >= 16 && looksRandom(run);
}
