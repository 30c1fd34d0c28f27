import type { Span } from '../base/text.ts';
import { anyWord } from '../language/words.ts';
import { looksRandom } from './randomness.ts';
import { lineBefore, matchAt } from './secret.ts';
import { aboutWords, belongings, copulas, inNames, notSecretWords, secretWords } from './vocabulary.ts';

/** The lists of credential words, each with the doubt that a word of it names a credential. */
const doubts = { password: 0, phrase: 0, pin: 0, secret: 0, token: 0, pass: 2, key: 2, credentials: 2, login: 4 };
export type Family = keyof typeof doubts;

/** A credential word. Its span takes in the rest of the name, as in `TOKEN_PROD`. */
export interface SecretLabel extends Span {
  family: Family;
  written: string;
  /** The rest of the name. */
  suffix: string;
}

/** Whether a user's name usually comes before the secret. */
export const hasUser = ({ family }: SecretLabel): boolean => family === 'login' || family === 'credentials';

const keyOf = (word: string): string => word.toLowerCase().replace(/[ _.-]/g, '');
const families = new Map<string, Family>();
const spellings: string[] = [];
for (const family of Object.keys(doubts) as Family[]) {
  for (const entry of secretWords(family).all) {
    families.set(keyOf(entry), family);
    spellings.push(entry);
  }
}
const credentialWord = new RegExp(
  anyWord(spellings, { edge: 'anywhere', loosen: (it) => it.replaceAll(' ', '[ _.-]?') }),
  'gi',
);

const restOfName = /[\w-]{0,40}/y;

/** The credential words of a text, leaving out those that are part of something else: `keyboard`, `/etc/passwd`. */
export function findLabels(text: string): SecretLabel[] {
  const labels: SecretLabel[] = [];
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

function readLabel(text: string, written: string, start: number): SecretLabel | undefined {
  const family = families.get(keyOf(written));
  const rest = /[a-z]$/i.test(written) ? matchAt(restOfName, text, start + written.length) : '';
  const end = start + written.length + rest.length;
  const suffix = rest && rest.replace(/^s|[\d_-]+$/gi, '');
  if (!family || (suffix && family === 'login')) return undefined;

  const before = lineBefore(text, start, 32);
  if (isPartOfAddress(before, text.slice(end, end + 2))) return undefined;
  if (written.length <= 4 && isInsideRandomText(text, before, start)) return undefined;
  return { family, written, suffix, start, end };
}

/** What makes a word with several meanings harmless. "Cache key" is, but "cache password" and "search API key" are not. */
const otherMeanings: Partial<Record<Family, ReturnType<typeof inNames>>> = {
  key: inNames('keyOf'),
  token: inNames('tokenOf'),
};
const coinWords = inNames('coin');
const loginWords = inNames('login');

/** The doubt that the label names a credential here, on the scale of `look.ts`. */
export function doubtAbout(text: string, { family, written, suffix, start, end }: SecretLabel): number {
  const before = lineBefore(text, start, 60);
  const after = text.slice(end, end + 24);
  const qualifier = before.replace(/(?:-\d+)?[ _-]?$/, '');
  if (aboutWords.occursIn(suffix) || otherMeanings[family]?.ends(qualifier)) return Infinity;
  const remark = /^[*`]* ?[(（]([^)）]+)/.exec(after)?.[1]?.replace(/-?\d+$/, '');
  if (remark && (notSecretWords.starts(remark) || aboutWords.has(remark.toLowerCase()))) return Infinity;
  const isPublic = notSecretWords.ends(qualifier) || /(?:PUBLIC|PUBLISHABLE)_\w*$/.test(before);
  if (isPublic && !/secret|private/i.test(written)) return Infinity;
  // "SPL tokens such as X" gives a public address. With a colon, it may be a provider's token after all.
  if (family === 'token' && before.endsWith(' ') && coinWords.ends(qualifier) && !/^.{0,3}[:：=]/.test(after))
    return Infinity;

  let doubt = doubts[family];
  const isCapitals = /^[A-Z]+$/.test(written);
  // A variable such as MAPS_KEY or SMTP_PASS leaves no doubt.
  if ((family === 'key' || family === 'pass') && isCapitals && before.endsWith('_')) doubt = 0;
  else if (family === 'pass') {
    // In a name or after a user it is a password. Alone and in capitals, it is a test's result.
    if (/[\w/-]$/.test(before) || loginWords.occursIn(text.slice(Math.max(0, start - 40), start))) doubt = 1;
    else if (isCapitals && !after.startsWith('=')) doubt = 4;
  }
  return doubt + (suffix ? 1 : 0) + (isOwnedByHead(before, after) ? 4 : 0);
}

/** "The hash of the password is X" and "Commit that removed the token: X" give a hash and a commit. */
function isOwnedByHead(before: string, after: string): boolean {
  if (!/^[*`]* ?[:|]/.test(after) && !copulas.starts(after.replace(/^(?:\.\w+)*`? ?/, ''))) return false;
  const words = (/[\w -]*$/.exec(before)?.[0] ?? '').split(' ').slice(-7, -1);
  return words.some((word, index) => {
    const next = words[index + 1] ?? '';
    return (belongings.has(next) || /ing$/.test(next)) && aboutWords.ends(word.replace(/-?\d+$/, ''));
  });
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
