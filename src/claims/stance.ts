// What the words around a path or a command say about it: that it is there now, will be, or is not.
import type { Role } from '../generated/annotations.ts';
import { hasAny, words } from '../language/languages.ts';
import { LETTERS } from '../language/words.ts';
import { CODE } from '../markdown/code.ts';
import { cut } from '../markdown/sentences.ts';
import type { Clause } from './prose.ts';

/**
 * `present`: spoken of as being there. `future`: part of work to come, which may or may not make it.
 * `unmade`: planned, an output or an example. `absent`: old, ruled out, somewhere else, or the very thing to make.
 * `removed`: said to be deleted or renamed.
 */
export type Stance = 'present' | 'future' | 'unmade' | 'absent' | 'removed';

const ABSENT_ROLES: (Role | undefined)[] = ['ruled-out', 'planned', 'uncommitted'];
const FUTURE_ROLES: (Role | undefined)[] = ['next-action', 'step', 'task', 'acceptance', 'done-when'];
const RENAMED = new RegExp(`^ ?(?:→|->) ?${CODE}[ .。]*$`);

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
    `^[\\s*:：|(（—–-]{0,6}${any} ?(?!${words('mentions.particles').source})[\\w${LETTERS}${CODE}][\\w ${LETTERS}]{0,20}`,
);
const lacking = words('mentions.lacking').within(
  (any) => `${any} ?(?!${words('mentions.citable').source})(?=[\\w${LETTERS}])(?!\\S+ ?${CODE})`,
);
const makingIt = making.within((any) => `${any}(?: an?| the)? ?$`);
const placeBefore = words('mentions.placeBefore').within((any) => `${any}[ :：*(（]{0,4}$`);
const placeAfter = words('mentions.placeAfter').within((any) => `^ ?${any}`);

export function stanceIn(clause: Clause): Stance {
  const { opening: before, rest, sequel, leads, isOpenBox, isStruck } = clause;
  const role = clause.isInItem ? clause.role : undefined;
  // In "`a/b.js` removes blank rows", the verb says what the file does, and not what is done to it.
  const after = doing.removeFrom(`${rest} ${sequel}`);
  const sentence = `${before}${CODE}${after}`;
  const all = `${sentence}\n${leads}`;

  // In "the missing flush is in `a/b.js`", it is not the file that is missing.
  const isPlace = (placeBefore.isIn(before) || placeAfter.isIn(after)) && !past.isIn(sentence);
  const aboutIt = !isPlace ? all : placeAfter.isIn(after) ? leads : `${cut(after, 'clause')[0]}\n${leads}`;
  // Nor in "the lost row reproduces: `npm test`".
  const said = lacking.removeFrom(aboutIt);
  if (isStruck || RENAMED.test(after) || removed.isIn(said)) return 'removed';
  if (ABSENT_ROLES.includes(role) || gone.isIn(said) || elsewhere.isIn(all)) return 'absent';
  if (makingIt.isIn(made.split(before).join(''))) return 'absent';
  if (unmade.isIn(made.split(all).join(''))) return 'unmade';

  const isToCome = FUTURE_ROLES.includes(role) || isOpenBox;
  if (!isToCome && (made.isIn(sentence) || !future.isIn(all))) return 'present';
  return presupposing.isIn(sentence) && !making.isIn(sentence) ? 'present' : 'future';
}

/** Whether the words tell of changes that were made, and so may name things as they were called before. */
export function tellsOfChanges({ sentence, leads, isTicked }: Clause): boolean {
  if (/→|->|=>/.test(sentence) || isTicked) return true;
  return (
    hasAny(`${sentence}\n${leads}`, 'mentions.removed', 'mentions.changed') || hasAny(leads, 'freeform.notCurrent')
  );
}

/** Whether the words around a command speak of adding a script or target, as in "Add a script. Check: `make e2e`". */
export function speaksOfNewScript({ sentence, sequel, leads }: Clause): boolean {
  const all = `${sentence} ${sequel}\n${leads}`;
  return making.isIn(all) && script.isIn(all);
}
