import { findWordSecret } from './assignments.ts';
import { labelledSecret, Tie } from './weigh.ts';
import { hasUser, type SecretLabel } from './labels.ts';
import { matchAt, type Secret } from './secret.ts';
import { tieOf } from './ties.ts';
import { isAssignment, readValue } from './value.ts';
import { aboutWords, notSecretWords } from './vocabulary.ts';

/** Line ends, a code fence, a bullet: what may stand before a value on a line of its own. */
const toNextLine = /。?\n{1,2}(?:[ \t>]{0,40}(?:```|~~~)\w{0,12}\n)?[ \t>]{0,40}(?:[-*] )?/y;
const endOfLine = /["'`*,.。 ]{0,4}(?:\n|$)/y;

const itemName = /\n{1,2}[ \t]{0,40}[-*] [^\n:：]{1,40}[:：]\*{0,2} ?/y;
const restOfItem = /[^\n]{0,300}/y;
const MOST_ITEMS = 12;

/** The values under a line that ends with the label's sentence: "The password is:". */
export function findBelow(text: string, label: SecretLabel, sentence: string): Secret[] {
  const position = label.end + sentence.length;
  const gap = matchAt(toNextLine, text, position);
  if (!gap) return [];
  const tie = (): number => Math.max(Tie.linked, tieOf(sentence.replace(/[.。]$/, '')));
  const value = readValue(text, position + gap.length);
  endOfLine.lastIndex = value.end;
  if (endOfLine.test(text) && !isAssignment(value.text)) return labelledSecret(text, label, value, tie);
  const found = [...findWordSecret(text, label, position + gap.length), ...findInList(text, label, position)];
  return found.length > 0 && tie() === Tie.linked ? found : [];
}

/** "Passwords:" followed by "- staging: X" and "- production: Y". */
function findInList(text: string, label: SecretLabel, listStart: number): Secret[] {
  const found: Secret[] = [];
  let position = listStart;
  for (let item = 0; item < MOST_ITEMS; item++) {
    const name = matchAt(itemName, text, position);
    position += name.length;
    const rest = name && matchAt(restOfItem, text, position);
    if (!rest) break;
    const tie = (): number => {
      if (aboutWords.ends(name.replace(/[:：* ]+$/, '')) || notSecretWords.occursIn(name)) return Tie.rival;
      return hasUser(label) ? Tie.linked : Tie.near;
    };
    found.push(...labelledSecret(text, label, readValue(text, position), tie));
    position += rest.length;
  }
  return found;
}
