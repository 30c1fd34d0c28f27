import { defineRule } from '../src/engine/define-rule.ts';
import { BRIDGE } from '../src/engine/examples.ts';
import { nameOfPart } from '../src/read/violations.ts';

export default defineRule(
  {
    id: 'max-lines',
    severity: 'error',
    summary: "The file, and each value with a limit, keeps to the schema's number of lines.",
    why: 'A handoff is read at the start of every session, so each line costs context every time.',
    examples: [
      BRIDGE.bad('a summary of three lines', '11:1-11:13', ['续传已经能用，', '续传已经能用，\n  测试也通过了，\n  ']),
      BRIDGE.good('a summary of two lines', ['续传已经能用，', '续传已经能用，\n  ']),
      BRIDGE.good("two lines below YAML's bar", ['续传已经能用，', '|\n  续传已经能用，\n  ']),
    ],
  },
  ({ document, report }) => {
    const { source } = document.markdown;
    for (const part of document.parts) {
      const limit = part.shape.schema['x-max-lines'];
      if (limit === undefined || part.placeholder) continue;
      const span = part.parent ? part.span : { start: 0, end: source.lastLine().end };
      // YAML's `|` or `>` only says that the text starts below.
      const first = source.lineOf(span) + Number(/^[|>][+-]?\n/.test(source.slice(span).slice(0, 3)));
      const lines = source.point(span.end).line - first + 1;
      if (lines <= limit) continue;
      report({
        span: source.line(first + limit),
        message: `${nameOfPart(part, document.language)} has ${lines} lines, but may have at most ${limit}`,
        hint: 'Drop what is finished, and move details to a file that you point to.',
      });
    }
  },
);
