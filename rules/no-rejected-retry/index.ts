import { quote } from '../../src/base/text.ts';
import { type Approach, approachesOf } from '../../src/claims/approaches.ts';
import { openItems } from '../../src/claims/steps.ts';
import { defineRule } from '../../src/engine/define-rule.ts';
import { A_STEP, BRIDGE, CONTINUE } from '../../src/engine/examples.ts';
import { words } from '../../src/language/languages.ts';
import { coverage, type Wording, WordingIndex, wordingOf } from '../../src/language/similarity.ts';
import { LETTERS } from '../../src/language/words.ts';
import { cut, plainText } from '../../src/markdown/sentences.ts';
import { type Document, ownText, textPart } from '../../src/read/document.ts';
import type { Part } from '../../src/read/parts.ts';
import { type Plan, planOf, SPECIFIC, stepsRepeating } from './plans.ts';

export default defineRule(
  {
    id: 'no-rejected-retry',
    severity: 'warning',
    summary: 'No next action proposes what the document rules out.',
    why: 'An agent does what the next action says, and walks into the same dead end.',
    cannotKnow:
      'what words mean. It finds an action with all the words of an approach, allowing for inflection and common synonyms, and so misses a retry in other words or in another language. It is silent on an action that negates, removes, tests or documents the approach, or that says on what terms it is tried again. A pitfall written as a plain instruction looks like an approach that failed. It compares the first 10,000 items of each list.',
    examples: [
      CONTINUE.bad('a dead end, proposed again', '28:4-28:45', [A_STEP, 'Restart the transfer from the first byte.']),
      BRIDGE.bad('the same in Chinese', '19:7-19:21', [
        '在 `test/upload.test.js` 里模拟三次断线',
        '改成每次从第一个字节重新传输',
      ]),
      CONTINUE.good('an action that avoids it', [
        A_STEP,
        'Resume at the last chunk instead of restarting the transfer from the first byte.',
      ]),
    ],
  },
  ({ document, report }) => {
    for (const { action, approach } of findRetries(document)) {
      const line = document.markdown.source.lineOf(approach.part.span);
      report({
        span: (textPart(action) ?? action).span,
        message: `This action proposes what line ${line} rules out: ${quote(ownText(approach.part))}`,
        hint: 'Choose another way, or say what is different this time.',
      });
    }
  },
);

interface Rejected extends Approach, Plan {
  wording: Wording;
  /** It may only head a remark, as in "**Blob URLs**: revoke them", and work on a topic is no retry. */
  mayBeTopic: boolean;
}

const MOST_COMPARED = 10_000;
const MOST_SENTENCES = 8;
/** Bold text that does not open with a word in -ing, or one word of code. */
const LABEL = new RegExp(`^[^\\w*\`${LETTERS}]{0,4}(?:\\*\\*(?![a-z]+ing\\b|tr[yi])|\`+ ?[^\`\\s]+ ?\`)`, 'i');
const FILE_ALONE = /^[` ]*[\w./-]+\.[a-z]+[` ]*$/;

const advice = words('approaches.advice');

/** Each open next action that proposes something that the document rules out. */
function findRetries(document: Document): { action: Part; approach: Approach }[] {
  const actions = openItems(document, 'next-action').slice(0, MOST_COMPARED);
  const ruledOut = openItems(document, 'ruled-out').slice(0, MOST_COMPARED);
  if (actions.length === 0 || ruledOut.length === 0) return [];
  const texts = actions.map((action) => plainText(ownText(action)));
  const proposed = wordingOf(texts.join('\n'));
  // Reading a sentence as a plan is the slow part, and needless where no word is shared.
  const related = ruledOut.filter((part) => coverage(wordingOf(plainText(ownText(part))), proposed) > 0);
  const index = new WordingIndex<Rejected>();
  for (const approach of approachesOf(document, related)) {
    const { what, part } = approach;
    const rejected = { ...approach, ...planOf(what), wording: wordingOf(what), mayBeTopic: LABEL.test(ownText(part)) };
    if (rejected.steps.length > 0 && !isAdvice(rejected)) index.add(rejected.steps[0]!, rejected);
  }
  return actions.flatMap((action, at) => {
    const approach = index.isEmpty ? undefined : retriedBy(texts[at]!, index);
    return approach ? { action, approach } : [];
  });
}

/** A list of pitfalls also says what one has to do, what a tool needs and what is odd about a file. */
function isAdvice({ what, why, wording }: Rejected): boolean {
  return FILE_ALONE.test(what.trim()) || advice.isIn(what) || (wording.weight < SPECIFIC && advice.isIn(why));
}

function retriedBy(action: string, index: WordingIndex<Rejected>): Approach | undefined {
  const plans = cut(action, 'statement').slice(0, MOST_SENTENCES).map(planOf);
  // A condition anywhere holds for the whole action, as does a line such as "Avoid:" above a list.
  const caveats = [...plans.flatMap((it) => it.conditions), ...(action.includes(':\n') ? plans[0]!.objections : [])];
  for (const plan of plans) {
    const candidates = new Set(plan.steps.flatMap((step) => index.candidates(step)));
    for (const rejected of candidates) if (proposes(plan, rejected, caveats)) return rejected;
  }
  return undefined;
}

function proposes(plan: Plan, rejected: Rejected, caveats: string[]): boolean {
  const steps = stepsRepeating(plan, rejected);
  if (!steps) return false;
  if (rejected.mayBeTopic && !plan.isTrial && plan.steps.some((step) => coverage(step, rejected.wording) < 1))
    return false;
  // "Remove the lock" repeats "Removing the lock", but is the opposite of "A lock".
  const isShared = (word: string): boolean =>
    rejected.what.includes(word) || coverage(wordingOf(word), rejected.wording) === 1;
  // A negation in hiragana leaves no trace in a wording.
  const isKept = (word: string): boolean => plan.objections.includes(word) || wordingOf(word).weight > 0;
  return (
    [...caveats, ...plan.objections, ...steps.flatMap(({ talk }) => talk)].every(isShared) &&
    rejected.objections.every(isKept)
  );
}
