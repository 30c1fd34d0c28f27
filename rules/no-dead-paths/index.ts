import { defineRule } from '../../src/engine/define-rule.ts';
import { lastAtOrBefore } from '../../src/base/text.ts';
import { missingPaths } from './cited-paths.ts';
import { isPastNote } from '../../src/project/past-notes.ts';

export default defineRule(
  {
    id: 'no-dead-paths',
    severity: 'warning',
    summary: 'Every file that the note cites is there.',
    why: "The next session looks for the file, or makes a second one. This reads links, a memory guard's know-how file, and code spans with a slash, an extension and a first folder that exists. A path may be relative to the note or to any folder above it, the end of a longer path, or git-ignored. What the note calls planned, deleted or ruled out is skipped, and so is what a free-form note says under any dated heading but the latest. In work to come, a file counts only if it is to be read or mended, if a recent commit had it, or if a note with a template also cites it as being there.",
    cannotKnow:
      'what a sentence means: it goes by nearby words such as "create" and "deleted". It misses bare file names, files whose whole top folder is gone, and, in a free-form note, three or more in one missing folder that no recent commit had. It may take a file of another repository for one of this.',
    examples: [
      {
        title: 'a file that is not there',
        file: 'freeform/HANDOFF.md',
        edits: [['src/upload.js', 'src/uploader.js']],
        findings: ['5:62-5:79'],
      },
      {
        title: 'a guard that names the wrong file',
        file: 'skill-memory/.claude/rules/memory-guard.md',
        edits: [['changelog-writer', 'release']],
        findings: ['1:6-1:25'],
      },
      {
        title: 'planned and deleted files',
        file: 'freeform/HANDOFF.md',
        edits: [
          ['Cap the backoff', 'Create `src/backoff.js` and cap it'],
          ['The logic is in', 'We deleted `src/retry.js`. The logic is in'],
        ],
        findings: [],
      },
    ],
  },
  ({ document, subject, report }) => {
    if (!subject.project.readsRepository || isPastNote(document, subject)) return;
    // A task's entry without its document is for `task-index` to report.
    const isIndexChecked =
      document.format.withRole('task-entry') && subject.config.rules.get('task-index')?.severity !== 'off';
    const entries = isIndexChecked ? document.withRole('document').map((part) => part.span) : [];
    const starts = entries.map(({ start }) => start);
    for (const { path, span, namesake } of missingPaths(document, subject)) {
      if (span.start < (entries[lastAtOrBefore(starts, span.start)]?.end ?? 0)) continue;
      report({
        span,
        message: `There is no file "${path}"`,
        hint: namesake
          ? `If it is now "${namesake}", write that.`
          : 'Correct the path, or say that the file is planned or was deleted.',
      });
    }
  },
);
