import { findWordSecret } from './assignments.ts';
import { labelledSecret } from './label-fit.ts';
import type { Label } from './labels.ts';
import { matchAt, type Secret } from './secret.ts';
import { isAssignment, readValue } from './value.ts';
import { aboutWords, notSecretWords } from './vocabulary.ts';

/** Line ends, a code fence, a bullet: what may stand before a value on a line of its own. */
const toNextLine = /\n{1,2}(?:[ \t>]{0,40}(?:```|~~~)\w{0,12}\n)?[ \t>]{0,40}(?:[-*] )?/y;
const endOfLine = /["'`*,.。 ]{0,4}(?:\n|$)/y;

const itemName = /\n{1,2}[ \t]{0,40}[-*] [^\n:：]{1,40}[:：]\*{0,2} ?/y;
const restOfItem = /[^\n]{0,300}/y;
const MOST_ITEMS = 12;

/** The values under a line that ends at `position` by announcing them. */
export function findBelow(text: string, label: Label, position: number): Secret[] {
  const gap = matchAt(toNextLine, text, position);
  return gap ? [...findAlone(text, label, position + gap.length), ...findInList(text, label, position)] : [];
}

function findAlone(text: string, label: Label, position: number): Secret[] {
  const value = readValue(text, position);
  endOfLine.lastIndex = value.end;
  if (!endOfLine.test(text) || isAssignment(value.text)) return findWordSecret(text, label, position);
  return labelledSecret(text, label, value, label.family === 'login' ? 'near' : 'linked');
}

/** "Passwords:" followed by "- staging: X" and "- production: Y". */
function findInList(text: string, label: Label, listStart: number): Secret[] {
  const found: Secret[] = [];
  let position = listStart;
  for (let item = 0; item < MOST_ITEMS; item++) {
    const name = matchAt(itemName, text, position);
    position += name.length;
    const rest = name && matchAt(restOfItem, text, position);
    if (!rest) break;
    const secrets = labelledSecret(
      text,
      label,
      readValue(text, position),
      label.family === 'login' ? 'linked' : 'near',
    );
    if (secrets.length > 0 && !aboutWords.occursIn(name) && !notSecretWords.occursIn(name)) found.push(...secrets);
    position += rest.length;
  }
  return found;
}
