import { quote } from '../src/base/text.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { LEARNINGS } from '../src/engine/examples.ts';

export default defineRule(
  {
    id: 'no-duplicate-ids',
    severity: 'error',
    summary: 'No two entries have the same id.',
    why: 'Entries refer to each other by id, and an agent that resolves one edits whichever it finds first.',
    examples: [
      LEARNINGS.bad('an id used twice', '17:5-17:21', ['20261103-B4X', '20261102-001']),
      LEARNINGS.good('the next number', ['20261103-B4X', '20261102-002']),
    ],
  },
  ({ document, report }) => {
    const lines = new Map<string, number>();
    for (const { text, span } of document.items('id')) {
      const line = lines.get(text.toUpperCase());
      if (line)
        report({
          span,
          message: `The id ${quote(text)} is already used on line ${line}`,
          hint: 'Give this entry an id of its own.',
        });
      else lines.set(text.toUpperCase(), document.markdown.source.lineOf(span));
    }
  },
);
