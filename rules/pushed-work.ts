import { counted } from '../src/base/text.ts';
import { pushClaims } from '../src/claims/git-objects.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { misplacementOf } from '../src/engine/related/checkout.ts';
import { whileCurrent } from '../src/engine/related/current-note.ts';
import { someOf, workIn } from '../src/project/changes/changed-files.ts';

export default defineRule(
  {
    id: 'pushed-work',
    severity: 'warning',
    summary: 'What the note calls pushed is on a remote.',
    why: 'The next session may start from another clone, which lacks the work. Commits that change only handoff files do not count.',
    cannotKnow: 'what the remote has gained since the last fetch.',
    examples: [
      {
        title: 'a commit has not been pushed',
        file: 'freeform/HANDOFF.md',
        history: 'unpushed',
        edits: [['Resuming works', 'Everything is pushed. Resuming works']],
        findings: ['5:15-5:21'],
      },
      {
        title: 'the note says so',
        file: 'freeform/HANDOFF.md',
        history: 'unpushed',
        edits: [['Resuming works', 'Nothing is pushed. Resuming works']],
        findings: [],
      },
    ],
  },
  whileCurrent(({ document, note }) => {
    const claims = pushClaims(document);
    const repository = note.repository;
    const branch = claims.length > 0 && repository?.past() ? repository.head()?.branch : undefined;
    if (!repository || !branch || misplacementOf(note).branch) return [];
    const work = workIn(repository.unpushedCommits() ?? [], note);
    if (!work) return [];
    const isOtherBranch = (name: string): boolean =>
      !`/${name}`.endsWith(`/${branch}`) && repository.branches()?.includes(name) === true;
    const isOtherCommit = (name: string): boolean =>
      /^[\da-f]{7,}$/.test(name) && !work.commits.some(({ id }) => id.startsWith(name));
    const claim = claims.find(({ names }) => !names.some((name) => isOtherBranch(name) || isOtherCommit(name)));
    if (!claim) return [];
    return [
      {
        span: claim.span,
        message: `The note calls the work pushed, but no remote has ${counted(work.commits.length, 'commit')} to ${someOf(work.files)}`,
        hint: 'Push the branch, or say what is not pushed.',
      },
    ];
  }),
);
