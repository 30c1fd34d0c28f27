// How much a value looks like a secret by itself. `weigh.ts` sets that against the doubt about its label.
import { isDigest, looksRandom, roughness } from './randomness.ts';
import { isStandIn, isStandInKey, isStock } from './stand-ins.ts';
import { talkWords, wordsOf } from './vocabulary.ts';

/** Values are judged by their start, so that the cost does not grow with their length. */
const SAMPLE = 160;

/** Shapes that mean something else whatever their characters. */
const otherThings = [
  /^[a-z][\w+.-]*:\/\/|^(?:arn|urn|vault|ssm|env|file):/i, // address
  /@(?:localhost|[a-z][a-z\d.-]+(?::\d{2}|\/[a-z]{2})|\d+\.\d+\.\d+\.)/, // the end of an address
  /^eyJ[\w-]+\.eyJ/, // a JSON Web Token, which is judged by its claims
  /^[a-z][a-z\d_.]{5,}\((?:b?["']|&?[a-z_]*\)?$)/, // a call
  /^[A-Z][a-z]{3,}[A-Z]{2,4}$|^[A-Z]{3,5}[a-z]{4,}$/, // a product: PostgreSQL
  /^(?:[A-Z]{1,8}\d{3,}|0x[\dA-Fa-f]{4,8})$|^[a-z][\w-]*(?:@\d\d?|\/[\w.-]+#\d+)$/, // error code, release, issue
  /^--[a-z]|^GHSA-|,(?:iv|tag):/, // flag, advisory, sealed value
  /^(?:~|\.{1,2}|\$\w+)\/|^\/?[a-z][a-z_.-]{2,}\/(?![A-Za-z\d+/]{24,}=*$)|^[\w.-]+\.(?:com|net|org|io|dev|app|cn|jp|local|internal)$/, // path, host
  /^[\w.-]*\/[\w./-]+\.[a-z]{2,8}$|^[A-Z]:\\|^\/[a-z-]+\?/, // path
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

/** As people choose a password: "Word2024!". */
const CHOSEN = /^[A-Z][a-z]{2}[A-Za-z.-]*(?:[!@$%&]\d{2,}|\d{2,}[!@#$%&])$/;

const algorithm =
  /^(?:argon2|[bs]crypt|pbkdf2|s?sha-?\d|md5|aes-?\d|rsa-?\d|hmac|scram|base(?:32|58|64)|utf-?\d|[hre]s(?:256|384|512)|ed25519|x\.?509|pkcs|rfc\d|oauth2|auth0|fido2|wpa[23]|tls|ecdhe?-|sm[234]|1password|keepass|caching_sha2|[a-z]?(?:int|string|varchar|bytes)\d)[\w./+()=-]*$/i;
const ticketOrAmount =
  /^(?:[A-Z]{2,10}-\d+(?:-\d+)?|(?:PR|MR|issue)?[#!]\d+|[\d,.+<>=-]+(?:[a-z]{1,2}|-?(?:[a-z]{3,10}-?)))$/;

/** Object ids, publishable keys and the ids of GPG keys. */
const publicPrefix =
  /^(?:pk|pub|public|publishable|sb_publishable|phc|req|msg|cus|sub|acct|price|prod|plan|pi|pm|ch|cs|in|si|seti|evt|txn|user|usr|org|proj|prj|team|dpl|run|job|file|asst|thread|resp|call|toolu|chatcmpl|cmpl|ftjob|batch|trace|session|sess|client|app|id|ami|sg|vpc|subnet|vol|snap|ssh|sha\d+)[_.-]|^(?:i-0|01[\dA-Z]{24}$|[a-z]+_01\w{22,24}$|AAAA[BC]3Nza|(?:p=)?M(?:IGfMA0|IIBIjAN|FkwEw|CowBQ)|age1|SHA256:|0x[a-fA-F\d]{40}$|AC[a-f\d]{32}$|[A-F\d]{16}$|[A-F\d]{40}$)/;

export function isPublicId(value: string): boolean {
  return publicPrefix.test(value);
}

function isSomethingElse(value: string): boolean {
  if (otherThings.some((shape) => shape.test(value))) return true;
  if (algorithm.test(value)) return !/[a-z][A-Z]/.test(value) || roughness(value) < 0.5;
  return names.some((shape) => shape.test(value)) && !CHOSEN.test(value) && roughness(value) < 0.4;
}

/** Words that stand before or after the random part of a name: "grafana-admin-7f9c4d8b2k". */
const wordsAround = /^(?:[a-z]{2,15}[-_])+|(?:[-_][a-z]{3,15})+$/g;

/**
 * As a key that a machine made:
 * 1. short
 * 2. the size of an id, or a UUID or a commit
 * 3. longer, or a checksum
 * 4. longer than ids are, or the 32 hexadecimal digits that many services use
 * 5. longer than any name of a thing
 */
export function keyLook(whole: string): number {
  const value = whole.slice(0, SAMPLE);
  if (value.length < 12 || /[^!-~]/.test(value) || !looksRandom(value)) return 0;
  if (isStandInKey(value) || isSomethingElse(value) || isPublicId(value)) return 0;
  const random = value.replace(wordsAround, (words) => (roughness(words) < 0.3 ? '' : words));
  const { length } = random;
  // A short name such as "k8s-tls-v2" is rough too, but comes in small pieces.
  if (length < 12 || (length < 32 && !/[^._/-]{9}|[a-z].*[A-Z]|^(?:[A-Z\d]{4,6}-){3}/.test(random))) return 0;
  // After a name, a digest is most often a cache's key or a build's.
  if (isDigest(value) && /^[^-_]*[g-z][^-_]*[-_]/i.test(value)) return length > 20 ? 2 : 1;
  if (isDigest(random)) return length === 32 ? 4 : length > 40 ? 3 : length > 20 ? 2 : 1;
  return length >= 100 ? 5 : length >= 30 ? 4 : length >= 24 ? 3 : length >= 20 ? 2 : 1;
}

/**
 * As a password:
 * 1. anything but a plain word or a remark
 * 2. what could as well be a host or a short id: "server01"
 * 3. a word with a long number
 * 4. a random mix of cases
 * 6. letters, digits and a mark that names do not have
 * 8. the same, in the order in which people choose them: "Word2024!"
 *
 * A look that is no more than `doubt` counts as none, which spares most values the costly tests.
 */
export function passwordLook(whole: string, doubt = 0): number {
  const value = whole.slice(0, SAMPLE);
  const look = value.length < 6 || /[^ -~À-ɏ€£¥§]/.test(value) ? 0 : shapeOfPassword(value);
  if (look <= doubt || isStandIn(value) || isStock(value) || isSomethingElse(value)) return 0;
  return ticketOrAmount.test(value) || isNameOfSecret(value) ? 0 : look;
}

/** For a place that leaves no doubt, such as a header. */
export const isRealKey = (value: string): boolean => keyLook(value) > 0;
export const isRealPassword = (value: string): boolean => passwordLook(value) > 0;

function shapeOfPassword(value: string): number {
  if (value.includes(' ')) return Number(isPassphrase(value));
  if (!/[a-z]/i.test(value)) return Number(/^\d+$|\d[!@#$%^&*]|[!@#$%^&*]\d/.test(value));
  // Commits, and user@host.
  if (/^[a-f\d]{7}$/.test(value)) return 0;
  if (/^(?:[a-f\d]{7,12}|[a-f\d]{40}|[a-z][a-z\d-]*@[A-Za-z][a-z\d-]+)$/.test(value)) return 1;
  const isRandom = value.length >= 8 && looksRandom(value) && !isPublicId(value);
  if (isRandom || /^[\w!@#$%^&*.+?~-]{8,32}$/.test(value)) {
    if (CHOSEN.test(value)) return 8;
    if (/\d/.test(value) && /[!@#$%^&*]/.test(value) && !/^[a-z][\w/-]*#\d+$|^[@#]|=/.test(value)) return 6;
  }
  if (isRandom && value.length >= 12 && /[a-z]/.test(value) && /[A-Z]/.test(value)) return 4;
  if (/^[A-Za-z]{3,}\d{3,}$/.test(value)) return 3;
  if (/^[A-Za-z]{2,}\d{2,}[A-Z]*[a-z]*\W?$|^[A-Z][A-Za-z_.-]{3,}\d{2,}|[a-z][!@#$%^&*]+[a-z\d]/.test(value)) return 2;
  if (isRandom || (/\d/.test(value) && isPassphrase(value))) return 2;
  return Number(/\d|.[@#$%^&*!].|[a-z][A-Z].*[!?]$/.test(value) || isPassphrase(value));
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
  if (isNameOfTest(value)) return true;
  const isName = /^[a-z\d]+(?:[-_.:][a-z\d]+)+$|^[a-z]{2,}(?:[A-Z][a-z]+)+V?\d?$/.test(value);
  return isName && wordsOf(value).some((word) => talkWords.has(word));
}

/** As `TestResetFlow_Expires24h` or `rejects_401_when_locked`. "test_pass_123" has too few words to be one. */
function isNameOfTest(value: string): boolean {
  const words = /^[\w.:#]+$/.test(value) ? (value.match(/[A-Z]?[a-z]{2,}/g) ?? []) : [];
  const isMarked = /^(?:[Tt]est|should|rejects|accepts|returns)[A-Z_]|[a-z](?:Tests?|Spec)(?![a-z])/.test(value);
  return isMarked && words.length >= 3 && words.join('').length > value.length * 0.6;
}
