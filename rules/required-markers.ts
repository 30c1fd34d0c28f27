import { once } from '../src/base/memo.ts';
import type { Span } from '../src/base/text.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { spanOf } from '../src/markdown/entries.ts';
import { asComment, commentsIn, commentText } from '../src/markdown/entry-text.ts';

const END = '<!-- shift:next:end -->';
const PLACES = { above: 'above this heading', start: 'below this heading', end: 'at the end of this section' } as const;

export default defineRule(
  {
    id: 'required-markers',
    severity: 'error',
    summary: 'Every comment marker of your own template or schema is there.',
    why: 'A script or skill finds its part of the file by such a comment, and nobody sees that it is gone. The markers of a section are asked for only where that section stands.',
    examples: [
      {
        title: 'an end marker is gone',
        file: 'own-format/SHIFT.md',
        schema: 'TEMPLATE.md',
        edits: [[`${END}\n`, '']],
        findings: ['15:1-15:11'],
      },
      {
        title: 'a marker with no spaces',
        file: 'own-format/SHIFT.md',
        schema: 'TEMPLATE.md',
        edits: [[END, '<!--shift:next:end-->']],
        findings: [],
      },
    ],
  },
  ({ document, report }) => {
    const { format, markdown, root } = document;
    if (document.isEmpty) return;
    const present = once(() => new Set(markdown.comments.flatMap((node) => commentsIn(markdown.slice(spanOf(node))))));
    const demand = (markers: string[] = [], span: Span, place: string): void => {
      for (const marker of markers.filter((it) => !present().has(commentText(it))))
        report({ span, message: `The marker "${asComment(marker)}" is missing`, hint: `Put it back ${place}.` });
    };

    demand(format.traits.markers, root.anchor, 'at the top of the file');
    for (const { shape, anchor } of root.children) {
      for (const place of ['above', 'start', 'end'] as const) {
        demand(shape.schema['x-markers']?.[place], anchor, PLACES[place]);
      }
    }
  },
);
