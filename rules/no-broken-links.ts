import path from 'node:path';
import { citationsOf, coverOf } from '../src/claims/citations.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { pathFix } from '../src/engine/related/cited-files.ts';
import { whileCurrent } from '../src/engine/related/current-note.ts';
import { filesCalled } from '../src/project/tree.ts';

export default defineRule(
  {
    id: 'no-broken-links',
    severity: 'warning',
    summary: "Every link to a file of the project leads there from the note's own folder.",
    why: 'A link that is written from the root, or from where the note used to lie, opens nothing. A link to a file that is nowhere is for `no-dead-paths`.',
    fixable: true,
    examples: [
      {
        title: 'a link that leaves out a folder',
        file: 'freeform/HANDOFF.md',
        edits: [['`src/upload.js`', '[the uploader](upload.js)']],
        findings: ['5:77-5:86'],
      },
      {
        title: 'a link that resolves',
        file: 'freeform/HANDOFF.md',
        edits: [['`src/upload.js`', '[the uploader](src/upload.js)']],
        findings: [],
      },
    ],
  },
  whileCurrent(({ document, note }) => {
    // Text with no name has no folder of its own, and a task index has a rule of its own.
    if (note.path === undefined) return [];
    const isIndexed = coverOf(document.withRole('task-entry').map(({ span }) => span));
    const place = note.place;
    const { tree, bases } = place;
    return citationsOf(document).flatMap((link) => {
      const target = path.join(bases[0]!, link.path);
      if (link.kind !== 'link' || isIndexed(link.span.start) || !tree.contains(target) || tree.has(target)) return [];
      const meant = filesCalled(link.path, place);
      if (meant.length === 0 || tree.repository?.isIgnored(target)) return [];
      const only = meant.length === 1 ? meant[0] : undefined;
      return {
        span: link.span,
        message: `The link leads to "${tree.relative(target)}", which is not there`,
        hint: `A link starts from the note's own folder.${only ? ` The file is "${only}".` : ''}`,
        fix: only ? pathFix(link, only, document, place) : undefined,
      };
    });
  }),
);
