// What the words around a path or a command say about it: that it is there now, will be, or is not.
import { oncePerObject } from '../base/memo.ts';
import type { Span } from '../base/text.ts';
import type { Role } from '../generated/annotations.ts';
import { words } from '../language/languages.ts';
import { LETTERS } from '../language/words.ts';
import type { Document } from '../read/document.ts';
import { SPAN, surroundingsOf, wordsAround } from './wording.ts';

/**
 * `present`: spoken of as being there. `future`: part of work to come, which may or may not make it.
 * `unmade`: planned, an output or an example. `absent`: old, ruled out, somewhere else, or the very thing to make.
 * `removed`: said to be deleted or renamed.
 */
export type Stance = 'present' | 'future' | 'unmade' | 'absent' | 'removed';

const ABSENT_ROLES: Role[] = ['ruled-out', 'planned', 'uncommitted'];
const FUTURE_ROLES: Role[] = ['next-action', 'step', 'task'];
const RENAMED = new RegExp(`^ ?(?:→|->) ?${SPAN}[ .。]*$`);
const CLAUSE_END = /[,;，；、]|\s[-–—]\s/;

const removed = words('mentions.removed');
const gone = words('mentions.gone');
const elsewhere = words('mentions.elsewhere');
const unmade = words('mentions.unmade');
const made = words('mentions.made');
const future = words('mentions.future');
const presupposing = words('mentions.presupposing');
const past = words('mentions.past');
const making = words('mentions.making');
const script = words('mentions.script');
const doing = words('mentions.doing').within(
  (any) =>
    `^[\\s*:：|(（—–-]{0,6}${any} ?(?!${words('mentions.particles').source})[\\w${LETTERS}${SPAN}][\\w ${LETTERS}]{0,20}`,
);
const lacking = words('mentions.lacking').within(
  (any) => `${any} ?(?!${words('mentions.citable').source})(?=[\\w${LETTERS}])(?!\\S+ ?${SPAN})`,
);
const makingIt = making.within((any) => `${any}(?: an?| the)? ?$`);
const placeBefore = words('mentions.placeBefore').within((any) => `${any}[ :：*(（]{0,4}$`);
const placeAfter = words('mentions.placeAfter').within((any) => `^ ?${any}`);
const clean = words('mentions.clean').within((any) => `^[^\\w${LETTERS}]{0,4}${any}[*_\`.。 ✅]{0,4}$`);

export function stanceAt(document: Document, span: Span): Stance {
  const role = roleMarks(document)[span.start];
  const { before, after: allAfter, leads, isOpenBox, isStruck } = wordsAround(document, span);
  // In "`a/b.js` removes blank rows", the verb says what the file does, and not what is done to it.
  const after = doing.removeFrom(allAfter);
  const sentence = `${before}${SPAN}${after}`;
  const all = `${sentence}\n${leads}`;

  // In "the missing flush is in `a/b.js`", it is not the file that is missing.
  const isPlace = (placeBefore.isIn(before) || placeAfter.isIn(after)) && !past.isIn(sentence);
  const aboutIt = !isPlace ? all : placeAfter.isIn(after) ? leads : `${after.split(CLAUSE_END, 1)[0]}\n${leads}`;
  // Nor in "the lost row reproduces: `npm test`".
  const said = lacking.removeFrom(aboutIt);
  if (isStruck || RENAMED.test(after) || removed.isIn(said)) return 'removed';
  if (role === ABSENT || gone.isIn(said) || elsewhere.isIn(all)) return 'absent';
  if (makingIt.isIn(made.split(before).join(''))) return 'absent';
  if (unmade.isIn(made.split(all).join(''))) return 'unmade';

  const isToCome = role === FUTURE || isOpenBox;
  if (!isToCome && (made.isIn(sentence) || !future.isIn(all))) return 'present';
  return presupposing.isIn(sentence) && !making.isIn(sentence) ? 'present' : 'future';
}

/** Whether the place is in an account of changes made, which names things as they were called before. */
export function isInAccountOfChanges(document: Document, span: Span): boolean {
  const { before, rest, leads } = wordsAround(document, span);
  const sentence = `${before}${SPAN}${rest}`;
  if (/→|->|=>/.test(sentence) || surroundingsOf(document, span.start).isTicked) return true;
  return (
    [removed, words('mentions.changed')].some((list) => list.isIn(`${sentence}\n${leads}`)) ||
    words('freeform.notCurrent').isIn(leads)
  );
}

/** Whether the words around a command speak of adding a script or target, as in "Add a script. Check: `make e2e`". */
export function speaksOfNewScript(document: Document, span: Span): boolean {
  const { before, after, leads } = wordsAround(document, span);
  const all = `${before} ${after}\n${leads}`;
  return making.isIn(all) && script.isIn(all);
}

/** Whether a text opens by calling the working tree clean, with no exception after it. */
export const saysClean = (text: string): boolean => clean.isIn(text);

const [FUTURE, ABSENT] = [1, 2];

const roleMarks = oncePerObject((document: Document) => {
  const marks = new Uint8Array(document.markdown.text.length);
  for (const role of [...FUTURE_ROLES, ...ABSENT_ROLES]) {
    const mark = ABSENT_ROLES.includes(role) ? ABSENT : FUTURE;
    for (const { span } of document.withRole(role)) marks.fill(mark, span.start, span.end);
  }
  return marks;
});
