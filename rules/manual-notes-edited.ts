import { counted } from '../src/base/text.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { CONTINUE } from '../src/engine/examples.ts';

export default defineRule(
  {
    id: 'manual-notes-edited',
    severity: 'warning',
    summary: 'Points out note lines that were lost or changed while nothing else was.',
    why: "That is probably their owner's own edit. Accepting or committing it keeps the next refresh from being blamed for it.",
    cannotKnow: 'who made the change.',
    examples: [
      CONTINUE.bad('only the notes changed', '65:1-65:37', ['mobile client', 'desktop client'], { committed: true }),
      CONTINUE.good('a note is added', ['Ask about', 'Tell sales too.\nAsk about'], { committed: true }),
    ],
  },
  ({ note, report }) => {
    const loss = note.notesLoss();
    if (!loss || loss.isRewrite) return;
    report({
      span: loss.span,
      message: `The manual notes no longer have ${counted(loss.lost.length, 'line')} of the previous version`,
      hint: 'If the edit is yours, commit it or run "handoff-lint accept" on this file. Otherwise restore the notes.',
    });
  },
);
