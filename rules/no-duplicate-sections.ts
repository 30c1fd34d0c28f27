import { defineRule } from '../src/engine/define-rule.ts';
import { CONTINUE } from '../src/engine/examples.ts';

export default defineRule(
  {
    id: 'no-duplicate-sections',
    severity: 'error',
    summary: 'No section stands twice.',
    why: 'An agent that appends to a file leaves two versions, and the reader finds the stale one first.',
    examples: [
      CONTINUE.bad('a second set of decisions', '43:1-43:13', [
        '## Git state',
        '## Decisions\n\n- Chunks are 4 MB.\n\n## Git state',
      ]),
      CONTINUE.good(
        'one section in two parts',
        ['## Progress', '## Progress (client)'],
        ['- Unverified:', '\n## Progress (server)\n\n- Unverified:'],
      ),
    ],
  },
  ({ document, report }) => {
    const { format, layout, markdown } = document;
    const duplicates = layout.sections.filter(({ use, shape }) => use === 'duplicate' && !shape!.repeats);
    if (duplicates.length === 0) return;
    const { language } = document;
    const firsts = new Map(layout.sections.filter(({ use }) => use === 'first').map((it) => [it.shape, it.heading]));
    for (const { heading, shape } of duplicates) {
      report({
        span: markdown.headingSpan(heading),
        message: `The section "${format.headingOf(shape!, language)}" stands here again`,
        hint: `Merge it into the one on line ${markdown.source.lineOf(firsts.get(shape)!)}, keeping what is current.`,
      });
    }
  },
);
