import { quote } from '../../src/base/text.ts';
import { defineRule } from '../../src/engine/define-rule.ts';
import { conversationPointers } from './conversation.ts';
import { temporaryFiles } from './temporary-files.ts';

const FILE = 'save-progress/CONTINUE.md';
const STEP = 'Explain resuming in `docs/upload.md`.';

export default defineRule(
  {
    id: 'no-unreachable-pointers',
    severity: 'warning',
    summary: 'The note does not point to a temporary file or to the conversation that wrote it.',
    why: 'The next session has neither. A file that a command in the note makes, a log, and an option that the note explains are left alone.',
    examples: [
      { title: 'a temporary file', file: FILE, edits: [[STEP, 'Follow `/tmp/plan.md`.']], findings: ['28:12-28:24'] },
      {
        title: 'the conversation',
        file: FILE,
        edits: [[STEP, 'Make the change that we discussed.']],
        findings: ['28:25-28:37'],
      },
      {
        title: 'a command that makes its file',
        file: FILE,
        edits: [[STEP, 'Run `git diff > /tmp/a.diff`, and read `/tmp/a.diff`.']],
        findings: [],
      },
    ],
  },
  ({ document, note, report }) => {
    const { markdown } = document;
    for (const span of temporaryFiles(note.claims)) {
      report({
        span,
        message: `${quote(markdown.slice(span))} is a temporary file, which the next session may not have`,
        hint: 'Move it into the project, or put what it says in the note.',
      });
    }
    for (const span of conversationPointers(document)) {
      report({
        span,
        message: `${quote(markdown.slice(span))} points to a conversation that the reader cannot see`,
        hint: 'Say here what was meant.',
      });
    }
  },
);
