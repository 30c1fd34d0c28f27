import { dateIn } from '../src/claims/git.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { CONTINUE, FREEFORM } from '../src/engine/examples.ts';
import { DAY_MS, localDay } from '../src/schema/dates.ts';

export default defineRule(
  {
    id: 'no-future-dates',
    severity: 'warning',
    summary: 'The date of writing, and that of each decision, question or lesson, is at most a day from now.',
    why: 'An agent that does not look at the clock guesses the date, and a note from the future looks fresh for too long.',
    cannotKnow:
      "whether this machine's clock is right, or whether a date in the past is. Dates in prose, such as deadlines, are not read.",
    examples: [
      CONTINUE.bad('a wrong year', '5:12-5:37', ['2026-11-03', '2126-11-03']),
      FREEFORM.good('a deadline', ['at 30 seconds', 'by 2126-11-03']),
    ],
  },
  ({ document, report }) => {
    const now = new Date();
    for (const part of [...document.withRole('updated'), ...document.withRole('date')]) {
      const date = dateIn(document, part);
      if (!date || date.value.time.getTime() - now.getTime() <= DAY_MS) continue;
      report({
        span: date.span,
        message: `${date.value.day} is in the future`,
        hint: `Write the real date. Today is ${localDay(now)}.`,
      });
    }
  },
);
