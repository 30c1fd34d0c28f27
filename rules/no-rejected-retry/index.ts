import { ownText, textPart } from '../../src/read/document.ts';
import { defineRule } from '../../src/engine/define-rule.ts';
import { quote } from '../../src/base/text.ts';
import { findRetries } from './retries.ts';

const FILE = 'save-progress/CONTINUE.md';
const ACTION = 'Explain resuming in `docs/upload.md`.';

export default defineRule(
  {
    id: 'no-rejected-retry',
    severity: 'warning',
    summary: 'No next action proposes what the document rules out.',
    why: 'An agent does what the next action says, and walks into the same dead end.',
    cannotKnow:
      'what words mean. It finds an action with all the words of an approach, allowing for inflection and common synonyms, and so misses a retry in other words or in another language. It is silent on an action that negates, removes, tests or documents the approach, or that says on what terms it is tried again. A pitfall written as a plain instruction looks like an approach that failed. It compares the first 10,000 items of each list.',
    examples: [
      {
        title: 'a dead end, proposed again',
        file: FILE,
        edits: [[ACTION, 'Restart the transfer from the first byte.']],
        findings: ['28:4-28:45'],
      },
      {
        title: 'the same in Chinese',
        file: 'handoff-bridge/HANDOFF.md',
        edits: [['在 `test/upload.test.js` 里模拟三次断线', '改成每次从第一个字节重新传输']],
        findings: ['19:7-19:21'],
      },
      {
        title: 'an action that avoids it',
        file: FILE,
        edits: [[ACTION, 'Resume at the last chunk instead of restarting the transfer from the first byte.']],
        findings: [],
      },
    ],
  },
  ({ document, report }) => {
    for (const { action, approach } of findRetries(document)) {
      const { line } = document.markdown.source.point(approach.part.span.start);
      report({
        span: (textPart(action) ?? action).span,
        message: `This action proposes what line ${line} rules out: ${quote(ownText(approach.part))}`,
        hint: 'Choose another way, or say what is different this time.',
      });
    }
  },
);
