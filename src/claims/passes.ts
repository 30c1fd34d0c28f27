// The commands that a document says have passed or failed: in its list of such commands, or in so many words.
import { oncePerObject } from '../base/memo.ts';
import type { Span } from '../base/text.ts';
import type { Role } from '../generated/annotations.ts';
import { words } from '../language/languages.ts';
import { WordPattern } from '../language/words.ts';
import { replaceCode } from '../markdown/code.ts';
import type { Document } from '../read/document.ts';
import type { CitedCommand } from './commands.ts';
import { SPAN, surroundingsOf, wordsAround } from './wording.ts';

/** Under any other role, "`npm test` passes" is a goal, a lesson or a story. */
const REPORTING_ROLES: Role[] = ['passed', 'last-check', 'verified', 'summary', 'in-progress', 'status'];
/** A question, or a score that is short of full. */
const DOUBT = /[?？❌✗]|\b(\d+) ?(?:\/|of) ?(?!\1\b)\d/;
const REACH = 200;
const SENTENCE_END = /[.!](?:\s|$)|[。！]|\n\s*(?:\n|[-*+|#>]|\d+[.)])/;
const NEXT_CLAUSE = new RegExp(`[,;，；][^,;，；]{0,8}${SPAN}[^]*`);
const MARKS = '\\s*_:：,，、|()（）=>→—–-';
/** What ends a command that has no backticks around it. */
const BREAK = /^(?:\s*$|[:.](?:\s|$)| *[\n,;(|#，；。：（、—–→]| - )/;

/** From a command to its result: marks, counts, other commands, and words such as "is" and "all". */
const bridge = (): string =>
  `(?:[\\d/${SPAN}${MARKS}]|${words('evidence.linking').source}|${words('evidence.and').source}){0,30}?`;
const passing = (): string => `(?:${words('evidence.passing').source}|[✅✓✔])`;
const passingNext = new WordPattern(() => `^${bridge()}(?:${passing()}|\\b([1-9]\\d*) ?(?:/|of) ?\\1\\b)`);
const passingLabel = new WordPattern(
  () => `(?:[✅✓✔]\\ufe0f?|${passing()}[\\s*_]*[:：|])(?:[${SPAN}${MARKS}]|${words('evidence.and').source}){0,30}$`,
);
const passingTitle = new WordPattern(() => `(?:^|\\n)[#${MARKS}]*${passing()}[${MARKS}]*$`);
const failing = (): string => `(?:${words('evidence.failing').source}|${words('evidence.notRunning').source})`;
const hasFailing = (text: string): boolean =>
  words('evidence.failing').isIn(text) || words('evidence.notRunning').isIn(text);
const failingNext = new WordPattern(
  () => `^(?:[ *_:：]|${words('evidence.linking').source}){0,8}${failing()}`,
  hasFailing,
);
/** As in "`npm test`: 2 tests fail" and "`npm test` ❌". */
const failureNext = new WordPattern(() => `^${bridge()}(?:${words('evidence.failing').source}|[❌✗])`);
/** What leads from a failure to its message, which may say anything. */
const MESSAGE = /(?<=\p{L}) ?[:：(（—]/u;
const failingLast = new WordPattern(() => `${failing()}[ *_:：]*$`, hasFailing);
const urgingLast = words('evidence.urging').within((any) => `${any}[^,，]{0,20}$`);

/** Those of the citations that the document calls passed. */
export function passesAmong<Cited extends CitedCommand>(
  document: Document,
  citations: Cited[],
): (Cited & { isListed: boolean })[] {
  return citations.flatMap((citation) => {
    const role = roleAt(document, citation.within);
    const isListed = role === 'passed';
    const counts = (!role || REPORTING_ROLES.includes(role)) && saysPassed(document, citation.within, isListed);
    return counts ? { ...citation, isListed } : [];
  });
}

/** The paragraphs or rows, outside any list of failures, that say of one of the commands that it fails now. */
export function reportedFailures(document: Document, commands: CitedCommand[]): Span[] {
  const blocks = commands.flatMap(({ within: span }) => {
    const role = roleAt(document, span);
    if ((role && !REPORTING_ROLES.includes(role)) || document.isInEarlierEntry(span.start)) return [];
    const { before, after, rest, leads, isOpenBox, isStruck } = wordsAround(document, span);
    if (isStruck || isOpenBox || !failureNext.isIn(affirmed(rest))) return [];
    const [claim = ''] = rest.split(MESSAGE, 1);
    const sequel = after.slice(rest.length);
    const isOver = words('freeform.settled').isIn(before + claim + sequel) || words('freeform.notCurrent').isIn(leads);
    const isSupposed = words('evidence.hedges').isIn(before + words('evidence.failing').removeFrom(claim));
    return isOver || isSupposed ? [] : surroundingsOf(document, span.start).block;
  });
  return blocks.filter(({ start }, at) => start !== blocks[at - 1]?.start);
}

const partsWithRoles = oncePerObject((document: Document) => document.parts.filter(({ shape }) => shape.role));

function roleAt(document: Document, { start }: Span): Role | undefined {
  return partsWithRoles(document).findLast(({ span }) => span.start <= start && start < span.end)?.shape.role;
}

function saysPassed(document: Document, span: Span, isListed: boolean): boolean {
  const { markdown } = document;
  const { before, after, leads, isOpenBox, isStruck } = wordsAround(document, span);
  const isBare = markdown.text[span.start] !== '`';
  if (isStruck || isOpenBox || failingNext.isIn(affirmed(after)) || failingLast.isIn(affirmed(before))) return false;
  const resultFollows = passingNext.isIn(after);
  if (isBare && !resultFollows && !BREAK.test(markdown.text.slice(span.end, span.end + 4))) return false;
  if (isListed) return true;

  // A code block shows what to run, or what some run printed.
  if (isBare && markdown.isVerbatim(span.start)) return false;
  const [sentence = ''] = replaceCode(markdown.text.slice(span.end, span.end + REACH), SPAN).split(SENTENCE_END);
  if (!resultFollows && !passingLabel.isIn(before) && !passingTitle.isIn(leads)) return false;
  // The rest of the sentence may take it back, until it turns to another command.
  const rest = affirmed(sentence.replace(NEXT_CLAUSE, ''));
  const clause = before.split(/[|;；]/).at(-1)!;
  if (DOUBT.test(rest) || urgingLast.isIn(clause)) return false;
  return !words('evidence.failing').isIn(rest) && !words('evidence.hedges').isIn(`${leads}\n${clause} ${rest}`);
}

/** Without "no errors" and the like, so that a word for failing means that something failed. */
function affirmed(text: string): string {
  return words('evidence.noFailure').removeFrom(text);
}
