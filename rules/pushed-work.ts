import { counted } from '../src/base/text.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { FREEFORM } from '../src/engine/examples.ts';
import { someOf, workIn } from '../src/evidence/changed-files.ts';

export default defineRule(
  {
    id: 'pushed-work',
    severity: 'warning',
    summary: 'What the note calls pushed is on a remote.',
    why: 'The next session may start from another clone, which lacks the work. Commits that change only handoff files do not count.',
    cannotKnow: 'what the remote has gained since the last fetch.',
    appliesTo: 'current-work',
    examples: [
      FREEFORM.bad(
        'a commit has not been pushed',
        '5:15-5:21',
        ['Resuming works', 'Everything is pushed. Resuming works'],
        { history: 'unpushed' },
      ),
      FREEFORM.good('the note says so', ['Resuming works', 'Nothing is pushed. Resuming works'], {
        history: 'unpushed',
      }),
    ],
  },
  ({ note, report }) => {
    const { repository } = note;
    const claims = note.claims.pushes();
    const branch =
      claims.length > 0 && repository?.past() && !note.git.misplacement().branch && repository.head()?.branch;
    const work = branch && workIn(repository?.unpushedCommits() ?? [], note);
    if (!repository || !work) return;
    const isOtherBranch = (name: string): boolean =>
      !`/${name}`.endsWith(`/${branch}`) && repository.branches()?.includes(name) === true;
    const isOtherCommit = (name: string): boolean =>
      /^[\da-f]{7,}$/.test(name) && !work.commits.some(({ id }) => id.startsWith(name));
    const claim = claims.find(({ names }) => !names.some((name) => isOtherBranch(name) || isOtherCommit(name)));
    if (!claim) return;
    report({
      span: claim.span,
      message: `The note calls the work pushed, but no remote has ${counted(work.commits.length, 'commit')} to ${someOf(work.files)}`,
      hint: 'Push the branch, or say what is not pushed.',
    });
  },
);
