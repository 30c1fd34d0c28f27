import { defineRule } from '../src/engine/define-rule.ts';
import { FREEFORM } from '../src/engine/examples.ts';
import type { Finding } from '../src/engine/rule.ts';
import { pathFix, presentNames } from '../src/evidence/gone-files.ts';
import { type MissingPath, missingPaths } from '../src/evidence/missing-paths.ts';
import type { Note } from '../src/project/note.ts';

export default defineRule(
  {
    id: 'no-dead-paths',
    severity: 'warning',
    summary: 'Every file that the note cites is there.',
    why: 'The next session looks for the file, or makes a second one. A file or folder that the history once had is reported however it is written, and a rename is offered as a fix. One that git never had counts only as a link, or as a code span with an extension and a first folder that exists. What the note calls planned, deleted or renamed is skipped, and so is what git ignores.',
    cannotKnow:
      'what a sentence means: it goes by nearby words such as "create" and "deleted". It may take a file of another repository for one of this.',
    fixable: true,
    appliesTo: 'current',
    examples: [
      FREEFORM.bad('a file that a commit renamed', '5:62-5:77', ['src/upload.js', 'src/chunks.js'], {
        history: 'reworked',
      }),
      FREEFORM.bad('a file that is not there', '5:62-5:79', ['src/upload.js', 'src/uploader.js']),
      {
        title: 'a guard that names the wrong file',
        file: 'skill-memory/.claude/rules/memory-guard.md',
        edits: [['changelog-writer', 'release']],
        findings: ['1:6-1:25'],
      },
      FREEFORM.good(
        'planned and deleted files',
        ['Cap the backoff', 'Create `src/backoff.js` and cap it'],
        ['The logic is in', 'We deleted `src/retry.js`. The logic is in'],
      ),
    ],
  },
  ({ document, note, report }) => {
    const withIndex = note.config.isOff('task-index');
    // A memory tells of the past, and answers only for the files that it lists as its own.
    const isMemory = document.format.traits.kind === 'memory';
    const missing = missingPaths(note, withIndex).filter(({ kind }) => !isMemory || kind === 'named');
    const gone = missing.flatMap((it) => it.gone ?? []);
    const newNames = gone.length > 0 ? presentNames(gone, note.place) : [];
    for (const it of missing) report(describe(it, it.gone && newNames[gone.indexOf(it.gone)], note));
  },
);

function describe(missing: MissingPath, newName: string | undefined, note: Note): Finding {
  const { path, span, namesake, gone } = missing;
  const message = `There is no ${path.endsWith('/') ? 'folder' : 'file'} "${path}"`;
  const commit = gone?.commit.slice(0, 7);
  if (newName) {
    const fix = pathFix(missing, newName, note);
    return { span, message, hint: `Commit ${commit} renamed it, and it is now "${newName}". Write that.`, fix };
  }
  if (namesake) return { span, message, hint: `If it is now "${namesake}", write that.` };
  if (gone)
    return { span, message, hint: `Commit ${commit} removed it. Name what took its place, or say that it is gone.` };
  return { span, message, hint: 'Correct the path, or say that the file is planned or was deleted.' };
}
