import { isRealKey, isRealPassword, type Tie } from './judge.ts';
import type { Family, Label } from './labels.ts';
import { isDigest } from './randomness.ts';
import type { Secret } from './secret.ts';
import { isStock } from './stand-ins.ts';
import { type Value, wholeSpan } from './value.ts';

const kinds: Record<Family, string> = {
  password: 'password',
  login: 'password',
  secret: 'key or token',
  key: 'key or token',
};

/** The value as a secret, if it is one given its label and how firmly the two are tied. */
export function labelledSecret(text: string, label: Label, value: Value, tie: Tie): Secret[] {
  return fitsLabel(label, value.text, tie) ? [{ kind: kinds[label.family], ...wholeSpan(text, value) }] : [];
}

function fitsLabel(label: Label, value: string, tie: Tie): boolean {
  switch (label.family) {
    case 'password':
      return fitsPassword(label, value, tie);
    case 'secret':
      return isRealKey(value, tie) || (tie !== 'near' && isChosenSecret(label, value, tie));
    case 'key':
      return fitsAmbiguousKey(label, value, tie);
    case 'login':
      return tie !== 'near' && isMarkedPassword(value);
  }
}

function fitsPassword({ word, hasPrefix }: Label, value: string, tie: Tie): boolean {
  if (/^\d{4,8}$/.test(value) && /^(?:pin|passcode|暗証番号)$/.test(word)) return tie === 'assigned' && !isStock(value);
  // Alone, these also mean other things: "tests pass: 120ms", "pin to node20".
  if (word === 'pin') return false;
  if ((word === 'pass' && !hasPrefix) || word === 'パス') {
    return tie !== 'near' && isRealPassword(value, /^[a-z]{3,}\d{3}/i.test(value) ? 'linked' : 'near');
  }
  return isRealPassword(value, tie);
}

/** People choose some secrets as they would a password. */
function isChosenSecret({ word }: Label, value: string, tie: Tie): boolean {
  if (isMarkedPassword(value)) return true;
  return (
    tie === 'assigned' &&
    word.includes('secret') &&
    /^[^-_ ]*\d|[A-Z].*\d|\d{4}/.test(value) &&
    isRealPassword(value, 'linked')
  );
}

function isMarkedPassword(value: string): boolean {
  return /[!@#$%^&*]/.test(value) && isRealPassword(value, 'near');
}

/** A mere "key" may belong to a cache or a record, so a hash or an id under it is given the benefit of the doubt. */
function fitsAmbiguousKey({ word, hasPrefix, hasSuffix }: Label, value: string, tie: Tie): boolean {
  if (hasSuffix || (tie === 'near' && word !== 'key' && word !== 'sk') || value.length < 16 || !isRealKey(value, tie))
    return false;
  if (/^(?:salt|seed)$/.test(word) && !hasPrefix) return false;
  if (!isDigest(value)) return /^[\w+/=.~-]+$/.test(value) && (tie !== 'near' || value.length >= 24);
  if (tie === 'assigned' && hasPrefix) return /^(?:0x)?[a-f\d-]+$/i.test(value);
  return word !== 'auth' && tie !== 'near' && /^(?:0x)?(?:[a-f\d]{16}){2,}$/i.test(value);
}
