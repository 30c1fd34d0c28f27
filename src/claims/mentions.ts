// What the words around a path or a command say about it: that it is there now, will be, or is not.
import vocabulary from '../../schemas/vocabulary/mentions.json' with { type: 'json' };
import type { Role, Words } from '../generated/annotations.ts';
import type { Document } from '../read/document.ts';
import { once, oncePerObject } from '../base/memo.ts';
import { anyWord, type Span } from '../base/text.ts';
import { SPAN, wordsAround } from './wording.ts';

/**
 * `present`: spoken of as being there. `future`: part of work to come, which may or may not make it.
 * `unmade`: planned, an output or an example. `absent`: deleted, ruled out, somewhere else, or the very thing to make.
 */
export type Stance = 'present' | 'future' | 'unmade' | 'absent';

const ABSENT_ROLES: Role[] = ['ruled-out', 'planned', 'uncommitted'];
const FUTURE_ROLES: Role[] = ['next-action', 'step', 'task'];
const RENAMED = new RegExp(`^ ?(?:→|->) ?${SPAN}[ .。]*$`);
const CLAUSE_END = /[,;，；、]|\s[-–—]\s/;

const cues = once(() => {
  const word = (words: Words, flags = 'i'): RegExp => new RegExp(anyWord(words), flags);
  return {
    gone: word(vocabulary.gone),
    elsewhere: word(vocabulary.elsewhere),
    unmade: word(vocabulary.unmade),
    made: word(vocabulary.made, 'gi'),
    future: word(vocabulary.future),
    presupposing: word(vocabulary.presupposing),
    past: word(vocabulary.past),
    doing: new RegExp(
      `^[\\s*:：|(（—–-]{0,6}${anyWord(vocabulary.doing)} ?(?![的了掉于])[\\w\\u4e00-\\u9fff${SPAN}][\\w \\u4e00-\\u9fff]{0,20}`,
      'i',
    ),
    lacking: new RegExp(
      `${anyWord(vocabulary.lacking)} ?(?!${anyWord(vocabulary.citable)})(?=[\\w\\u4e00-\\u9fff])(?!\\S+ ?${SPAN})`,
      'gi',
    ),
    making: word(vocabulary.making),
    script: word(vocabulary.script),
    makingIt: new RegExp(`${anyWord(vocabulary.making)}(?: an?| the)? ?$`, 'i'),
    placeBefore: new RegExp(`${anyWord(vocabulary.placeBefore)}[ :：*(（]{0,4}$`, 'i'),
    placeAfter: new RegExp(`^ ?${anyWord(vocabulary.placeAfter)}`),
  };
});

export function stanceAt(document: Document, span: Span): Stance {
  const { gone, elsewhere, unmade, made, future, presupposing, past, doing, lacking } = cues();
  const { making, makingIt, placeBefore, placeAfter } = cues();
  const role = roleMarks(document)[span.start];
  const { before, after: allAfter, leads, isOpenBox, isStruck } = wordsAround(document, span);
  // In "`a/b.js` removes blank rows", the verb says what the file does, and not what is done to it.
  const after = allAfter.replace(doing, ' ');
  const sentence = `${before}${SPAN}${after}`;
  const all = `${sentence}\n${leads}`;

  // In "the missing flush is in `a/b.js`", it is not the file that is missing.
  const isPlace = (placeBefore.test(before) || placeAfter.test(after)) && !past.test(sentence);
  const aboutIt = !isPlace ? all : placeAfter.test(after) ? leads : `${after.split(CLAUSE_END, 1)[0]}\n${leads}`;
  // Nor in "the lost row reproduces: `npm test`".
  const isGone = RENAMED.test(after) || gone.test(aboutIt.replace(lacking, ' '));
  if (role === ABSENT || isStruck || isGone || elsewhere.test(all)) return 'absent';
  if (makingIt.test(before.replace(made, ''))) return 'absent';
  if (unmade.test(all.replace(made, ''))) return 'unmade';

  const isToCome = role === FUTURE || isOpenBox;
  if (!isToCome && (sentence.search(made) >= 0 || !future.test(all))) return 'present';
  return presupposing.test(sentence) && !making.test(sentence) ? 'present' : 'future';
}

/** Whether the words around a command speak of adding a script or target, as in "Add a script. Check: `make e2e`". */
export function speaksOfNewScript(document: Document, span: Span): boolean {
  const { before, after, leads } = wordsAround(document, span);
  const all = `${before} ${after}\n${leads}`;
  return cues().making.test(all) && cues().script.test(all);
}

/** Whether a text opens by calling the working tree clean, with no exception after it. */
export const saysClean = (text: string): boolean => cleanPattern().test(text);

const cleanPattern = once(
  () => new RegExp(`^[^\\w\\u3040-\\u9fff]{0,4}${anyWord(vocabulary.clean)}[*_\`.。 ✅]{0,4}$`, 'i'),
);

const [FUTURE, ABSENT] = [1, 2];

const roleMarks = oncePerObject((document: Document) => {
  const marks = new Uint8Array(document.markdown.text.length);
  for (const role of [...FUTURE_ROLES, ...ABSENT_ROLES]) {
    const mark = ABSENT_ROLES.includes(role) ? ABSENT : FUTURE;
    for (const { span } of document.withRole(role)) marks.fill(mark, span.start, span.end);
  }
  return marks;
});
