import { defineRule } from '../src/engine/define-rule.ts';
import { CONTINUE } from '../src/engine/examples.ts';
import { whatBelongs } from '../src/read/violations.ts';

const BLOCKER = '- We do not know how long the server keeps a partial upload.';

export default defineRule(
  {
    id: 'no-empty-sections',
    severity: 'error',
    summary: 'Each section holds something, and so does the file.',
    why: 'An empty section may have been skipped. "None" says that it was not, where the schema allows that answer. A comment fills nothing.',
    examples: [
      CONTINUE.bad('only a comment', '20:1-20:25', [BLOCKER, '<!-- blockers go here -->']),
      CONTINUE.good('an explicit None', [BLOCKER, 'None.']),
    ],
  },
  ({ document, report }) => {
    const { format, root } = document;
    if (document.isEmpty) {
      // Where sections are required, required-sections says that the file is empty.
      if (format.schema['x-may-be-empty'] ?? format.sections.some((shape) => shape.isRequired)) return;
      return report({
        span: root.anchor,
        message: 'The file is empty',
        hint: 'Write what its reader needs, or delete it.',
      });
    }

    for (const { shape, value, saysNone, anchor, isExcused } of document.parts) {
      if (shape.from !== 'section' || value !== undefined || isExcused || shape.schema['x-may-be-empty']) continue;
      if ((saysNone || shape.isLenient) && !shape.isRequired) continue;
      report({
        span: anchor,
        message: `The section "${format.headingOf(shape, document.language)}" ${saysNone ? 'cannot be None' : 'is empty'}`,
        hint: `Write ${whatBelongs(shape)}${shape.schema['x-none'] ? ', or "None"' : ''}.`,
      });
    }
  },
);
