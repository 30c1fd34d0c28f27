// Whether a next action proposes an approach. Every doubt counts as no.
import vocabulary from '../../../schemas/vocabulary/approaches.json' with { type: 'json' };
import { type Document, ownText } from '../document/document.ts';
import type { Part } from '../document/parts.ts';
import { type Approach, approachesOf } from './approaches.ts';
import { Cue, plainText } from './cues.ts';
import { openItems } from './open-items.ts';
import { coverage, type Wording, WordingIndex, wordingOf } from './similarity.ts';

/** What is to be done, or was. */
interface Plan {
  /** In the order in which they happen. */
  steps: Wording[];
  /** The words in it that turn a sentence against what it names, or make it mere talk of that. */
  turns: string[];
}

type Rejected = Approach & Plan & { wording: Wording };

/** From this many words on, an approach is specific enough to be known inside a longer sentence. */
const SPECIFIC = 3;
const MOST_SENTENCES = 8;
const MOST_STEPS = 6;
const SENTENCE_END = /[.!?](?= |$)|[。;\n]/;
const NAMES = /`[^`\n]*`|[\w.-]{1,80}\/[\w./-]*/g;
const BRACKETS = /(?<![\w\]])\([^()]*\)/g;

const advice = new Cue(vocabulary.advice);
const deliberate = new Cue(vocabulary.deliberate);
const proposing = new Cue(vocabulary.proposing);
const then = new Cue(vocabulary.then);
const after = new Cue(vocabulary.after);
const against = new Cue(vocabulary.against);
const about = new Cue(vocabulary.about);
const purpose = new Cue(vocabulary.purpose, (any) => `(?!^)${any}[^,]*`);
const insteadOfNext = new Cue(vocabulary.insteadOfNext, (any) => `${any}[^,]*`);
const insteadOfLast = new Cue(vocabulary.insteadOfLast, (any) => `^.*${any}`);

/** Each open next action that proposes something that the document rules out. */
export function findRetries(document: Document): { action: Part; approach: Approach }[] {
  const actions = openItems(document, 'next-action');
  const approaches = actions.length > 0 ? approachesOf(document) : [];
  if (approaches.length === 0) return [];
  const index = new WordingIndex<Rejected>();
  for (const approach of approaches) {
    const rejected = { ...approach, ...planOf(approach.what), wording: wordingOf(approach.what) };
    if (rejected.steps.length > 0 && !isAdvice(rejected)) index.add(rejected.steps[0]!, rejected);
  }
  return actions.flatMap((action) => {
    const approach = retriedBy(plainText(ownText(action)), index);
    return approach ? { action, approach } : [];
  });
}

/** A list of pitfalls also says what one has to do, and what a tool needs. */
function isAdvice({ what, why, wording }: Rejected): boolean {
  return advice.isIn(what) || (wording.weight < SPECIFIC && advice.isIn(why));
}

function retriedBy(action: string, index: WordingIndex<Rejected>): Approach | undefined {
  const sentences = action.split(SENTENCE_END, MOST_SENTENCES);
  const conditions = sentences.flatMap((it) => deliberate.allIn(purpose.removeFrom(it).replace(NAMES, ' ')));
  for (const sentence of sentences) {
    const plan = planOf(sentence);
    const isTrial = proposing.isIn(sentence);
    const found = [...new Set(plan.steps.flatMap((step) => index.candidates(step)))].find(
      (rejected) =>
        takesSteps(plan.steps, rejected.steps, isTrial) &&
        hasSameTurns(plan, rejected) &&
        // A second try on stated terms is a choice, not an oversight.
        conditions.every((word) => rejected.what.includes(word)),
    );
    if (found) return found;
  }
  return undefined;
}

function planOf(sentence: string): Plan {
  const meant = [insteadOfLast, insteadOfNext, purpose].reduce((text, cue) => cue.removeFrom(text), sentence);
  const prose = meant.replace(NAMES, ' ');
  const steps = then
    .split(proposing.removeFrom(meant.replace(BRACKETS, ' ')))
    .flatMap((step) => after.split(step).reverse())
    .slice(0, MOST_STEPS)
    .map(wordingOf);
  return { steps: steps.filter(({ weight }) => weight > 0), turns: [...against.allIn(prose), ...about.allIn(prose)] };
}

/** "Remove the lock" repeats "Removing the lock", but is the opposite of "A lock". */
function hasSameTurns(plan: Plan, rejected: Rejected): boolean {
  const isShared = (word: string): boolean =>
    rejected.what.includes(word) || coverage(wordingOf(word), rejected.wording) === 1;
  // A negation in hiragana leaves no trace in a wording.
  const isKept = (word: string): boolean => plan.turns.includes(word) || wordingOf(word).weight > 0;
  return plan.turns.every(isShared) && rejected.turns.every(isKept);
}

/** All of the approach's steps in their order, or a first one that says enough and is all that is proposed. */
function takesSteps(proposed: Wording[], [first, ...later]: Wording[], isTrial: boolean): boolean {
  let at = proposed.findIndex((step) => repeats(step, first!));
  if (at < 0) return false;
  if (proposed.length === 1 && first!.weight >= (isTrial ? SPECIFIC : SPECIFIC + 1)) return true;
  return later.every(
    (next) => (at = proposed.findIndex((step, index) => index >= at && coverage(next, step) === 1)) >= 0,
  );
}

/** A step must have every word of the approach, since the missing one is often what made it fail, and have them together. */
function repeats(step: Wording, approach: Wording): boolean {
  if (coverage(approach, step) < 1) return false;
  const share = approach.weight / step.weight;
  if (share < (approach.weight >= SPECIFIC ? 0.3 : approach.weight >= 2 ? 0.5 : 1)) return false;

  const places = step.terms.map(({ keys }) =>
    approach.terms.findIndex((term) => term.keys.some((key) => keys.includes(key))),
  );
  const [start, end] = [places.findIndex((it) => it >= 0), places.findLastIndex((it) => it >= 0)];
  const inserted = step.terms.reduce(
    (sum, { weight }, at) => (at > start && at < end && places[at]! < 0 ? sum + weight : sum),
    0,
  );
  const isInOrder = places.filter((it) => it >= 0).every((place, at, all) => at === 0 || place >= all[at - 1]!);
  return inserted <= (isInOrder ? (approach.weight - 1) / SPECIFIC : 0);
}
