import { firstFew, shorten } from '../../base/text.ts';
import { openItems } from '../../claims/steps.ts';
import type { Role } from '../../generated/annotations.ts';
import { coverageTest, wordingOf } from '../../language/similarity.ts';
import { plainText } from '../../markdown/sentences.ts';
import type { Document } from '../../read/document.ts';
import { excerptsIn, excerptsOf } from '../excerpts.ts';

const NOUNS: [Role, string][] = [
  ['blocked', 'blocker'],
  ['next-action', 'action'],
  ['open-question', 'open question'],
  ['constraint', 'constraint'],
  ['decision', 'decision'],
];
/** An item that has moved to one of these is still before the reader. */
const LIVE: Role[] = ['blocked', 'next-action', 'open-question', 'in-progress', 'planned', 'constraint', 'decision'];
/** The share of an item's words that a rewording has. High, since a needless line costs less than a lost blocker. */
const REWORDED = 0.8;
const LONGEST = 200;
const MOST_NAMED = 50;

/** A line for each blocker, action, question, constraint or decision that the new version no longer has, and for a changed goal. */
export function describeDropped(old: Document, next: Document): string[] {
  const textsIn = (document: Document): string[] => LIVE.flatMap((role) => document.withRole(role)).flatMap(excerptsIn);
  const [before, now] = [new Set(textsIn(old)), new Set(textsIn(next))];
  // An item that did not change stands for itself, however like its lost neighbour it is.
  const added = [...now].filter((it) => !before.has(it)).map((text) => wordingOf(plainText(text)));
  const isReworded = coverageTest(added, REWORDED);
  const isKept = (text: string): boolean => now.has(text) || isReworded(wordingOf(plainText(text)));
  const lines = NOUNS.flatMap(([role, noun]) =>
    openItems(old, role)
      .flatMap(excerptsIn)
      .filter((text) => !isKept(text))
      .map((text) => `No longer has the ${noun}: ${shorten(text, LONGEST)}`),
  );
  const [goal, nextGoal] = [old, next].map((it) => excerptsOf(it, 'task')[0]);
  if (goal && goal !== nextGoal) lines.unshift(`The goal was: ${shorten(goal, LONGEST)}`);
  return firstFew(lines, MOST_NAMED, (count) => `No longer has ${count} more.`);
}
