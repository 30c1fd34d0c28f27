// What a document's open steps ask to be made, and which of them it also lists as done.
import { once, oncePerKey, oncePerObject } from '../base/memo.ts';
import { lastAtOrBefore, matchesOf, type Span } from '../base/text.ts';
import type { Role } from '../generated/annotations.ts';
import { words } from '../language/languages.ts';
import { coverage, wordingOf, WordingIndex } from '../language/similarity.ts';
import { anyWord } from '../language/word-list.ts';
import { type Entry, firstLine } from '../markdown/entries.ts';
import { type Document, ownText, textPart } from '../read/document.ts';
import { coverOf } from './citations.ts';
import { openItems } from './open-items.ts';
import { plainText } from './plain-text.ts';
import { clauseAround, SPAN, surroundingsOf, wordsAround } from './wording.ts';

/** `create` brings a thing into being. `add` may also put one that exists to use, and `implement` fill one in. */
export type Request = 'create' | 'add' | 'implement';

const STEP_ROLES: Role[] = ['next-action', 'step', 'planned'];
const DONE_MARK = /[✅✔✓☑]/;
const NOT_THERE_MARK = /^[\s*]*[❌✗✘]/;
const CUE_REACH = 100;
const LEAST_WEIGHT = 3;
/** Longer items say several things, and are not repeated whole. */
const LONGEST_COMPARED = 200;
const SAME = 0.9;
const ALIKE = 0.6;

const source = (name: Parameters<typeof words>[0]): string => words(name).source;
/** "a new class", "Pydantic 모델" */
const kindOfThing = (): string => `(?:(?:[A-Za-z]+ )?${source('making.kinds')})`;
const MARKS = '[\\s*:：]{0,4}';
const others = (): string => `(?:(?:${SPAN}|(?=\\w*[a-z_][A-Z_])\\w+)(?:, |、| / |${source('making.joiners')}))*`;

const requests = (['create', 'add', 'implement'] as const).map((request) => ({
  request,
  // "Create a new `a.js`", "Define the core types (`A`, `B`)"
  verbFirst: words(`making.${request}`).within(
    (verb) =>
      `(?:^|[\\d.,;:：，；、)*→—–] ?|${source('making.leadIn')} ?)${verb}${MARKS}(?:${source('making.filler')} ?){0,3}(?:${kindOfThing()}${MARKS}[(（]?)?${others()}$`,
  ),
  // "Create a shared `Button` component"
  verbAndWord: words(`making.${request}`).within((verb) => `^\\W*${verb} ${source('making.filler')} [\\w-]+ $`),
  // "`a.js` を作成", "메서드 추가 (`f`)"
  verbLast: words(`making.${request}Last`).within(
    (verb) => `^${MARKS}${kindOfThing()}? ?${source('making.object')}? ?${verb}(?! ?${source('making.already')})`,
  ),
  verbAhead: words(`making.${request}Last`).within((verb) => `${source('making.kinds')} ?${verb} ?[(（]$`),
}));
/** The name is the verb's whole object, as it is not in "Write `a.js` tests". */
const endsObject = words('making.link').within(
  (link) => `^(?:\\(\\))?\\**(?: ?${source('making.kinds')})?(?: ?$| ?[.,;:(（)）。，；：、—–]| - | ?${link})`,
);

const roughCues = once(() => {
  const verbs = requests.flatMap(({ request }) => [`making.${request}`, `making.${request}Last`] as const);
  const roughly = (all: readonly string[]): string => anyWord(all, { edge: 'anywhere' });
  const near = [...verbs, 'making.notThere' as const].flatMap((name) => words(name).all);
  return {
    near: new RegExp(`${roughly(near)}|[❌✗✘]`, 'gi'),
    list: new RegExp(roughly(words('making.toMake').all), 'i'),
  };
});

/** Most names stand far from any such word, and then their sentences need not be read. */
const cuesIn = oncePerObject(({ markdown: { text } }: Document) => ({
  cues: matchesOf(roughCues().near, text).map(({ index }) => index),
  hasList: roughCues().list.test(text),
}));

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

/** How the words around a name ask for the thing to be made, if they do. */
export function requestAt(document: Document, span: Span): Request | undefined {
  const { cues, hasList } = cuesIn(document);
  const nearest = cues[lastAtOrBefore(cues, span.end + CUE_REACH)] ?? -Infinity;
  if (!hasList && nearest < span.start - CUE_REACH) return undefined;
  const { before, rest, leads } = wordsAround(document, span);
  const clause = clauseAround(document, span);
  if (words('making.unless').isIn(clause.sentence) || words('claims.denied').isIn(clause.before)) return undefined;
  // An entry in a list of what is missing.
  const lead = leads.split('\n').at(-1)!;
  const isListed = NOT_THERE_MARK.test(rest) ? words('mentions.gone').isIn(lead) : words('making.toMake').isIn(lead);
  if (isListed && !/[\p{L}\ufffc]/u.test(before)) return 'create';
  if (words('making.notThere').starts(rest.replace(/^[\s*:：|(（—–-]+/, ''))) return 'create';

  // The verb alone is looked for first, since the whole patterns are slow to compile.
  const found = requests.find(({ request, verbFirst, verbAndWord, verbLast, verbAhead }) => {
    if (words(`making.${request}Last`).isIn(clause.sentence) && (verbLast.isIn(rest) || verbAhead.isIn(before)))
      return true;
    if (!words(`making.${request}`).isIn(before.slice(-CUE_REACH))) return false;
    const isDescribed = verbAndWord.isIn(before) && words('making.kinds').starts(rest.trimStart());
    return (isDescribed || verbFirst.isIn(before.trimStart())) && endsObject.isIn(rest);
  });
  return found && isInOpenStep(document, span) ? found.request : undefined;
}

/** Each open next action that says what an item of finished work says. */
export function stepsListedAsDone(document: Document): { step: Span; done: Span }[] {
  const { markdown } = document;
  const isShort = ({ start, end }: Span): boolean => end - start <= LONGEST_COMPARED;
  const steps = openItems(document, 'next-action').filter(({ span }) => isShort(span));
  const finished = new WordingIndex<{ span: Span; text: string; isMended: boolean }>();
  const isFinished = oncePerKey(isOfFinishedWork);
  const visit = (entries: Entry[], lead: string): void => {
    for (const entry of entries) {
      const line = firstLine(entry);
      if (entry.kind === 'heading' && line)
        visit(entry.children.slice(1), entry === document.layout.title ? '' : markdown.slice(line));
      if (entry.kind === 'line' && /[:：][*_]*$/.test(markdown.slice(entry))) lead = markdown.slice(entry);
      if (entry.kind !== 'item' || !line || entry.checked === false || !isShort(line)) continue;
      if (!entry.checked && (stepsIn(document)(line.start) || !isFinished(lead))) continue;
      const text = plainText(markdown.slice(line));
      if (words('claims.denied').isIn(text) || words('claims.partly').isIn(text)) continue;
      finished.add(wordingOf(text), { span: line, text, isMended: words('making.mended').isIn(`${lead} ${text}`) });
    }
  };
  if (steps.length > 0) visit(markdown.outline, '');
  if (finished.isEmpty) return [];

  return steps.flatMap((part) => {
    const text = plainText(ownText(part));
    const { span } = textPart(part) ?? part;
    // A check is worth running again.
    if (words('making.repeatable').isIn(text) || !isInOpenStep(document, span)) return [];
    const [whole, fault] = [wordingOf(text), wordingOf(words('making.mend').removeFrom(text))];
    const done = finished.candidates(whole).find((item) => {
      const said = wordingOf(item.text);
      if (item.isMended && fault.weight >= LEAST_WEIGHT && fault.weight < whole.weight)
        return coverage(fault, said) >= SAME;
      return whole.weight >= LEAST_WEIGHT && coverage(whole, said) >= SAME && coverage(said, whole) >= ALIKE;
    });
    return done ? { step: span, done: done.span } : [];
  });
}

function isOfFinishedWork(lead: string): boolean {
  if (!words('freeform.settled').isIn(lead)) return false;
  return !(['claims.denied', 'claims.supposed', 'claims.partly', 'making.ahead', 'freeform.notCurrent'] as const).some(
    (name) => words(name).isIn(lead),
  );
}

const stepsIn = oncePerObject((document: Document) =>
  coverOf(
    STEP_ROLES.flatMap((role) => openItems(document, role).map(({ span }) => span)).sort((a, b) => a.start - b.start),
  ),
);
