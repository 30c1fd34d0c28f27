import { counted, quote } from '../src/base/text.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { CONTINUE } from '../src/engine/examples.ts';
import {
  isBeingWritten,
  type RefutedPass,
  refutedPasses,
  rerunLine,
  runsFor,
} from '../src/evidence/recorded-passes.ts';

const PASSED = { command: 'npm test', status: 0 };

export default defineRule(
  {
    id: 'no-stale-pass',
    severity: 'warning',
    summary: 'No code has changed since the last recorded run of a command that is called passed.',
    why: 'A pass from before the last edit says nothing of the code that is handed over. A record that cannot be read is reported here too.',
    cannotKnow:
      'whether the change bears on the command. Documents, pictures, logs, and untracked files that are not source do not outdate a pass. It reads a note as `no-false-pass` does.',
    examples: [
      CONTINUE.bad(
        '`src/upload.js` was edited after `npm test` passed',
        '50:11-50:21',
        ['Uncommitted: None', 'Uncommitted: `src/upload.js`'],
        { ran: { ...PASSED, thenChanged: 'src/upload.js' } },
      ),
      CONTINUE.good('nothing was edited after it passed', { ran: PASSED }),
    ],
  },
  ({ note, report }) => {
    if (runsFor(note).length === 0 || !isBeingWritten(note)) return;
    const stale = refutedPasses(note).filter(({ isFalse }) => !isFalse);
    for (const run of new Set(stale.map((it) => it.run))) {
      // One run mends every mention, so one is reported.
      const mentions = stale.filter((it) => it.run === run);
      const pass = mentions.find(({ isListed }) => isListed) ?? mentions[0]!;
      report({
        span: pass.span,
        message: `${quote(run.command)} is called passed, but ${objectionTo(pass)}`,
        hint: `Say that it has not been run on this code, or run it again: ${rerunLine(note, run)}`,
      });
    }
  },
);

function objectionTo({ run, changed }: RefutedPass): string {
  const [first, ...others] = (changed?.code.length ? changed.code : changed?.all) ?? [];
  const failed = `its last run failed with status ${run.status}`;
  if (first === undefined) return failed;
  const files = quote(first) + (others.length > 0 ? ` and ${counted(others.length, 'other file')}` : '');
  return run.status === 0 ? `${files} changed after its last run` : `${failed}, before ${files} changed`;
}
