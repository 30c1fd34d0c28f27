import { quote } from '../src/base/text.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { CONTINUE, FREEFORM } from '../src/engine/examples.ts';
import { isBeingWritten, refutedPasses, rerunLine, runsFor } from '../src/evidence/recorded-passes.ts';

const FAILED = { command: 'npm run test', status: 1 };

export default defineRule(
  {
    id: 'no-false-pass',
    severity: 'error',
    unsilenceable: true,
    summary: 'No command is called passed whose last recorded run failed on this tree.',
    why: 'The next session builds on a pass without running it again. Runs are recorded by `handoff-lint run` and by the agent hooks.',
    cannotKnow:
      'about a run that was not recorded, or a mended environment. Outside a list of passed commands, the result must stand next to the command, as in "`npm test` passes". A note that is unchanged since its previous version is passed over.',
    examples: [
      CONTINUE.bad('`npm run test` has just failed', '17:49-17:59 50:11-50:21', { ran: FAILED }),
      FREEFORM.bad(
        'a sentence calls a failed command green',
        '5:1-5:11',
        ['Resuming works', '`npm test` is green. Resuming works'],
        { ran: FAILED },
      ),
      CONTINUE.good('it failed after the note was committed', { committed: true, ran: FAILED }),
    ],
  },
  ({ note, report }) => {
    if (runsFor(note).length === 0 || !isBeingWritten(note)) return;
    for (const { span, run, isFalse } of refutedPasses(note)) {
      if (!isFalse) continue;
      report({
        span,
        message: `${quote(run.command)} is called passed, but its last run failed with status ${run.status}, on the code as it is now`,
        hint: `Say that it fails, or run it again: ${rerunLine(note, run)}`,
      });
    }
  },
);
