import { counted, quote } from '../src/base/text.ts';
import { lessonsOf, promotionsDue } from '../src/claims/lessons.ts';
import { countOption, defineRule } from '../src/engine/define-rule.ts';
import { KNOW_HOW } from '../src/engine/examples.ts';

export const DEFAULTS = { threshold: 3 };

export default defineRule<typeof DEFAULTS>(
  {
    id: 'lesson-promotion',
    severity: 'warning',
    summary: 'No category has so many lessons that they should be one core rule.',
    why: 'A correction that keeps coming back is a rule, and one rule is followed more surely than three lessons. A repeated lesson counts once.',
    cannotKnow: 'whether the lessons of a category have a common cause, or that two categories mean the same.',
    options: {
      threshold: countOption(DEFAULTS.threshold, 'How many lessons of one category make a promotion due.', 2),
    },
    examples: [
      KNOW_HOW.bad('a third lesson on wording', '14:16-14:23', ['| links |', '| wording |']),
      KNOW_HOW.good('three lessons where it takes four', ['| links |', '| wording |'], { options: { threshold: 4 } }),
    ],
  },
  ({ document, options: { threshold = DEFAULTS.threshold }, report }) => {
    for (const lessons of promotionsDue(lessonsOf(document), threshold)) {
      const { part, category } = lessons[threshold - 1]!;
      report({
        span: document.withRole('category', part)[0]!.span,
        message: `The category ${quote(category!)} has ${counted(lessons.length, 'lesson')}, so it is due to become a core rule`,
        hint: 'Write one rule that covers them, and run "handoff-lint memory promote FILE --category CATEGORY RULE".',
      });
    }
  },
);
