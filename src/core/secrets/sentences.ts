import { assignedAt, findAssigned, findBelow } from './assignments.ts';
import { isRealPassword, type Tie } from './judge.ts';
import { labelledSecret } from './labelled.ts';
import type { Label } from './labels.ts';
import { lineBefore, matchAt, type Secret } from './secret.ts';
import { readValue } from './value.ts';
import { aboutWords, backLinks, connectors, links, wordsOf } from './vocabulary.ts';

/** How far from its label a value may start. */
const REACH = 90;
const sentenceEnd = /\n|[。；]|[.?] (?=[A-Z][a-z]* )/;

/** A quoted phrase, or a stretch without spaces that is more than a plain word. */
const candidate = /["'“「][a-z]+ [a-z]+ |(?<![!-~])(?![A-Z]?[a-z]*[.,:;]?(?![!-~]))[!-~]{4,}/g;
const decoration = /[([*_|>:,]{0,4}/y;

/** `user / ` or `user:` before a password. */
const userOfPair = /(?<![\w/:.@-])[\w.@+-]{2,64}[`*]{0,2}(?: ?[/／] ?|:(?!\/))(?=[^\s/])(?:\*\*)?/g;

/** The secrets that follow a label, or lead up to it, in any syntax or sentence. */
export function findLabelled(text: string, labels: Label[]): Secret[] {
  const found: Secret[] = [];
  let coveredUntil = 0;
  labels.forEach((label, index) => {
    if (label.start < coveredUntil) return;
    const position = assignedAt(text, label);
    const assigned = position === undefined ? undefined : findAssigned(text, label, position);
    const sentence = restOfSentence(text, label, labels[index + 1]);
    const secrets = [assigned];
    if (!label.hasSuffix) {
      if (label.family === 'login' || label.family === 'password') secrets.push(...findPairs(text, label, sentence));
      secrets.push(...findAfter(text, label, sentence, position !== undefined), findBefore(text, label));
      if (announcesValue(sentence)) secrets.push(findBelow(text, label, label.end + sentence.length));
    }
    found.push(...secrets.filter((secret) => secret !== undefined));
    coveredUntil = assigned?.end ?? coveredUntil;
  });
  return found;
}

/** The next label takes over if it is of the same family, so that crowded labels do not read the same text. */
function restOfSentence(text: string, label: Label, next?: Label): string {
  const reach = label.end + REACH;
  const rest = text.slice(label.end, next?.family === label.family ? Math.min(reach, next.end + 6) : reach);
  const end = rest.search(sentenceEnd);
  return end < 0 ? rest : rest.slice(0, end);
}

function announcesValue(sentence: string): boolean {
  if (!/^\W*$|[:：][* ]*$/.test(sentence) && !links.ends(sentence)) return false;
  return !sentence.startsWith('=') && isStillSubject(sentence) && !aboutWords.occursIn(sentence);
}

function isStillSubject(gap: string): boolean {
  return !/^ [a-z]/i.test(gap) || connectors.has(wordsOf(gap)[0]);
}

function findAfter(text: string, label: Label, sentence: string, hasOwnValue: boolean): (Secret | undefined)[] {
  const found = [];
  let gap = '';
  let readUntil = label.end;
  for (const { index } of sentence.matchAll(candidate)) {
    const start = label.end + index + matchAt(decoration, sentence, index).length;
    if (start < readUntil) continue;
    gap += text.slice(readUntil, start);
    if (aboutWords.occursIn(gap.replace(/[(（].*?[)）]/, ''))) break;
    const value = readValue(text, start);
    const belongsElsewhere = /^[\w.-]+=[^=]/.test(value.text) || (hasOwnValue && /\w["'*]*[:：] ?$/.test(gap));
    const isLabelsOwnEnd = index === 0 && /\w/.test(text.charAt(label.end - 1)) && !sentence.startsWith('|');
    const secret =
      belongsElsewhere || isLabelsOwnEnd
        ? undefined
        : labelledSecret(
            text,
            label,
            value,
            gap.includes('|') && !lineBefore(text, label.start, 200).includes('|')
              ? 'near'
              : tieOf(label, gap, value.quoted, hasOwnValue),
          );
    found.push(secret);
    readUntil = secret?.end ?? start;
  }
  return found;
}

/** How firmly the words between a label and a value tie them together. */
function tieOf(label: Label, gap: string, quoted: boolean, hasOwnValue: boolean): Tie {
  const words = gap.replace(/^[\s"'`*]+|[\s"'`*(（,、，]+$/g, '');
  if (label.family === 'login') return links.ends(words) || /[|,，、]\s*$/.test(gap) ? 'linked' : 'near';
  if (hasOwnValue) return /(?:->|→)$/.test(words) ? 'linked' : 'near';
  if (!words) return quoted && !gap.includes(',') ? 'assigned' : 'linked';
  if (!isStillSubject(gap)) return 'near';
  const lead = words.replace(/\s*(?:[:：=|→—–-]|->)$/, '');
  if (lead === words && !links.ends(lead)) return 'near';
  const isDirect = wordsOf(lead).every((word) => links.has(word)) && lead.replace(/[a-z ]/g, '').length <= 4;
  return isDirect ? 'assigned' : 'linked';
}

/** "admin / X" and "admin:X" after a word such as "login", or with that word as the user. */
function findPairs(text: string, label: Label, sentence: string): Secret[] {
  if (!/[/／:]/.test(sentence)) return [];
  const found: Secret[] = [];
  for (const match of (text.slice(label.start, label.end) + sentence).matchAll(userOfPair)) {
    const { text: value, start, end, quoted } = readValue(text, label.start + match.index + match[0].length);
    // Without a space or quotes, the pair could as well be a path, an image or a branch.
    const isClear =
      quoted || / [/／]/.test(match[0]) || label.family === 'password' || /^(?:admin|root)\W/.test(match[0]);
    const tie = isClear && !/[/:]/.test(value) ? 'linked' : 'near';
    if (!/^[a-z]*\/|@[\w-]+\.[a-z]/.test(value) && isRealPassword(value, tie))
      found.push({ kind: 'password', start, end });
  }
  return found;
}

/** "Use X as the password", "X is the new token". */
function findBefore(text: string, label: Label): Secret | undefined {
  if (label.family === 'login') return undefined;
  const before = lineBefore(text, label.start, REACH + 30);
  if (!/\d|[a-z][A-Z]/.test(before)) return undefined;
  const last = [...before.matchAll(candidate)].findLast(({ 0: written }) => written.length >= 8);
  if (!last) return undefined;
  const gap = before.slice(last.index + last[0].length);
  const leadsToLabel = backLinks.occursIn(gap.slice(0, 4).replace(/(?<= \w+) .*/, '')) || /^ ?[(（]$/.test(gap);
  if (
    !leadsToLabel ||
    gap.length > 28 ||
    /[,.;，。]/.test(gap) ||
    aboutWords.occursIn(before.slice(0, last.index).slice(-16))
  ) {
    return undefined;
  }
  if (/^ [a-z]/i.test(text.slice(label.end, label.end + 2)) && !isStillSubject(text.slice(label.end, label.end + 12)))
    return undefined;
  const start = label.start - before.length + last.index + matchAt(decoration, before, last.index).length;
  return labelledSecret(text, label, readValue(text, start), 'near');
}
