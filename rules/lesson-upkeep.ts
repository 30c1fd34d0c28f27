import { lessonsOf, repeatsAmong } from '../src/claims/lessons.ts';
import { countOption, defineRule } from '../src/engine/define-rule.ts';
import { KNOW_HOW } from '../src/engine/examples.ts';

export const DEFAULTS = { maxLessons: 30, maxAgeDays: 90 };

export default defineRule<typeof DEFAULTS>(
  {
    id: 'lesson-upkeep',
    severity: 'warning',
    summary: 'The lessons are few enough to read, and none is recorded twice.',
    why: 'Every lesson is read at the start of every session. Age is left to `memory health`, so that a file that passes today still passes tomorrow.',
    cannotKnow: 'that two lessons say the same in other words, or whether a lesson still holds.',
    options: {
      maxLessons: countOption(DEFAULTS.maxLessons, 'The most lessons that the file may hold.'),
      maxAgeDays: countOption(
        DEFAULTS.maxAgeDays,
        'For `memory health` and `memory tidy` alone: the most days that a lesson stays in the file.',
      ),
    },
    examples: [
      KNOW_HOW.bad('the same lesson twice', '14:1-14:57', [
        'Leave out internal code names',
        'start each entry with a verb.',
      ]),
      KNOW_HOW.bad('one lesson too many', '14:1-14:57', { options: { maxLessons: 2 } }),
      KNOW_HOW.good('an old lesson', ['2026-10-28', '2020-10-28']),
    ],
  },
  ({ document, options: { maxLessons = DEFAULTS.maxLessons }, report }) => {
    const lessons = lessonsOf(document);
    for (const [first, ...repeats] of repeatsAmong(lessons)) {
      const line = document.markdown.source.lineOf(first!.part.anchor);
      for (const { part } of repeats) {
        report({
          span: part.anchor,
          message: `This lesson is already recorded on line ${line}`,
          hint: 'Keep one of them. "handoff-lint memory tidy FILE --write" keeps the newest and archives the rest.',
        });
      }
    }
    if (lessons.length <= maxLessons) return;
    report({
      span: lessons[maxLessons]!.part.anchor,
      message: `The file has ${lessons.length} lessons, more than the limit of ${maxLessons}`,
      hint: 'Turn a category into a core rule with "handoff-lint memory promote", or archive old lessons with "handoff-lint memory tidy".',
    });
  },
);
