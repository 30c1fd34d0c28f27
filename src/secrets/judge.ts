import { isDigest, looksRandom, roughness } from './randomness.ts';
import { isStandIn, isStandInKey, isStock } from './stand-ins.ts';
import { talkWords, wordsOf } from './vocabulary.ts';

/**
 * How firmly the text ties a value to its label. The looser the tie, the more the value must speak for itself.
 * - `assigned`: "password: X", "password is X", a flag, a URL, a table cell
 * - `linked`: "the password for the staging database is X"
 * - `near`: somewhere in the same sentence
 */
export type Tie = 'assigned' | 'linked' | 'near';

/** Values are judged by their start, so that the cost does not grow with their length. */
const SAMPLE = 160;

/** Shapes that mean something else whatever their characters. */
const otherThings = [
  /^[a-z][\w+.-]*:\/\/|^(?:arn|urn|vault|ssm|env|file):/i, // address
  /@(?:localhost|[a-z][a-z\d.-]+(?::\d{2}|\/[a-z]{2})|\d+\.\d+\.\d+\.)/, // the end of an address
  /^eyJ[\w-]+\.eyJ/, // a JSON Web Token, which is judged by its claims
  /^[a-z][a-z\d_.]{5,}\((?:b?["']|[a-z_]*\)?$)/, // a call
  /^[A-Z][a-z]{3,}[A-Z]{2,4}$|^[A-Z]{3,5}[a-z]{4,}$/, // a product: PostgreSQL
  /^--[a-z]|^GHSA-|,(?:iv|tag):/, // flag, advisory, sealed value
  /^(?:~|\.{1,2}|\$\w+)\/|^\/?[a-z][a-z_.-]{2,}\/(?![A-Za-z\d+/]{24,}=*$)|^[\w.-]+\.(?:com|net|org|io|dev|app|cn|jp|local|internal)$/, // path, host
  /^[\w.-]*\/[\w./-]+\.[a-z]{2,8}$|^[A-Z]:\\/, // path
  /^[\w.+-]+@(?:[a-z\d-]+\.)+[a-z]{2,}(?::.*)?$|^@?[a-z][\w./-]*@[v^~]?\d+\.[\dx.]+$/, // e-mail, package@version
  /^[\w./-]+\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|php|cs|sh|sql|md|txt|json|ya?ml|toml|ini|conf|env|xml|html|vue|pem|key|pub|p8|p12|pfx|jks|crt|gpg|kdbx|enc|log|png)(?:[:#][\w:-]+)?$/,
  /^[\^~>=<v]*\d+(?:\.[\dx]+)+(?:[-+:][\w.]+)?$|^\d{4}[-/]\d\d[-/]\d\d(?:T[\d:.+Z-]+)?$|^\d+(?:[-:/~]\d+)+$/, // version, date, range
  /^\^.*[$}]$|^\/\^|\[(?:a-z|A-Z|0-9)/, // regular expression
];

/** Shapes of names, which a random value can also take by chance. */
const names = [
  /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+(?:=.*)?$|^[a-z]\w+=\w+$/, // ENV_NAME, setting
  /^[a-z_$][\w$]*(?:(?:\??\.|::|->)[a-z_$][\w$]*)+!?$|^[a-z_][\w.:]*[([<](?:["'].*|.*[)\]>][!?]?)?$/i, // code
  /^[\w.@-]*(?:\/[\w.@#:{}*-]*)+$/, // path or branch
];

const algorithm =
  /^(?:argon2|[bs]crypt|pbkdf2|s?sha-?\d|md5|aes-?\d|rsa-?\d|hmac|scram|base(?:32|58|64)|utf-?\d|[hre]s(?:256|384|512)|ed25519|x\.?509|pkcs|oauth2|auth0|fido2|wpa[23]|tls|1password|caching_sha2|[a-z]?(?:int|string|varchar|bytes)\d)[\w./+()=-]*$/i;
const ticketOrAmount =
  /^(?:[A-Z]{2,10}-\d+(?:-\d+)?|(?:PR|MR|issue)?[#!]\d+|[\d,.+<>=-]+(?:[a-z]{1,2}|-?(?:[a-z]{3,10}-?)))$/;

/** Prefixes of object ids and publishable keys. */
const publicPrefix =
  /^(?:pk|pub|public|publishable|sb_publishable|phc|req|msg|cus|sub|acct|price|prod|plan|pi|pm|ch|cs|in|si|seti|evt|txn|user|usr|org|proj|prj|team|dpl|run|job|file|asst|thread|resp|call|toolu|chatcmpl|cmpl|ftjob|batch|trace|session|sess|client|app|id|ami|sg|vpc|subnet|vol|snap|ssh|sha\d+)[_.-]|^(?:i-0|01[\dA-Z]{24}$|AAAA[BC]3Nza|age1|SHA256:|0x[a-fA-F\d]{40}$|AC[a-f\d]{32}$)/;

export function isPublicId(value: string): boolean {
  return publicPrefix.test(value);
}

function isSomethingElse(value: string): boolean {
  if (otherThings.some((shape) => shape.test(value))) return true;
  if (algorithm.test(value)) return !(/[a-z][A-Z]/.test(value) && looksRandom(value));
  return names.some((shape) => shape.test(value)) && roughness(value) < 0.4;
}

/** Whether a value under a label such as "token" or "API key" is a real one. */
export function isRealKey(whole: string, tie: Tie = 'assigned'): boolean {
  const value = whole.slice(0, SAMPLE);
  if (value.length < (tie === 'assigned' ? 12 : 20) || /[^!-~]/.test(value) || !looksRandom(value)) return false;
  if (isStandInKey(value) || isSomethingElse(value) || isPublicId(value)) return false;
  if (isDigest(value)) return tie !== 'near' || /^[a-f\d]{32}$/.test(value);
  // A short name such as "k8s-tls-v2" is rough too, but comes in small pieces.
  return value.length >= 32 || /[^._/-]{9}/.test(value) || /[a-z].*[A-Z]|^(?:[A-Z\d]{4,6}-){3}/.test(value);
}

/** Whether a value under a label such as "password" is a real one. */
export function isRealPassword(whole: string, tie: Tie = 'assigned'): boolean {
  const value = whole.slice(0, SAMPLE);
  if (value.length < 6 || /[^ -~À-ɏ€£¥§]/.test(value)) return false;
  if (tie !== 'assigned' && /^[a-z][a-z\d-]*@[A-Za-z][a-z\d-]+$/.test(value)) return false; // user@host
  const fits =
    isUnmistakable(value) || (tie !== 'near' && isTypical(value)) || (tie === 'assigned' && isPossible(value));
  if (!fits || isStandIn(value) || isStock(value) || isSomethingElse(value)) return false;
  return !ticketOrAmount.test(value) && !isNameOfSecret(value);
}

/** Letters, digits and a mark that names do not have; or a random mix of cases. */
function isUnmistakable(value: string): boolean {
  if (value.length < 8 || value.includes(' ') || !/[a-z]/i.test(value)) return false;
  if (!/^[\w!@#$%^&*.+?~-]{1,32}$/.test(value) && !looksRandom(value)) return false;
  if (/\d/.test(value) && /[!@#$%^&*]/.test(value)) return !/^[a-z][\w/-]*(?:#\d+|@\d\d?)$|^[@#]|=/.test(value);
  return value.length >= 10 && /[a-z]/.test(value) && /[A-Z]/.test(value) && looksRandom(value) && !isPublicId(value);
}

/** A word with a number after it, a word with a mark or digits inside, or something random that is no commit. */
function isTypical(value: string): boolean {
  if (value.includes(' ') || /^(?:[a-f\d]{7,12}|[a-f\d]{40})$/.test(value)) return false;
  if (/^[A-Za-z]{2,}\d{2,}[A-Za-z]*\W?$|^[A-Z][A-Za-z_.-]{3,}\d{2,}|[a-z][!@#$%^&*]+[a-z\d]/.test(value)) return true;
  return (/\d/.test(value) && isPassphrase(value)) || (value.length >= 8 && looksRandom(value) && !isPublicId(value));
}

/** Anything but a plain word or a remark. */
function isPossible(value: string): boolean {
  if (value.includes(' ')) return isPassphrase(value);
  if (/^\d+$/.test(value) || isPassphrase(value)) return true;
  if (!/[a-z]/i.test(value)) return /\d/.test(value) && /[!@#$%^&*]/.test(value);
  return /\d|.[@#$%^&*!].|[a-z][A-Z].*[!?]$/.test(value) || (/[a-z][A-Z]/.test(value) && roughness(value) >= 0.4);
}

/** Three or more words, or two with a number, of which none belongs to talk about passwords. */
function isPassphrase(value: string): boolean {
  if (!/^[\w .,'!@#$%&*?+-]+$/.test(value) || / --?[a-z]|\d\.\d/.test(value)) return false;
  const words = wordsOf(value).filter((word) => word.length > 2);
  const needed = (/\d/.test(value) && !value.includes(' ') ? 2 : 3) + (/[ ._-]/.test(value) ? 0 : 1);
  return words.length >= needed && !words.some((word) => talkWords.has(word));
}

/** "prod-db-password-v2" or "newPassword2" is what a secret is called. */
function isNameOfSecret(value: string): boolean {
  const isName = /^[a-z\d]+(?:[-_.:][a-z\d]+)+$/.test(value)
    ? !looksRandom(value)
    : /^[a-z]{2,}(?:[A-Z][a-z]+)+V?\d?$/.test(value);
  return isName && wordsOf(value).some((word) => talkWords.has(word));
}
