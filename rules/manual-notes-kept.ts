import { counted, quote } from '../src/base/text.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { CONTINUE } from '../src/engine/examples.ts';

const REFRESH: [string, string] = ['12 of 12', '13 of 13'];

export default defineRule(
  {
    id: 'manual-notes-kept',
    severity: 'error',
    summary: "A rewrite of the file keeps the previous version's notes.",
    why: "An agent that regenerates the file drops or rewords what a person wrote there. Adding lines, redacting a secret and git's conversion of line ends are fine.",
    cannotKnow:
      "who made a change. It takes notes that changed along with the rest for an agent's doing; their owner runs `handoff-lint accept FILE` to say otherwise.",
    unsilenceable: true,
    examples: [
      CONTINUE.bad('a note is lost in a refresh', '65:1-65:37', REFRESH, ['Ask about the mobile client.\n', ''], {
        committed: true,
      }),
      CONTINUE.good('a note is added in a refresh', REFRESH, ['Ask about', 'Tell sales too.\nAsk about'], {
        committed: true,
      }),
    ],
  },
  ({ note, report }) => {
    const loss = note.notesLoss();
    if (!loss?.isRewrite) return;
    const lines = counted(loss.lost.length, 'line');
    const [unmerged] = loss.unmerged;
    const rewritten = loss.isBlockGone
      ? `The notes block is gone, and with it ${lines} that a person wrote`
      : `The file was rewritten, and the manual notes lost ${lines} of the previous version`;
    report({
      span: loss.span,
      message: unmerged ? `The merge leaves out ${lines} of manual notes, such as ${quote(unmerged)}` : rewritten,
      hint: 'Restore the notes as they were, with their markers. Or, if they are yours and you changed them, run "handoff-lint accept" on this file.',
    });
  },
);
