import { counted, quote } from '../src/base/text.ts';
import { cleanTreeClaim } from '../src/claims/uncommitted.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { CONTINUE, FREEFORM } from '../src/engine/examples.ts';
import { inPackageOf, someOf, uncommittedWork } from '../src/evidence/changed-files.ts';
import { codeCommitsAfter, isAbandoned, workBehind } from '../src/evidence/note-state.ts';
import { isFallback } from '../src/schema/format.ts';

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
    why: 'The next session trusts a note that the repository has moved on from. This finds another branch, a commit outside the history of HEAD, "nothing uncommitted" in a dirty tree, and code committed after the note. A free-form note or an open task answers only for the files that it cites, until 50 commits to code have followed. After 20 such commits and 30 days a note counts as abandoned, and this is its only warning.',
    cannotKnow: 'whether newer commits make the note wrong, or whether an unknown commit exists in another clone.',
    appliesTo: 'current-work',
    examples: [
      CONTINUE.bad('another branch', '6:12-6:16', ['fix/upload-retry', 'main']),
      FREEFORM.bad('an unknown commit', '3:52-3:59', ['4f9c2e1', '0ddba11']),
      CONTINUE.good('the note is committed after the commit that it records', { committed: true }),
    ],
  },
  ({ note, report }) => {
    if (isAbandoned(note)) {
      return report({
        span: note.document.root.anchor,
        message: `The note looks abandoned: ${counted(codeCommitsAfter(note).length, 'commit')} to code have followed it`,
        hint: 'Bring it up to date, or end it with "handoff-lint finish". Until then it gets no other warning.',
      });
    }
    const { branch, commit } = note.git.misplacement();
    if (branch) {
      report({
        span: branch.span,
        message: `The note is for branch ${quote(branch.value)}, but ${quote(branch.current)} is checked out`,
        hint: 'Switch to that branch, or bring the note up to date.',
      });
    }
    if (commit && (!branch || commit.standing === 'unknown')) {
      report({
        span: commit.span,
        message: `Commit ${commit.value} is ${commit.standing === 'unknown' ? 'not in this repository' : 'neither HEAD nor an ancestor of it'}`,
        hint: 'Fetch it or check it out. If it was rebased or mistyped, record the output of "git rev-parse --short HEAD".',
      });
    }
    // Elsewhere in the history, other commits are the same fault.
    const isFreeform = isFallback(note.format);
    const work = (branch ?? commit) ? undefined : workBehind(note);
    if (work) {
      const after = isFreeform && work.after === 'file' ? 'this note was last revised' : AFTER[work.after];
      report({
        span: work.span ?? note.document.root.anchor,
        message: `${counted(work.commits.length, 'commit')} changed ${someOf(work.files)} after ${after}`,
        hint: `Read "git log ${work.commits.at(-1)!.id.slice(0, 7)}^..", then bring the note up to date.`,
      });
    }
    const clean = cleanTreeClaim(note.document);
    const dirty = clean ? uncommittedWork(note, inPackageOf(note)) : [];
    if (clean && dirty.length > 0) {
      report({
        span: clean.span,
        message: `The note says that nothing is uncommitted, but git shows changes to ${someOf(dirty)}`,
        hint: 'List what "git status --short" shows, or commit it.',
      });
    }
  },
);
