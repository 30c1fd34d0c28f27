import { matchesOf } from '../base/text.ts';
import { findWordSecret } from './assignments.ts';
import type { Tie } from './judge.ts';
import { labelledSecret } from './label-fit.ts';
import type { Label } from './labels.ts';
import { lineBefore, matchAt, type Secret } from './secret.ts';
import { isAssignment, readValue, type Value } from './value.ts';
import { aboutWords, backLinks, changeWords, connectors, links, pronouns, wordsOf } from './vocabulary.ts';
import { words } from '../language/languages.ts';

/** How far from its label a value may start. */
const REACH = 100;

/** A quoted phrase, or a stretch without spaces that is more than a plain word. */
const candidate =
  /["'“「][a-z]+ [a-z]+ |(?<=^ ?)[a-z]{16}(?![!-~])|(?<![!-~])(?![A-Z]?[a-z]*[.,:;]?(?![!-~]))[!-~]{4,}/g;
const decoration = /[([*_|>:,]{0,4}/y;

/** What follows a label, up to the end of its sentence. "It is now X" still counts as the same one. */
export function restOfSentence(text: string, label: Label, next?: Label): string {
  // The next label takes over if it is of the same family, so that crowded labels do not read the same text.
  const reach = next?.family === label.family ? Math.min(REACH, next.end + 6 - label.end) : REACH;
  const rest = text.slice(label.end, label.end + reach);
  const end = matchesOf(/\n|[。；]|[.?] (?=[A-Z][a-z]*[ '])/g, rest).find(
    ({ 0: mark, index }) => mark === '\n' || !pronouns.starts(rest.slice(index + mark.length)),
  );
  return rest.slice(0, end?.index);
}

/** Whether the sentence breaks off where its value would be: "The password is:". */
export function announcesValue(sentence: string): boolean {
  if (!/^[ "'`*_]*(?:[:：] [|>]-?)?$|[:：][* ]*$/.test(sentence) && !links.ends(sentence)) return false;
  return isStillSubject(sentence) && !aboutWords.occursIn(sentence);
}

function isStillSubject(afterLabel: string): boolean {
  return !/^ [a-z]/i.test(afterLabel) || connectors.starts(afterLabel.slice(1));
}

/** Values later in the label's sentence, until it turns to something else, such as a commit or an id. */
export function findAfter(
  text: string,
  label: Label,
  sentence: string,
  hasOwnValue: boolean,
  hasOwnSecret: boolean,
): Secret[] {
  const found: Secret[] = [];
  // The other value of a change counts only beside a secret: "from X to Y", but not "from host01".
  const changed: Secret[] = [];
  let gap = '';
  let readUntil = label.end;
  for (const { index } of matchesOf(candidate, sentence)) {
    const start = label.end + index + matchAt(decoration, sentence, index).length;
    const isGluedToLabel = index === 0 && /\w/.test(text.charAt(label.end - 1)) && !sentence.startsWith('|');
    if (start < readUntil || isGluedToLabel) continue;
    gap += text.slice(readUntil, start);
    readUntil = start;

    const value = readValue(text, start);
    const hasOtherLabel = isAssignment(value.text) || (hasOwnValue && /\w["'*]*[:：] ?$/.test(gap));
    // Outside a table, a bar is a pipe or a union.
    const isPiped = gap.includes('|') && !lineBefore(text, label.start, 200).includes('|');
    const tie = isPiped ? 'near' : tieOf(label, gap, isSetOff(text, value), hasOwnValue);
    const [secret] = hasOtherLabel ? [] : labelledSecret(text, label, value, tie);
    if (!secret) {
      const isChange = changeWords.ends(gap.slice(-24).replace(/[\s:：*「“]{1,4}$/, ''));
      if (isChange) changed.push(...labelledSecret(text, label, value, 'linked'));
      continue;
    }
    if (aboutWords.occursIn(gap.replace(/[(（].*?[)）]/, ''))) break;
    found.push(secret);
    readUntil = secret.end;
  }
  return hasOwnSecret || found.length > 0 ? [...found, ...changed] : found;
}

/** A value in quotes, or a bare code that ends its clause and so counts nothing: "password 604918.". */
function isSetOff(text: string, { text: value, end, quoted }: Value): boolean {
  return quoted || (/^(?:\d{6,}|[a-z]{16})$/.test(value) && /^(?:$|[\n,.;)，。；）」”])/.test(text.charAt(end)));
}

/** How firmly the words between a label and a value tie them together. */
function tieOf(label: Label, gap: string, isSetOff: boolean, hasOwnValue: boolean): Tie {
  const words = gap.replace(/^[\s"'`*”」』】]+|[\s"'`*(（,、，“‘「『【]{1,8}$/g, '');
  if (label.family === 'login') return links.ends(words) || /[|,，、(（]\s?$/.test(gap) ? 'linked' : 'near';
  if (hasOwnValue) return /(?:->|→)$/.test(words) ? 'linked' : 'near';
  if (!words) return isSetOff && !gap.includes(',') ? 'assigned' : 'linked';
  const lead = words.replace(/ ?(?:[:：=|→—–-]|->)$/, '');
  if (!isStillSubject(gap) || (lead === words && !links.ends(lead))) return 'near';
  const isDirect = wordsOf(lead).every((word) => links.has(word)) && lead.replace(/[a-z ]/g, '').length <= 4;
  return isDirect ? 'assigned' : 'linked';
}

const quotedWords = /["'`“「][a-z]{3,10} [a-z]{3,10} [a-z]/;
const wordsAfterLink = /(?<=^ [a-z]{2,3} |^[^ -~]{1,2} ?)(?:[a-z]{3,10} ){3}/;

/** Plain words as the value of a sentence: "the seed phrase is ...". */
export function findLinkedWords(text: string, label: Label, sentence: string): Secret[] {
  const start = (quotedWords.exec(sentence) ?? wordsAfterLink.exec(sentence))?.index;
  if (start === undefined) return [];
  const lead = sentence.slice(0, start).trimEnd();
  if (!links.ends(lead) || !isStillSubject(lead) || aboutWords.occursIn(lead)) return [];
  return findWordSecret(text, label, label.end + start, true);
}

/** "Use X as the password", "X is the new token", "X (API key)". */
export function findBefore(text: string, label: Label, previous?: Label): Secret[] {
  if (label.family === 'login') return [];
  const before = lineBefore(text, label.start, Math.min(REACH, label.start - (previous?.end ?? 0)));
  const last = matchesOf(candidate, before).findLast(({ 0: written }) => written.length >= 8);
  if (!last) return [];
  const gap = before.slice(last.index + last[0].length);
  const leadsToLabel = /^ ?[(（]$/.test(gap) || (backLinks.starts(gap.trimStart()) && /^[^,.;，。]{1,28}$/.test(gap));
  if (!leadsToLabel || !isStillSubject(text.slice(label.end, label.end + 12))) return [];
  if (aboutWords.occursIn(before.slice(0, last.index).slice(-16))) return [];
  const start = label.start - before.length + last.index + matchAt(decoration, before, last.index).length;
  return labelledSecret(text, label, readValue(text, start), isNamed(text, label, gap) ? 'linked' : 'near');
}

/** "X is the sudo password on the runner", but not "X is the password reset branch". */
function isNamed(text: string, label: Label, gap: string): boolean {
  const isCompound = /^ [a-z]{5}/.test(text.slice(label.end, label.end + 6));
  if (label.family !== 'password' || isCompound || wordsOf(gap).length > 3) return false;
  return words('secrets.naming').all.some((phrase) => gap.trimStart().startsWith(phrase));
}
