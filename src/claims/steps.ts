// Where a document's open steps stand.
import { oncePerObject } from '../base/memo.ts';
import type { Span } from '../base/text.ts';
import type { Role } from '../generated/annotations.ts';
import { words } from '../language/languages.ts';
import type { Document } from '../read/document.ts';
import { coverOf } from './citations.ts';
import { openItems } from './open-items.ts';
import { surroundingsOf, wordsAround } from './wording.ts';

const STEP_ROLES: Role[] = ['next-action', 'step', 'planned'];
const DONE_MARK = /[✅✔✓☑]/;

export function mayHaveSteps({ format }: Document): boolean {
  return STEP_ROLES.some((role) => format.withRole(role));
}

/** Whether the place is in work that is still to do. */
export function isInOpenStep(document: Document, span: Span): boolean {
  const { block, isOpenBox, isTicked } = surroundingsOf(document, span.start);
  if (isTicked || DONE_MARK.test(document.markdown.slice(block))) return false;
  const { before, rest, leads, isStruck } = wordsAround(document, span);
  const isSettled = (text: string): boolean =>
    DONE_MARK.test(text) || (words('freeform.settled').isIn(text) && !words('claims.denied').isIn(text));
  if (isStruck || isSettled(`${before} ${rest}`.match(/^[^:：]*[:：]|[(（—–-][^(（—–-]*$/g)?.join() ?? ''))
    return false;
  if (isOpenBox || stepsIn(document)(span.start)) return true;
  return document.mixesTopics && words('making.ahead').isIn(leads) && !isSettled(leads);
}

/** Makes a test of whether an offset lies in an open step. */
export const stepsIn = oncePerObject((document: Document) =>
  coverOf(
    STEP_ROLES.flatMap((role) => openItems(document, role).map(({ span }) => span)).sort((a, b) => a.start - b.start),
  ),
);
