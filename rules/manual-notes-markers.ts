import { defineRule } from '../src/engine/define-rule.ts';
import { CONTINUE } from '../src/engine/examples.ts';
import { NOTES_END, NOTES_START } from '../src/markdown/manual-notes.ts';

const HINT = `Keep exactly one "${NOTES_START}" and, below it, one "${NOTES_END}", each on its own line and outside code.`;

export default defineRule(
  {
    id: 'manual-notes-markers',
    severity: 'error',
    summary: 'The notes block has one start marker and, after it, one end marker.',
    why: "The markers are all that tells a tool which text is a person's. CONTINUE.md must have the block, even if empty, and any other file may.",
    unsilenceable: true,
    examples: [
      CONTINUE.bad('no end marker', '65:1-65:37', [NOTES_END, '']),
      CONTINUE.good('an open fence inside the notes', ['Ask about', '~~~\nAsk about']),
    ],
  },
  ({ document, note, report }) => {
    const { notes, source } = document.markdown;
    const starts = notes.markers.filter(({ kind }) => kind === 'start');
    const ends = notes.markers.filter(({ kind }) => kind === 'end');
    const [start, end] = [starts[0], ends[0]];
    const repeat = starts[1] ?? ends[1];

    if (repeat) report({ span: repeat, message: `The notes' ${repeat.kind} marker is repeated`, hint: HINT });
    else if (start && !end) report({ span: start, message: 'The notes have no end marker', hint: HINT });
    else if (end && !start) report({ span: end, message: 'The notes have no start marker', hint: HINT });
    else if (end && !notes.content)
      report({ span: end, message: "The notes' end marker comes before their start marker", hint: HINT });
    else if (!start && document.format.traits.notesRequired && !document.isEmpty) {
      // A block that went with a person's lines is the finding of manual-notes-kept.
      if (note.notesLoss() && note.config.isError({ id: 'manual-notes-kept', severity: 'error' })) return;
      report({ span: source.lastLine(), message: 'The notes block is missing', hint: HINT });
    }
  },
);
