import path from 'node:path';
import { fold } from '../src/base/paths.ts';
import { accountsFor, type UncommittedClaim } from '../src/claims/uncommitted.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { CONTINUE, FREEFORM } from '../src/engine/examples.ts';
import type { Finding } from '../src/engine/rule.ts';
import { changedPaths, inPackageOf, someOf, uncommittedWork, workAmong } from '../src/evidence/changed-files.ts';
import { isSource } from '../src/project/file-kinds.ts';
import type { Note } from '../src/project/note.ts';
import { filesCalled } from '../src/project/tree.ts';

export default defineRule(
  {
    id: 'uncommitted-work',
    severity: 'warning',
    summary: 'What the note calls uncommitted is what git shows as changed.',
    why: 'The next session hunts for work that is already committed, or throws away a change that the list left out. With `--staged`, what is staged counts as committed with the note.',
    cannotKnow: 'whether the changes lie in another clone.',
    appliesTo: 'current-work',
    examples: [
      CONTINUE.bad('a file that has no changes', '45:16-45:31', ['Uncommitted: None', 'Uncommitted: `src/upload.js`']),
      FREEFORM.good('a rule, and no claim', ['Resuming works', 'Never deploy uncommitted changes. Resuming works']),
    ],
  },
  ({ note, report }) => {
    const claims = note.claims.uncommitted();
    const changes =
      claims.length > 0 && note.repository?.past() && !note.git.misplacement().branch && changedPaths(note);
    if (!changes) return;
    const changed = [...changes.tracked, ...changes.untracked];
    const folded = changed.map((file) => `/${fold(file)}/`);
    const findings = claims
      .filter(({ files }) => files.length > 0)
      .flatMap((claim) => [unchangedIn(claim, folded, note) ?? [], leftOutOf(claim, note) ?? []].flat());
    findings.forEach(report);
    const general = claims.find(({ files }) => files.length === 0);
    if (!general || findings.length > 0 || workAmong(changed, note).length > 0) return;
    report({
      span: general.span,
      message: 'The note speaks of uncommitted work, but git shows none',
      hint: 'Say that it is committed, or where it lies.',
    });
  },
);

function unchangedIn({ kind, files }: UncommittedClaim, changed: string[], note: Note): Finding | undefined {
  const { place } = note;
  const unchanged = files.filter(({ path: written }) => {
    const tail = `/${fold(written).replace(/^(?:\.\.\/)+|\/$/g, '')}/`;
    if (changed.some((file) => file.includes(tail))) return false;
    const found = filesCalled(written, place);
    const paths =
      found.length > 0 ? found.map((it) => place.tree.absolute(it)) : place.bases.map((it) => path.join(it, written));
    if (paths.some((file) => note.repository!.isIgnored(file) !== false)) return false;
    // Only the field itself is sure to mean a file of this project, and a name such as `a/b` may be a branch.
    return found.length > 0 ? workAmong(found, note).length > 0 : kind === 'field' && /\.[a-z]\w*$/i.test(written);
  });
  // A sentence may also name the files that the work bears on.
  if (unchanged.length === 0 || (kind === 'sentence' && unchanged.length < files.length)) return undefined;
  const names = [...new Set(unchanged.map((it) => it.path))];
  const own = note.git.commit();
  const isInOwn = names.every((name) => filesCalled(name, place).some((file) => own?.files.includes(file)));
  return {
    span: unchanged[0]!.span,
    message: `The note calls ${someOf(names)} uncommitted, but ${isInOwn ? `its own commit, ${own!.id.slice(0, 7)}, holds that work` : 'git shows no such change'}`,
    hint: 'List what "git status --short" shows, or say that the work is committed.',
  };
}

function leftOutOf(claim: UncommittedClaim, note: Note): Finding | undefined {
  if (claim.kind !== 'field') return undefined;
  const isListed = accountsFor(claim, note.document);
  const leftOut = uncommittedWork(note, inPackageOf(note)).filter((file) => isSource(file) && !isListed(file));
  const message = `The list of uncommitted work leaves out ${someOf(leftOut)}`;
  return leftOut.length > 0 ? { span: claim.span, message, hint: 'List what "git status --short" shows.' } : undefined;
}
