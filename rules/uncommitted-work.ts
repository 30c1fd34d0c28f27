import path from 'node:path';
import { fold } from '../src/base/paths.ts';
import type { Citation } from '../src/claims/citations.ts';
import { accountsFor, type UncommittedClaim, uncommittedClaims } from '../src/claims/uncommitted.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { misplacementOf } from '../src/engine/related/checkout.ts';
import { whileCurrent } from '../src/engine/related/current-note.ts';
import type { Finding, RuleContext } from '../src/engine/rule.ts';
import { changedPaths, inPackageOf, someOf, uncommittedWork, workAmong } from '../src/project/changes/changed-files.ts';
import { commitOfNote } from '../src/project/changes/note-history.ts';
import { isSource } from '../src/project/file-kinds.ts';
import { filesCalled } from '../src/project/tree.ts';

export default defineRule(
  {
    id: 'uncommitted-work',
    severity: 'warning',
    summary: 'What the note calls uncommitted is what git shows as changed.',
    why: 'The next session hunts for work that is already committed, or throws away a change that the list left out. With `--staged`, what is staged counts as committed with the note.',
    cannotKnow: 'whether the changes lie in another clone.',
    examples: [
      {
        title: 'a file that has no changes',
        file: 'save-progress/CONTINUE.md',
        edits: [['Uncommitted: None', 'Uncommitted: `src/upload.js`']],
        findings: ['45:16-45:31'],
      },
      {
        title: 'a rule, and no claim',
        file: 'freeform/HANDOFF.md',
        edits: [['Resuming works', 'Never deploy uncommitted changes. Resuming works']],
        findings: [],
      },
    ],
  },
  whileCurrent((context) => {
    const { document, note } = context;
    const claims = uncommittedClaims(document);
    const changes = claims.length > 0 && note.place.tree.repository?.past() ? changedPaths(note) : undefined;
    if (!changes || misplacementOf(note).branch) return [];
    const changed = [...changes.tracked, ...changes.untracked].map((file) => `/${fold(file)}/`);
    const [general, ofFiles] = [
      claims.filter(({ files }) => files.length === 0),
      claims.filter(({ files }) => files.length > 0),
    ];
    const findings = ofFiles.flatMap((claim) => [
      ...unchangedIn(claim, changed, context),
      ...leftOutOf(claim, context),
    ]);
    return findings.length > 0 || !general[0] ? findings : nothingLeft(general[0], context);
  }),
);

function unchangedIn({ kind, files }: UncommittedClaim, changed: string[], { document, note }: RuleContext): Finding[] {
  const place = note.place;
  const { tree } = place;
  const isUnchanged = ({ path: written }: Citation): boolean => {
    const tail = `/${fold(written).replace(/^(?:\.\.\/)+|\/$/g, '')}/`;
    if (changed.some((file) => file.includes(tail))) return false;
    const found = filesCalled(written, place);
    const paths =
      found.length > 0
        ? found.map((file) => path.join(tree.root, file))
        : place.bases.map((base) => path.join(base, written));
    if (paths.some((file) => tree.repository!.isIgnored(file) !== false)) return false;
    // Only the field itself is sure to mean a file of this project, and a name such as `a/b` may be a branch.
    return found.length > 0 ? workAmong(found, note).length > 0 : kind === 'field' && /\.[a-z]\w*$/i.test(written);
  };
  const unchanged = files.filter(isUnchanged);
  // A sentence may also name the files that the work bears on.
  if (unchanged.length === 0 || (kind === 'sentence' && unchanged.length < files.length)) return [];
  const names = [...new Set(unchanged.map((it) => it.path))];
  const own = commitOfNote(note);
  const isInOwn = names.every((name) => filesCalled(name, place).some((file) => own?.files.includes(file)));
  return [
    {
      span: unchanged[0]!.span,
      message: `The note calls ${someOf(names)} uncommitted, but ${isInOwn ? `its own commit, ${own!.id.slice(0, 7)}, holds that work` : 'git shows no such change'}`,
      hint: 'List what "git status --short" shows, or say that the work is committed.',
    },
  ];
}

function leftOutOf(claim: UncommittedClaim, { document, note }: RuleContext): Finding[] {
  if (claim.kind !== 'field') return [];
  const isListed = accountsFor(claim, document);
  const leftOut = uncommittedWork(note, inPackageOf(note)).filter((file) => isSource(file) && !isListed(file));
  if (leftOut.length === 0) return [];
  return [
    {
      span: claim.span,
      message: `The list of uncommitted work leaves out ${someOf(leftOut)}`,
      hint: 'List what "git status --short" shows.',
    },
  ];
}

function nothingLeft({ span }: UncommittedClaim, { note }: RuleContext): Finding[] {
  const changes = changedPaths(note)!;
  if (workAmong([...changes.tracked, ...changes.untracked], note).length > 0) return [];
  return [
    {
      span,
      message: 'The note speaks of uncommitted work, but git shows none',
      hint: 'Say that it is committed, or where it lies.',
    },
  ];
}
