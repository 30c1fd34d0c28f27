import { distinct } from '../src/base/groups.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { FREEFORM } from '../src/engine/examples.ts';

const MOST_APART = 3;

export default defineRule(
  {
    id: 'no-dead-refs',
    severity: 'warning',
    summary: 'Every commit and stash that the text refers to is in the repository.',
    why: 'An invented hash passes for proof, and work in a stash that is gone is lost. A hash counts only where the note calls it a commit, and not one of another repository.',
    cannotKnow: 'whether another clone has it: a stash is never pushed, and a squash leaves commits behind.',
    appliesTo: 'current-work',
    examples: [
      FREEFORM.bad('a commit that does not exist', '5:59-5:66', ['connection.', 'connection, since commit 0ddba11.']),
      FREEFORM.bad('a stash that is gone', '5:63-5:72', ['`src/upload.js`', '`stash@{0}`']),
      FREEFORM.good("another repository's commit", ['connection.', 'connection, since upstream commit 0ddba11.']),
    ],
  },
  ({ note: { claims, repository }, report }) => {
    if (!repository?.past()) return;
    const cited = [...new Set(claims.commits().map(({ value }) => value))];
    const unknown = cited.length > 0 ? repository.log.unknownAmong(cited) : [];
    // Many at once are one fault: the history was rewritten.
    const others = unknown.length > MOST_APART ? `, nor are ${unknown.length - 1} others that the note cites` : '';
    for (const id of others ? unknown.slice(0, 1) : unknown) {
      report({
        span: claims.commits().find(({ value }) => value === id)!.span,
        message: `Commit ${id} is not in this repository${others}`,
        hint: 'Fetch it, or take the right hash from "git log". If it belongs to another repository, say which.',
      });
    }
    for (const { span, value } of distinct(claims.stashes(), (it) => it.value)) {
      if (value < (repository.stashCount() ?? Infinity)) continue;
      report({
        span,
        message: `There is no stash@{${value}} in this repository`,
        hint: 'See "git stash list". A stash stays in its clone, so commit the work to a branch, or say where it went.',
      });
    }
  },
);
