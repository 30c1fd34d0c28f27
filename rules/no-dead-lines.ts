import { oncePerKey } from '../src/base/memo.ts';
import { counted } from '../src/base/text.ts';
import { citationsOf } from '../src/claims/citations.ts';
import { stanceAt } from '../src/claims/mentions.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { whileCurrent } from '../src/engine/related/current-note.ts';
import { filesCalled } from '../src/project/tree.ts';

export default defineRule(
  {
    id: 'no-dead-lines',
    severity: 'warning',
    summary: 'Every line that the note points to is within its file.',
    why: 'A `path:line` past the end shows that the file was rewritten, or that the number was made up.',
    cannotKnow: 'whether a line that is there still holds what the note means.',
    examples: [
      {
        title: 'a line past the end',
        file: 'freeform/HANDOFF.md',
        edits: [['src/upload.js', 'src/upload.js:212']],
        findings: ['5:62-5:81'],
      },
      {
        title: 'a line in the file',
        file: 'freeform/HANDOFF.md',
        edits: [['src/upload.js', 'src/upload.js:1']],
        findings: [],
      },
    ],
  },
  whileCurrent(({ document, note }) => {
    const place = note.place;
    const lengthOf = oncePerKey((file) => place.tree.linesOf(file)?.length);
    return citationsOf(document).flatMap(({ path, line, span, kind }) => {
      // A stack trace in a code block is a record.
      if (
        !line ||
        (kind === 'mention' && document.markdown.text[span.start] !== '`' && document.markdown.isVerbatim(span.start))
      )
        return [];
      const files = filesCalled(path, place);
      const length = files.length === 1 ? lengthOf(files[0]!) : undefined;
      if (length === undefined || line <= length || stanceAt(document, span) === 'removed') return [];
      return {
        span,
        message: `"${path}" has ${counted(length, 'line')}, so there is no line ${line}`,
        hint: 'Point to the line as it is now, or name the function instead.',
      };
    });
  }),
);
