import { citedCommits, citedStashes } from '../src/claims/git-objects.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { whileCurrent } from '../src/engine/related/current-note.ts';

const MOST_APART = 3;

export default defineRule(
  {
    id: 'no-dead-refs',
    severity: 'warning',
    summary: 'Every commit and stash that the text refers to is in the repository.',
    why: 'An invented hash passes for proof, and work in a stash that is gone is lost. A hash counts only where the note calls it a commit, and not one of another repository.',
    cannotKnow: 'whether another clone has it: a stash is never pushed, and a squash leaves commits behind.',
    examples: [
      {
        title: 'a commit that does not exist',
        file: 'freeform/HANDOFF.md',
        edits: [['connection.', 'connection, since commit 0ddba11.']],
        findings: ['5:59-5:66'],
      },
      {
        title: 'a stash that is gone',
        file: 'freeform/HANDOFF.md',
        edits: [['`src/upload.js`', '`stash@{0}`']],
        findings: ['5:63-5:72'],
      },
      {
        title: "another repository's commit",
        file: 'freeform/HANDOFF.md',
        edits: [['connection.', 'connection, since upstream commit 0ddba11.']],
        findings: [],
      },
    ],
  },
  whileCurrent(({ document, note }) => {
    const repository = note.repository;
    if (!repository?.past()) return [];
    const commits = citedCommits(document);
    const unknown =
      commits.length > 0 ? repository.log.unknownAmong([...new Set(commits.map(({ value }) => value))]) : [];
    const stashes = citedStashes(document).filter(({ value }) => value >= (repository.stashCount() ?? Infinity));
    return [
      // Many at once are one fault: the history was rewritten.
      ...(unknown.length > MOST_APART ? unknown.slice(0, 1) : unknown).map((id) => ({
        span: commits.find(({ value }) => value === id)!.span,
        message: `Commit ${id} is not in this repository${unknown.length > MOST_APART ? `, nor are ${unknown.length - 1} others that the note cites` : ''}`,
        hint: 'Fetch it, or take the right hash from "git log". If it belongs to another repository, say which.',
      })),
      ...stashes
        .filter(({ value }, at) => stashes.findIndex((it) => it.value === value) === at)
        .map(({ span, value }) => ({
          span,
          message: `There is no stash@{${value}} in this repository`,
          hint: 'See "git stash list". A stash stays in its clone, so commit the work to a branch, or say where it went.',
        })),
    ];
  }),
);
