import { oncePerKey } from '../src/base/memo.ts';
import { counted } from '../src/base/text.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { FREEFORM } from '../src/engine/examples.ts';
import { filesCalled } from '../src/project/tree.ts';

export default defineRule(
  {
    id: 'no-dead-lines',
    severity: 'warning',
    summary: 'Every line that the note points to is within its file.',
    why: 'A `path:line` past the end shows that the file was rewritten, or that the number was made up.',
    cannotKnow: 'whether a line that is there still holds what the note means.',
    appliesTo: 'current-work',
    examples: [
      FREEFORM.bad('a line past the end', '5:62-5:81', ['src/upload.js', 'src/upload.js:212']),
      FREEFORM.good('a line in the file', ['src/upload.js', 'src/upload.js:1']),
    ],
  },
  ({ document: { markdown }, note: { claims, place }, report }) => {
    const lengthOf = oncePerKey((file) => place.tree.linesOf(file)?.length);
    for (const { path, line, span, kind } of claims.paths()) {
      // A stack trace in a code block is a record.
      const isInBlock = kind === 'mention' && markdown.text[span.start] !== '`' && markdown.isVerbatim(span.start);
      const [file, another] = line && !isInBlock ? filesCalled(path, place) : [];
      const length = file && !another ? lengthOf(file) : undefined;
      if (length === undefined || line! <= length || claims.stanceOf(span) === 'removed') continue;
      report({
        span,
        message: `"${path}" has ${counted(length, 'line')}, so there is no line ${line}`,
        hint: 'Point to the line as it is now, or name the function instead.',
      });
    }
  },
);
