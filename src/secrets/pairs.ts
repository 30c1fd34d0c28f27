import { matchesOf } from '../base/text.ts';
import { passwordLook } from './look.ts';
import { doubtAbout, hasUser, type SecretLabel } from './labels.ts';
import type { Secret } from './secret.ts';
import { modifiedBy } from './ties.ts';
import { readValue } from './value.ts';
import { Tie } from './weigh.ts';

/** `user / ` or `user:` before a password. */
const userOfPair = /(?<![\w/:.@-])[\w.@+-]{2,64}[`*]{0,2}(?: ?[/／] ?|:(?!\/))(?=[^\s/])(?:\*\*)?/g;
const emailOfPair = /@[\w-]{1,40}\.[\w.-]{2,40}[`*]{0,2} [/／] /g;

/** "ops / X" and "ops:X" after a word such as "login", or with that word as the user. */
export function findPairs(text: string, label: SecretLabel, sentence: string): Secret[] {
  const canHavePair = hasUser(label) || label.family === 'password' || label.family === 'pass';
  if (!canHavePair || label.suffix || /ENC[[(]|\$\S+\$/.test(sentence) || !/[/／]|:\S/.test(sentence)) return [];
  const found = matchesOf(userOfPair, text.slice(label.start, label.end) + sentence).flatMap(({ 0: user, index }) => {
    // Without spaces, the pair could as well be a path, an image or a branch.
    const isClear = / [/／]/.test(user) || label.family !== 'login';
    return passwordAt(text, label.start + index + user.length, isClear || /^(?:admin|root)\W/.test(user));
  });
  if (found.length === 0 || hasUser(label)) return found;
  return modifiedBy(sentence) || doubtAbout(text, label) > Tie.linked ? [] : found;
}

/** An e-mail address needs no label to be a user: "qa@corp.test / X". */
export function findEmailPairs(text: string): Secret[] {
  return matchesOf(emailOfPair, text).flatMap(({ 0: user, index }) => passwordAt(text, index + user.length, false));
}

/** The password of a pair, if the value at a position is one. */
export function passwordAt(text: string, position: number, isClearPair: boolean): Secret[] {
  const { text: value, start, end, quoted } = readValue(text, position);
  const isTied = (isClearPair || quoted) && !/[/:]/.test(value);
  const isPassword = !/^[a-z]*\/|@[\w-]+\.[a-z]/.test(value) && passwordLook(value, isTied ? Tie.linked : Tie.near) > 0;
  return isPassword ? [{ kind: 'password', start, end }] : [];
}
