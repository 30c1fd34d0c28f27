// A sentence as a series of steps, and whether one such series repeats another.
import { once } from '../../src/base/memo.ts';
import { words } from '../../src/language/languages.ts';
import { coverage, type Wording, wordingOf } from '../../src/language/similarity.ts';
import { WordPattern } from '../../src/language/words.ts';

export interface Move extends Wording {
  /** The words in it that make it mere talk of what it names: a test, a page, a question. */
  talk: string[];
  /** The step cut up at each place where the thing to do may begin, and may end. */
  openings: () => Wording[];
  closings: () => Wording[];
}

/** What is to be done, or was. */
export interface Plan {
  /** In the order in which they happen. */
  steps: Move[];
  /** The words in it that turn a sentence against what it names. */
  objections: string[];
  /** A second try on stated terms is a choice, not an oversight. */
  conditions: string[];
  /** Whether it says "try" or the like. */
  isTrial: boolean;
}

/** From this many words on, an approach is specific enough to be known inside a longer sentence. */
export const SPECIFIC = 3;
const MOST_STEPS = 6;
const NAME = '`+[^`\\n]+`+|[\\w.-]{1,80}/[\\w./-]*';
const NAMES = new RegExp(NAME, 'g');
const BRACKETS = /(?<![\w\]])\([^()]*\)/g;

const proposing = words('approaches.proposing');
const deliberate = words('approaches.deliberate');
const then = words('approaches.then');
const after = words('approaches.after');
const against = words('approaches.against');
const about = words('approaches.about');
const leadIn = new WordPattern(() => `${words('approaches.leadIn').source}|[,:、]|${NAME}`);
const leadOut = new WordPattern(() => `${words('approaches.leadOut').source}|[,、]|${NAME}`);
/** What a sentence names without meaning to do it. */
const asides = [
  words('approaches.insteadOfLast').within((any) => `^.*${any}`),
  words('approaches.replacing').within((any) => `^.*[,、] ?(?=${any})`),
  words('approaches.insteadOfNext').within((any) => `${any}[^,]*`),
  words('approaches.purpose').within((any) => `(?!^)${any}[^,]*`),
];

export function planOf(sentence: string): Plan {
  const meant = asides.reduce((text, cue) => cue.removeFrom(text), sentence);
  const bare = proposing.removeFrom(meant);
  const prose = bare.replace(NAMES, ' ');
  const steps = then
    .split(bare.replace(BRACKETS, ' '))
    .flatMap((step) => after.split(step).reverse())
    .slice(0, MOST_STEPS)
    .map(stepOf)
    .filter(({ weight }) => weight > 0);
  return { steps, objections: against.allIn(prose), conditions: deliberate.allIn(prose), isTrial: bare !== meant };
}

function stepOf(text: string): Move {
  return {
    ...wordingOf(text),
    talk: about.allIn(text.replace(NAMES, ' ')),
    openings: once(() => leadIn.split(text).map(wordingOf)),
    closings: once(() => leadOut.split(text).map(wordingOf)),
  };
}

/**
 * The steps of `plan` up to the last that repeats one of `approach`. Undefined unless it takes them all in their
 * order, or takes a first one that says enough and nothing else.
 */
export function stepsRepeating({ steps, isTrial }: Plan, approach: Plan): Move[] | undefined {
  const [first, ...later] = approach.steps as [Move, ...Move[]];
  const leastShare = first.weight >= SPECIFIC ? 0.3 : first.weight >= 2 ? 0.5 : 1;
  let at = steps.findIndex((step) => first.weight / step.weight >= leastShare && repeats(step, first));
  if (at < 0) return undefined;
  if (steps.length === 1 && later.length > 0) {
    const isAllOfIt = coverage(steps[0]!, ...approach.steps) === 1 || isTrial;
    if (isAllOfIt && first.weight >= (isTrial ? SPECIFIC : SPECIFIC + 1)) return steps;
  }
  for (const next of later) {
    at = steps.findIndex((step, index) => index >= at && repeats(step, next));
    if (at < 0) return undefined;
  }
  return steps.slice(0, at + 1);
}

/**
 * A step must have every word of the approach, since a missing one is often what made it fail. It must have them
 * together, and as a phrase of their own: in "the code that does X" and "X is too slow", nobody is told to do X.
 */
function repeats(step: Move, approach: Wording): boolean {
  if (coverage(approach, step) < 1) return false;
  const { terms } = step;
  const places = terms.map(({ keys }) => approach.terms.findIndex((it) => it.keys.some((key) => keys.includes(key))));
  const [start, end] = [places.findIndex((it) => it >= 0), places.findLastIndex((it) => it >= 0)];
  const inserted = terms.reduce(
    (sum, { weight }, at) => (at > start && at < end && places[at]! < 0 ? sum + weight : sum),
    0,
  );
  const isInOrder = places.filter((it) => it >= 0).every((place, at, all) => at === 0 || place >= all[at - 1]!);
  if (inserted > (isInOrder ? (approach.weight - 1) / SPECIFIC : 0)) return false;

  const areJoined = (phrases: Wording[], ...indexes: number[]): boolean =>
    phrases.some(({ keys }) => indexes.every((index) => terms[index]?.keys.some((key) => keys.has(key))));
  return !areJoined(step.openings(), start - 1, start) && !areJoined(step.closings(), end, end + 1);
}
