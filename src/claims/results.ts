// The commands that a document says have passed or failed: in its list of such commands, or in so many words.
import { distinct } from '../base/groups.ts';
import type { Span } from '../base/text.ts';
import type { Role } from '../generated/annotations.ts';
import { hasAny, words } from '../language/languages.ts';
import { anyWord, isMadeOf, WordPattern } from '../language/words.ts';
import { CODE } from '../markdown/code.ts';
import { cut } from '../markdown/sentences.ts';
import type { CommandClaim } from './commands.ts';
import type { Prose } from './prose.ts';

/** Under any other role, "`npm test` passes" is a goal, a lesson or a story. */
const REPORTING_ROLES: (Role | undefined)[] = [
  undefined,
  'passed',
  'last-check',
  'verified',
  'summary',
  'in-progress',
  'status',
];
const MOST_SUITES = 100;
/** A cross, or a score that is short of full. */
const DOUBT = /[❌✗]|\b(\d+) ?(?:\/|of) ?(?!\1\b)\d/;
const NEXT_CLAUSE = new RegExp(`[,;，；][^,;，；]{0,8}${CODE}[^]*`);
const MARKS = '\\s*_:：,，、|()（）=>→—–-';
/** What ends a command that has no backticks around it. */
const BREAK = /^(?:\s*$|[:.](?:\s|$)| *[\n,;(|#，；。：（、—–→]| - )/;

/** From a command to its result: marks, counts, other commands, and words such as "is" and "all". */
const bridge = (): string =>
  `(?:[\\d/${CODE}${MARKS}]|${words('evidence.linking').source}|${words('evidence.and').source}){0,30}?`;
const passing = (): string => `(?:${words('evidence.passing').source}|[✅✓✔])`;
const passingNext = new WordPattern(() => `^${bridge()}(?:${passing()}|\\b([1-9]\\d*) ?(?:/|of) ?\\1\\b)`);
const passingLabel = new WordPattern(
  () => `(?:[✅✓✔]\\ufe0f?|${passing()}[\\s*_]*[:：|])(?:[${CODE}${MARKS}]|${words('evidence.and').source}){0,30}$`,
);
const passingTitle = new WordPattern(() => `(?:^|\\n)[#${MARKS}]*${passing()}[${MARKS}]*$`);
const failing = (): string => `(?:${words('evidence.failing').source}|${words('evidence.notRunning').source})`;
const hasFailing = (text: string): boolean => hasAny(text, 'evidence.failing', 'evidence.notRunning');
const failingNext = new WordPattern(
  () => `^(?:[ *_:：]|${words('evidence.linking').source}){0,8}${failing()}`,
  hasFailing,
);
/** As in "`npm test`: 2 tests fail" and "`npm test` ❌". */
const failureNext = new WordPattern(() => `^${bridge()}(?:${words('evidence.failing').source}|[❌✗])`);
/** What leads from a failure to its message, which may say anything. */
const MESSAGE = /(?<=\p{L}) ?[:：(（—]/u;
const failingLast = new WordPattern(() => `${failing()}[ *_:：]*$`, hasFailing);
const urgingLast = words('claims.urging').within((any) => `${any}[^,，]{0,20}$`);

/** Those of the commands that the note calls passed. */
export function passesAmong<Cited extends { within: Span }>(prose: Prose, commands: Cited[]): Cited[] {
  return commands.filter(({ within }) => REPORTING_ROLES.includes(prose.at(within).role) && saysPassed(prose, within));
}

const wholeSuite = new WordPattern(() =>
  anyWord(words('evidence.wholeSuite').all, { loosen: (it) => it.replaceAll(' ', ' (?:\\d+ )?') }),
);

/** Only with the word for passing: a mark, or nothing, may as well say that they are written. */
const bareTests = words('evidence.tests').within(
  (any) => `${any}(?=(?:[\\d *_:：]|${words('evidence.linking').source}){0,12}${words('evidence.passing').source})`,
);

/** Where the note speaks of all the tests, in a sentence that names no command or file. */
export function suitesIn(prose: Prose): Span[] {
  const { markdown } = prose;
  const bare = bareTests.spansIn(markdown.text, MOST_SUITES).filter((span) => isMadeOf(prose.at(span).before, []));
  return distinct([...wholeSuite.spansIn(markdown.text, MOST_SUITES), ...bare], ({ start }) => start).filter((span) => {
    const { opening, rest } = prose.at(span);
    return !markdown.isVerbatim(span.start) && !(opening + rest).includes(CODE) && !hasAny(rest, 'evidence.scope');
  });
}

/** The paragraphs or rows, outside any list of failures, that say of one of the commands that it fails now. */
export function reportedFailures(prose: Prose, commands: CommandClaim[]): Span[] {
  const blocks = commands.flatMap(({ within }) => {
    const { opening, rest, sequel, leads, block, role, isOpenBox, isStruck } = prose.at(within);
    if (!REPORTING_ROLES.includes(role) || prose.document.isInEarlierEntry(within.start)) return [];
    if (isStruck || isOpenBox || !failureNext.isIn(affirmed(rest))) return [];
    const [claim = ''] = rest.split(MESSAGE, 1);
    const isOver = hasAny(`${opening}${claim} ${sequel}`, 'freeform.settled') || hasAny(leads, 'freeform.notCurrent');
    return isOver || isHedged(opening + words('evidence.failing').removeFrom(claim)) ? [] : block;
  });
  return blocks.filter(({ start }, at) => start !== blocks[at - 1]?.start);
}

function saysPassed(prose: Prose, span: Span): boolean {
  const { markdown } = prose;
  const { opening, rest, sequel, leads, role, isOpenBox, isStruck, isQuestion } = prose.at(span);
  const after = `${rest} ${sequel}`;
  const isBare = markdown.text[span.start] !== '`';
  if (isStruck || isOpenBox || failingNext.isIn(affirmed(after)) || failingLast.isIn(affirmed(opening))) return false;
  const resultFollows = passingNext.isIn(after);
  if (isBare && !resultFollows && !BREAK.test(markdown.text.slice(span.end, span.end + 4))) return false;
  if (role === 'passed') return true;
  // A code block shows what to run, or what some run printed.
  if (isBare && markdown.isVerbatim(span.start)) return false;
  if (!resultFollows && !passingLabel.isIn(opening) && !passingTitle.isIn(leads)) return false;
  // The rest of the sentence may take it back, until it turns to another command.
  const own = affirmed(rest.replace(NEXT_CLAUSE, ''));
  const lead = cut(opening, 'statement').at(-1)!;
  if (isQuestion || DOUBT.test(own) || urgingLast.isIn(lead)) return false;
  return !words('evidence.failing').isIn(own) && !isHedged(`${leads}\n${lead} ${own}`);
}

function isHedged(text: string): boolean {
  return hasAny(text, 'claims.supposed', 'claims.denied', 'evidence.hedges');
}

/** Without "no errors" and the like, so that a word for failing means that something failed. */
export function affirmed(text: string): string {
  return words('evidence.noFailure').removeFrom(text);
}
