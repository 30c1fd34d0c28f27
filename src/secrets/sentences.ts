import { matchesOf } from '../base/text.ts';
import { findWordSecret } from './assignments.ts';
import { hasUser, type SecretLabel } from './labels.ts';
import { lineBefore, matchAt, type Secret } from './secret.ts';
import { isInOtherColumn } from './tables.ts';
import { modifiedBy, tieOf } from './ties.ts';
import { isAssignment, readValue, type Value } from './value.ts';
import { aboutWords, backLinks, changeWords, links, pronouns, secretWords, wordsOf } from './vocabulary.ts';
import { labelledSecret, Tie } from './weigh.ts';

/** How far from its label a value may start. */
const REACH = 100;

/** A quoted phrase, or a stretch without spaces that is more than a plain word. */
const candidate =
  /["'“「][a-z]+ [a-z]+ |(?<=^ ?)[a-z]{16}(?![!-~])|(?<![!-~])(?![A-Z]?[a-z]*[.,:;]?(?![!-~]))[!-~]{4,}/g;
const decoration = /[([*_|>:,]{0,4}/y;

/** What follows a label, up to the end of its sentence. "It is now X" still counts as the same one. */
export function restOfSentence(text: string, label: SecretLabel, next?: SecretLabel): string {
  // The next label takes over if it is of the same family, so that crowded labels do not read the same text.
  const reach = next?.family === label.family ? Math.min(REACH, next.end + 6 - label.end) : REACH;
  const rest = text.slice(label.end, label.end + reach);
  const end = matchesOf(/\n|[。；]|[.?] (?=[A-Z][a-z]*[ ':])/g, rest).find(
    ({ 0: mark, index }) => mark === '\n' || !pronouns.starts(rest.slice(index + mark.length)),
  );
  return rest.slice(0, end?.index);
}

/** Values later in the label's sentence. */
export function findAfter(text: string, label: SecretLabel, sentence: string, hasOwnSecret: boolean): Secret[] {
  const found: Secret[] = [];
  // The other value of a change counts only beside a secret: "from X to Y", but not "from host01".
  const changed: Secret[] = [];
  let said = '';
  let readUntil = label.end;
  for (const { index } of matchesOf(candidate, sentence)) {
    const start = label.end + index + matchAt(decoration, sentence, index).length;
    const isGluedToLabel = index === 0 && /\w/.test(text.charAt(label.end - 1)) && !sentence.startsWith('|');
    if (start < readUntil || isGluedToLabel) continue;
    const value = readValue(text, start);
    if (isAssignment(value.text)) continue;
    const gap = said + text.slice(readUntil, start);
    const [secret] = labelledSecret(text, label, value, () => tieIn(text, label, gap, value));
    if (secret) {
      found.push(secret);
      said = gap.trimEnd();
      readUntil = secret.end;
    } else {
      const isChange = (): boolean => changeWords.ends(gap.replace(/[\s:：*「“]{1,4}$/, ''));
      changed.push(...labelledSecret(text, label, value, () => (isChange() ? Tie.linked : Infinity)));
    }
  }
  return hasOwnSecret || found.length > 0 ? [...found, ...changed] : found;
}

function tieIn(text: string, label: SecretLabel, gap: string, value: Value): number {
  // The user stands between a login and its password, so only the last word or mark counts.
  if (hasUser(label)) return links.ends(gap.trimEnd()) || /[|,，、(（]\s?$/.test(gap) ? Tie.linked : Tie.near;
  if (/^[\s"'`*”」』】(（,、，“‘「『【]*$/.test(gap))
    return isSetOff(text, value) && !gap.includes(',') ? Tie.assigned : Tie.linked;
  if (!gap.includes('|')) return tieOf(gap);
  // Outside a table, a bar is a pipe or a union.
  if (!lineBefore(text, label.start, 200).includes('|')) return Tie.near;
  return isInOtherColumn(text, value.start) ? Tie.rival : tieOf(gap);
}

/** A value in quotes, or a bare code that ends its clause and so counts nothing: "password 604918.". */
function isSetOff(text: string, { text: value, end, quoted }: Value): boolean {
  return quoted || (/^(?:\d{6,}|[a-z]{16})$/.test(value) && /^(?:$|[\n,.;)，。；）」”])/.test(text.charAt(end)));
}

const quotedWords = /["'`“「][a-z]{3,10} [a-z]{3,10} [a-z]/;
const wordsAfterLink = /(?<=^ [a-z]{2,3} |^[^ -~]{1,2} ?|: )(?:[a-z]{3,10} ){3}/;

/** Plain words as the value of a sentence: "the seed phrase is ...". */
export function findLinkedWords(text: string, label: SecretLabel, sentence: string): Secret[] {
  const start = (quotedWords.exec(sentence) ?? wordsAfterLink.exec(sentence))?.index;
  if (start === undefined) return [];
  const lead = sentence.slice(0, start).trimEnd();
  if (!(links.ends(lead) || lead.endsWith(':')) || tieOf(lead) > Tie.linked) return [];
  return findWordSecret(text, label, label.end + start, true);
}

/** "Use X as the password", "X is the new token", "X (API key)", "Type X at the password prompt". */
export function findBefore(text: string, label: SecretLabel, previous?: SecretLabel): Secret[] {
  const from = previous?.family === label.family ? previous.end : 0;
  const before = lineBefore(text, label.start, Math.min(REACH, label.start - from));
  const last = matchesOf(candidate, before).findLast(({ 0: written }) => written.length >= 8);
  const gap = last && before.slice(last.index + last[0].length);
  if (!gap || !/^[^,.;，。|]{1,28}$/.test(gap)) return [];
  const start = label.start - before.length + last.index + matchAt(decoration, before, last.index).length;
  return labelledSecret(text, label, readValue(text, start), () => {
    const lead = before.slice(0, last.index).trimEnd();
    const isEntered = secretWords('entering').ends(lead);
    if (!isEntered && aboutWords.ends(lead)) return Infinity;
    const isNamed = /^ ?[(（]$/.test(gap) || backLinks.starts(gap.trimStart());
    // "X is the sudo password on the runner", but not "X is the password reset branch".
    if (!isNamed || modifiedBy(text.slice(label.end, label.end + 24))) return isEntered ? Tie.near : Infinity;
    if (wordsOf(gap).length > 3 || !secretWords('naming').starts(gap.trimStart())) return Tie.near;
    return isEntered && readValue(text, start).quoted ? Tie.assigned : Tie.linked;
  });
}
