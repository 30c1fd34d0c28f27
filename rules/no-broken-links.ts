import path from 'node:path';
import { defineRule } from '../src/engine/define-rule.ts';
import { FREEFORM } from '../src/engine/examples.ts';
import { pathFix } from '../src/evidence/gone-files.ts';
import { filesCalled } from '../src/project/tree.ts';

export default defineRule(
  {
    id: 'no-broken-links',
    severity: 'warning',
    summary: "Every link to a file of the project leads there from the note's own folder.",
    why: 'A link that is written from the root, or from where the note used to lie, opens nothing. A link to a file that is nowhere is for `no-dead-paths`.',
    fixable: true,
    appliesTo: 'current-work',
    examples: [
      FREEFORM.bad('a link that leaves out a folder', '5:77-5:86', ['`src/upload.js`', '[the uploader](upload.js)']),
      FREEFORM.good('a link that resolves', ['`src/upload.js`', '[the uploader](src/upload.js)']),
    ],
  },
  ({ document, note, report }) => {
    // Text with no name has no folder of its own, and a task index has a rule of its own.
    if (note.path === undefined) return;
    const isIndexed = document.coverOf('task-entry');
    const { tree, bases } = note.place;
    for (const link of note.claims.paths().filter(({ kind, span }) => kind === 'link' && !isIndexed(span.start))) {
      const target = path.join(bases[0]!, link.path);
      const [meant, another] = tree.contains(target) && !tree.has(target) ? filesCalled(link.path, note.place) : [];
      if (!meant || tree.repository?.isIgnored(target)) continue;
      report({
        span: link.span,
        message: `The link leads to "${tree.relative(target)}", which is not there`,
        hint: `A link starts from the note's own folder.${another ? '' : ` The file is "${meant}".`}`,
        fix: another ? undefined : pathFix(link, meant, note),
      });
    }
  },
);
