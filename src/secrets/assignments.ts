import { labelledSecret, Tie } from './weigh.ts';
import type { SecretLabel } from './labels.ts';
import { roughness } from './randomness.ts';
import { lineBefore, matchAt, type Secret } from './secret.ts';
import { isAssignment, readValue } from './value.ts';
import { connectors, talkWords } from './vocabulary.ts';

/** What may close a label: quotes, emphasis, a bracket, a remark in parentheses, a type. */
const closing =
  /["'`*_\]」】]{0,4}(?: ?[(（](?!["'])[^()（）\n]{1,80}[)）]["'`*_]{0,4})?(?::? &?[Ss]tr(?:ing)?(?= =))?/y;

const separator = new RegExp(
  [
    /[ \t]{0,40}(?:[:?]?=>?|[:：＝]|->|→|⇒)(?:[*_]{1,2}(?=[ \n]|(?<=：..))|<\/\w+>)?/, // env, YAML, JSON, code, prose
    /(?<=") value=|\n[ \t-]{0,40}value:|(?<="),\s{0,40}"value":|<\/key>\s{0,40}<string>/, // a name, then a value
    /(?<=["'])(?:,(?= ?["'])|\)\.(?:fill|type)\()|\((?=["'])/, // arguments of a call
    /(?<!\/\w{1,40})>(?![@:](?![^\s<]{1,80}<\/))/, // an XML element, but not `<password>@host`
  ]
    .map((part) => part.source)
    .join('|'),
  'y',
);
const opening = /[ \t\u3000]{0,40}(?:\*\*(?=[^*\s])|<code>|[brf@](?=["']))?/y;

/** Where the value starts, if the label is followed by a separator or is a flag. */
export function assignedAt(text: string, label: SecretLabel): number | undefined {
  const closed = label.end + matchAt(closing, text, label.end).length;
  const mark = matchAt(separator, text, closed);
  if (mark) return closed + mark.length + matchAt(opening, text, closed + mark.length).length;
  const isFlag = text[label.end] === ' ' && /(?:^|[ `])-[\w.-]*$/.test(lineBefore(text, label.start, 32));
  return isFlag ? label.end + 1 : undefined;
}

/** The value in `LABEL=value`, `"label": "value"`, `<label>value`, `--label value` and their like. */
export function findAssigned(text: string, label: SecretLabel, position: number): Secret[] {
  return [
    ...findWordSecret(text, label, position),
    ...labelledSecret(text, label, readValue(text, position), Tie.assigned),
  ];
}

const nextInRow = /["'`]?(?:[,、，] ?| \/ | {1,4})/y;

/** The rest of a row after its first secret: "Recovery codes: A B C". */
export function findRestOfRow(text: string, label: SecretLabel, first: Secret): Secret[] {
  const found: Secret[] = [];
  for (let last: Secret | undefined = first; last;) {
    const gap = matchAt(nextInRow, text, last.end);
    const value = readValue(text, last.end + gap.length);
    const isAlike =
      gap !== '' && (gap.includes('/') || value.text.length === first.end - first.start) && !isAssignment(value.text);
    [last] = isAlike ? labelledSecret(text, label, value, Tie.assigned) : [];
    if (last) found.push(last);
  }
  return found;
}

const plainWords = /["'`“「]?[a-z]{3,10}(?: [a-z]{3,10}){3,23}(?= ?[^a-z ]|$)/y;

/** Secrets made of plain words: a wallet's seed, a passphrase, an app password in four groups of four. */
export function findWordSecret(text: string, label: SecretLabel, position: number, isInSentence = false): Secret[] {
  const written = label.family === 'password' || label.family === 'phrase' ? matchAt(plainWords, text, position) : '';
  if (!written) return [];
  const phrase = written.replace(/^\W/, '');
  const words = phrase.split(' ');
  const remarks = words.filter((word) => talkWords.has(word) || connectors.has(word)).length;
  const isSeed = label.family === 'phrase' && words.length >= 12 && remarks <= 2;
  // A sentence may simply go on in plain words, so there they must be quoted or random.
  const isPassphrase = label.family === 'phrase' && (!isInSentence || phrase !== written);
  const isAppPassword = /^(?:\w{4} ){3}\w{4}$/.test(phrase) && (!isInSentence || roughness(phrase) >= 0.25);
  const isPassword = remarks === 0 && (isPassphrase || isAppPassword);
  if (!(isSeed || isPassword) || new Set(words).size < 4) return [];
  const end = position + written.length;
  return [{ kind: isSeed ? 'recovery phrase' : 'password', start: end - phrase.length, end }];
}
