import { labelledSecret } from './labelled.ts';
import type { Label } from './labels.ts';
import { lineBefore, matchAt, type Secret } from './secret.ts';
import { readValue } from './value.ts';
import { talkWords } from './vocabulary.ts';

/** What may close a label: quotes, emphasis, a bracket, a remark in parentheses, a type. */
const closing =
  /["'`*_\]」】]{0,4}(?: ?[(（][^()（）\n]{1,40}[)）]["'`*_]{0,4})?(?:: ?(?:&?str|[Ss]tring)(?= =)| string(?= =))?/y;

const separator = new RegExp(
  [
    /[ \t]{0,40}(?:[:?]?=>?|[:：＝]|->|→|⇒)(?:[*_]{1,2}(?=[ \n]|(?<=：..))|<\/\w+>)?/, // env, YAML, JSON, code, prose
    /(?:(?<=") value=|\n[ \t-]{0,40}value:|(?<="),\s{0,40}"value":)/, // a name and a value, in XML, YAML or JSON
    /(?<=["']),(?= ?["'])|\((?=["'])|(?<!\/\w+)>/, // arguments of a call; an XML element
  ]
    .map((part) => part.source)
    .join('|'),
  'y',
);
const opening = /[ \t\u3000]{0,40}(?:\*\*(?=[^*\s])|<code>|[brf@](?=["']))?/y;

/** Line ends, a YAML block mark, a code fence, a bullet: what may stand before a value on a line of its own. */
const toNextLine = /[ |>*-]{0,4}\n{1,2}(?:[ \t>]{0,40}(?:```|~~~)\w{0,12}\n)?[ \t>]{0,40}(?:[-*] )?/y;
const endOfLine = /["'`*,.。 ]{0,4}(?:\n|$)/y;

/** Seed phrases of wallets, and app passwords in four groups of four. */
const wordSecret = /["'`]?(?:[a-z]{3,8}(?: [a-z]{3,8}){11,23}|[a-z]{4}(?: [a-z]{4}){3}(?! ?[a-z]))/y;

/** Where the value starts, if the label is followed by a separator. */
export function assignedAt(text: string, label: Label): number | undefined {
  const closed = label.end + matchAt(closing, text, label.end).length;
  const mark = matchAt(separator, text, closed);
  if (mark) return closed + mark.length + matchAt(opening, text, closed + mark.length).length;
  const isFlag = text[label.end] === ' ' && /(?:^|[ `])--?[\w.-]*$/.test(lineBefore(text, label.start, 32));
  return isFlag ? label.end + 1 : undefined;
}

/** The value in `LABEL=value`, `"label": "value"`, `<label>value`, `--label value` and their like. */
export function findAssigned(text: string, label: Label, position: number): Secret | undefined {
  if (label.family === 'login' && !label.word.startsWith('cred')) return undefined;
  const value = readValue(text, position);
  return (
    findWordSecret(text, label, position) ??
    labelledSecret(text, label, value, label.hasSuffix && label.family === 'password' ? 'linked' : 'assigned')
  );
}

/** A value alone on the line below, when the label's line ends at `position`. */
export function findBelow(text: string, label: Label, position: number): Secret | undefined {
  const gap = matchAt(toNextLine, text, position);
  if (!gap || label.family === 'login') return undefined;
  const value = readValue(text, position + gap.length);
  endOfLine.lastIndex = value.end;
  const isAlone = endOfLine.test(text) && !/^[\w.-]+=[^=]/.test(value.text);
  return (
    findWordSecret(text, label, position + gap.length) ??
    (isAlone ? labelledSecret(text, label, value, 'linked') : undefined)
  );
}

function findWordSecret(text: string, { family }: Label, position: number): Secret | undefined {
  if (family !== 'password' && family !== 'secret') return undefined;
  const written = matchAt(wordSecret, text, position);
  const phrase = written.replace(/^\W/, '');
  const words = phrase.split(' ');
  if (!phrase || words.some((word) => talkWords.has(word)) || new Set(words).size < 4) return undefined;
  const end = position + written.length;
  return { kind: words.length > 4 ? 'recovery phrase' : 'password', start: end - phrase.length, end };
}
