import { defineRule } from '../../src/engine/define-rule.ts';
import { counted, listed, quote } from '../../src/base/text.ts';
import { driftOf, hasSuccessor, uncommittedFiles } from './drift.ts';
import { saysClean } from '../../src/claims/mentions.ts';
import { isPastNote } from '../../src/project/past-notes.ts';

const AFTER = {
  commit: 'the recorded commit',
  file: 'this file was last committed',
  day: "the day of the task's last update",
};

export default defineRule(
  {
    id: 'git-state',
    severity: 'warning',
    summary: 'What the file says of the branch, the commit and the working tree is still true.',
    why: "The next session trusts a note that the repository has moved on from. This finds another branch checked out; a commit that is unknown, or neither HEAD nor its ancestor; code committed after the recorded commit or the file's own last commit, whichever is later; a commit to a file that an open task cites, after the day of its last update (the repository's first commit aside); and \"nothing uncommitted\" in a dirty tree. Handoff files and the linter's own settings, `.remarkrc` included, never count as changes, Markdown, plain text, pictures, office documents, logs and editor or CI settings count only where the note cites them, and a note inside a monorepo's package answers for that package. A note that is one of several in a subfolder, with no branch or commit, answers only for the files that it cites. A free-form note in a subfolder is passed over by this rule once a later one is committed under the same top folder; so is one at the top with a topic or date in its name, once a later one is committed beside it. A finished task, a note in a folder such as `archive` or `examples`, and a dated note with a later one beside it are records: this rule, `no-dead-paths` and `no-dead-commands` pass over them. With `--staged`, what is staged counts as committed with the note.",
    cannotKnow:
      'whether newer commits make the note wrong, or whether an unknown commit exists in another clone. It is silent about the branch on a detached HEAD, about commits beyond a shallow clone or more than 4,096 back, and about everything without git or a repository.',
    examples: [
      {
        title: 'another branch',
        file: 'save-progress/CONTINUE.md',
        edits: [['fix/upload-retry', 'main']],
        findings: ['6:12-6:16'],
      },
      {
        title: 'an unknown commit',
        file: 'freeform/HANDOFF.md',
        edits: [['4f9c2e1', '0ddba11']],
        findings: ['3:52-3:59'],
      },
      {
        title: 'the note is committed after the commit that it records',
        file: 'save-progress/CONTINUE.md',
        committed: true,
        findings: [],
      },
    ],
  },
  ({ document, subject, report }) => {
    if (document.isEmpty || !subject.project.readsRepository || isPastNote(document, subject)) return;
    const { branch, commit, newer } = driftOf(document, subject);
    if ((branch ?? commit ?? newer) && hasSuccessor(document, subject)) return;
    if (branch) {
      report({
        span: branch.span,
        message: `The note is for branch ${quote(branch.value)}, but ${quote(branch.current)} is checked out`,
        hint: 'Switch to that branch, or bring the note up to date.',
      });
    }
    // On another branch, other commits are the same fault.
    if (commit && (!branch || commit.standing === 'unknown')) {
      report({
        span: commit.span,
        message: `Commit ${commit.value} is ${commit.standing === 'unknown' ? 'not in this repository' : 'neither HEAD nor an ancestor of it'}`,
        hint: 'Fetch it or check it out. If it was rebased or mistyped, record the output of "git rev-parse --short HEAD".',
      });
    }
    if (newer && !branch) {
      report({
        span: newer.span ?? document.root.anchor,
        message: `${counted(newer.commits.length, 'commit')} changed ${someOf(newer.files)} after ${AFTER[newer.after]}`,
        hint: `Read "git log ${newer.commits.at(-1)!.id.slice(0, 7)}^..", then bring the note up to date.`,
      });
    }

    const clean = document.parts.find(
      ({ shape, saysNone, text }) => shape.role === 'uncommitted' && (saysNone || saysClean(text)),
    );
    const dirty = clean ? uncommittedFiles(subject) : [];
    if (clean && dirty.length > 0) {
      report({
        span: clean.span,
        message: `The note says that nothing is uncommitted, but git shows changes to ${someOf(dirty)}`,
        hint: 'List what "git status --short" shows, or commit it.',
      });
    }
  },
);

function someOf(files: string[]): string {
  const rest = files.length > 2 ? [counted(files.length - 2, 'other file')] : [];
  return listed([...files.slice(0, 2).map(quote), ...rest], 'and');
}
