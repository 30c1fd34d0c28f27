// What a document's open steps ask to be made.
import { oncePerObject } from '../base/memo.ts';
import { lastAtOrBefore, type Span } from '../base/text.ts';
import { words } from '../language/languages.ts';
import { WordList, WordPattern } from '../language/words.ts';
import { CODE } from '../markdown/code.ts';
import type { Claims } from './claims.ts';
import type { Clause } from './prose.ts';

/** `create` brings a thing into being. `add` may also put one that exists to use, and `implement` fill one in. */
export type Request = 'create' | 'add' | 'implement';

const NOT_THERE_MARKS = '❌✗✘';
const NOT_THERE_MARK = new RegExp(`^[\\s*]*[${NOT_THERE_MARKS}]`);
const CUE_REACH = 100;

const source = (name: Parameters<typeof words>[0]): string => words(name).source;
/** "a new class", "Pydantic 모델" */
const kindOfThing = (): string => `(?:(?:[A-Za-z]+ )?${source('making.kinds')})`;
const MARKS = '[\\s*:：]{0,4}';
const others = (): string => `(?:(?:${CODE}|(?=\\w*[a-z_][A-Z_])\\w+)(?:, |、| / |${source('making.joiners')}))*`;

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
const endsObject = new WordPattern(
  () =>
    `^(?:\\(\\))?\\**(?: ?${source('making.kinds')})?(?: ?$| ?[.,;:(（)）。，；：、—–]| - | ?${source('making.link')})`,
);

const cueWords = new WordList(() => {
  const verbs = requests.flatMap(({ request }) => [`making.${request}`, `making.${request}Last`] as const);
  return [...[...verbs, 'making.notThere' as const].flatMap((name) => words(name).all), ...NOT_THERE_MARKS];
});

/** Most names stand far from any such word, and then their sentences need not be read. */
const cuesIn = oncePerObject(({ markdown: { text } }: Claims) => ({
  cues: cueWords.spansIn(text).map(({ start }) => start),
  hasList: words('making.toMake').isIn(text),
}));

/** How the words around a name ask for the thing to be made, if they do. */
export function requestAt(claims: Claims, span: Span): Request | undefined {
  const { cues, hasList } = cuesIn(claims);
  const nearest = cues[lastAtOrBefore(cues, span.end + CUE_REACH)] ?? -Infinity;
  if (!hasList && nearest < span.start - CUE_REACH) return undefined;
  const clause = claims.at(span);
  const { opening: before, rest, leads } = clause;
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
  return found && claims.isInOpenStep(span) ? found.request : undefined;
}

/** Whether the words say where the thing goes, as in "Add `Spinner` to the page". */
export function isPlaced({ before, after }: Clause): boolean {
  return before.includes(CODE) || words('making.place').isIn(`${before} ${after}`);
}
