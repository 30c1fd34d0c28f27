import { type Document, ownText } from '../../src/read/document.ts';
import type { Part } from '../../src/read/parts.ts';
import { defineRule } from '../../src/engine/define-rule.ts';
import type { Shape } from '../../src/schema/shape.ts';
import { quote } from '../../src/base/text.ts';
import { droppedApproaches } from './dropped.ts';

const MOST_NAMED = 10;
const FILE = 'save-progress/CONTINUE.md';
const DROP: [string, string] = [
  '- Holding the socket open with empty writes\n  - Reason: The proxy closes it after 60 seconds anyway.\n',
  '',
];

export default defineRule(
  {
    id: 'keep-failed-approaches',
    severity: 'warning',
    summary: 'What the previous version ruled out stays on record while the task is the same.',
    why: 'A rewrite tends to keep the progress and lose the dead ends, which the next session then tries again.',
    cannotKnow:
      'whether an approach has stopped mattering, or has moved to another file. It compares words: a new item that shares many with the lost one counts as its rewording, and one that shares almost none does not. The task is known by its issue, or else by its goal, branch or title.',
    examples: [
      { title: 'an approach that is dropped', file: FILE, committed: true, edits: [DROP], findings: ['36:1-36:34'] },
      {
        title: 'a rewording',
        file: FILE,
        committed: true,
        edits: [['Holding the socket open with empty writes', 'Empty writes as a keep-alive']],
        findings: [],
      },
      {
        title: 'a new task',
        file: FILE,
        committed: true,
        edits: [DROP, ['Make an interrupted upload go on from its last chunk.', 'Show thumbnails in the gallery.']],
        findings: [],
      },
    ],
  },
  ({ document, previous, report }) => {
    const shape = document.format.withRole('ruled-out');
    const before = shape && !document.isEmpty ? previous() : undefined;
    if (!shape || !before) return;
    const place = nearestPart(document, shape);
    // A section that is missing, blank or unfilled has its own finding.
    const section = document.format.sections.find((it) => it.all().includes(shape));
    const isBlank = document.root.children.find((it) => it.shape === section)?.value === undefined;
    if (place.placeholder || (isBlank && section?.isRequired)) return;

    const dropped = droppedApproaches(before, document);
    for (const [index, { part }] of dropped.slice(0, MOST_NAMED).entries()) {
      const others =
        index === MOST_NAMED - 1 && dropped.length > MOST_NAMED ? `, with ${dropped.length - MOST_NAMED} more` : '';
      report({
        span: place.anchor,
        message: `The previous version ruled out ${quote(ownText(part))}, and that is gone${others}`,
        hint: 'Put it back with its reason. If it no longer holds, strike it out (~~like this~~) and say why.',
      });
    }
  },
);

/** The first part of that shape, or else the one that would hold it. */
function nearestPart(document: Document, shape: Shape | undefined): Part {
  if (!shape) return document.root;
  return document.parts.find((part) => part.shape === shape) ?? nearestPart(document, shape.parent);
}
