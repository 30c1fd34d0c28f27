// The one decision about a labelled value: it is a secret if its look outweighs the doubt about its label and its tie.
import { doubtAbout, type SecretLabel } from './labels.ts';
import { keyLook, passwordLook } from './look.ts';
import type { Secret } from './secret.ts';
import { isStandInKey, isStock } from './stand-ins.ts';
import { type Value, wholeSpan } from './value.ts';

/** The doubt that a value belongs to a label, on the scale of `look.ts`. */
export const Tie = {
  /** "password: X", "password is X", a flag, a table cell */
  assigned: 0,
  /** "the password for the build server is X" */
  linked: 1,
  /** Somewhere in the same sentence */
  near: 3,
  /** Another word names it: "the token is in document X" */
  rival: 4,
};

/** The value as a secret, if it is one. Most values have no look at all, so the tie may be left to work out. */
export function labelledSecret(text: string, label: SecretLabel, value: Value, tie: number | (() => number)): Secret[] {
  const look = isTableId(text, label, value.text) ? 0 : lookUnder(label, value.text);
  if (look <= 0 || look <= doubtAbout(text, label) + (typeof tie === 'number' ? tie : tie())) return [];
  const isKey = label.family === 'secret' || label.family === 'token' || label.family === 'key';
  return [{ kind: isKey ? 'key or token' : 'password', ...wholeSpan(text, value) }];
}

function lookUnder({ family, written }: SecretLabel, value: string): number {
  if (family === 'pin') return /^\d{4,8}$/.test(value) && !isStock(value) ? 1 : passwordLook(value) - 4;
  if (family === 'key') return /^(?:base64:)?[\w+/=.~-]+$/.test(value) ? keyLook(value) : 0;
  if (family === 'credentials') return Math.max(keyLook(value), passwordLook(value) - 1);
  if (family === 'login') return passwordLook(value, Tie.rival);
  if (family !== 'secret' && family !== 'token') return passwordLook(value);
  // People choose some secrets as they would a password. But outside a variable, "db-main-2024" is a secret's name.
  const isVariable = /^[A-Z_]+$/.test(written);
  const isChosen = /secret/i.test(written) && (isVariable || !/^[a-z\d]+[-_.]/.test(value));
  const doubt = isChosen ? 1 : isVariable ? 2 : 4;
  const look = keyLook(value) || passwordLook(value, doubt) - doubt;
  return look > 0 && isStandInKey(value) ? 0 : look;
}

/** Feishu calls the id in a table's address its `app_token`. */
function isTableId(text: string, { start, end }: SecretLabel, value: string): boolean {
  if (!/^[A-Za-z\d]{27}$/.test(value) || !/app[_ -]?token$/i.test(text.slice(Math.max(start - 4, 0), end)))
    return false;
  return value.startsWith('bascn') || /feishu|lark|bitable|飞书|多维表格|\btbl\w{13}\b/i.test(text);
}
