import { defineRule } from '../src/engine/define-rule.ts';
import { BRIDGE } from '../src/engine/examples.ts';
import { readName } from '../src/schema/names.ts';

export default defineRule(
  {
    id: 'heading-spelling',
    severity: 'warning',
    summary: 'Where a tool finds sections by their exact heading, each starts with `## ` and that name.',
    why: 'handoff-bridge searches for these lines, so it misses a heading of another level, case or language, which we still read.',
    fixable: true,
    examples: [
      BRIDGE.bad('another level and case', '12:1-12:14', ['## decisions', '### Decisions']),
      BRIDGE.good('a remark after the name', ['## decisions', '## decisions（最近三条）']),
    ],
  },
  ({ document: { format, layout, markdown }, report }) => {
    if (!format.traits.exactHeadings) return;
    for (const shape of format.sections) {
      const { heading, use } = layout.sections.find((it) => it.shape === shape) ?? {};
      if (!heading || use === 'misspelt') continue;
      const { start } = markdown.source.lineAt(heading.start);
      const span = { start, end: markdown.headingSpan(heading).end };
      const exact = `## ${format.headingOf(shape, format.language)}`;
      if (markdown.slice(span).startsWith(exact)) continue;
      const { remark } = readName(markdown.titleOf(heading));
      report({
        span,
        message: `The heading does not start with "${exact}", so the skill will not find it`,
        hint: `Write "${exact}", or run with --fix.`,
        fix: { ...span, text: remark.startsWith('（') ? exact + remark : `${exact} ${remark}`.trim() },
      });
    }
  },
);
