import { addTo } from '../src/base/groups.ts';
import { once } from '../src/base/memo.ts';
import { coverOf } from '../src/claims/citations.ts';
import { isInAccountOfChanges, stanceAt } from '../src/claims/mentions.ts';
import { type CitedSymbol, symbolsOf } from '../src/claims/symbols.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { filesCitedInFull } from '../src/engine/related/cited-files.ts';
import { whileCurrent } from '../src/engine/related/current-note.ts';
import { commitsAfterNote } from '../src/project/changes/note-history.ts';
import { isSource } from '../src/project/file-kinds.ts';
import { declares, symbolsIn } from '../src/project/symbols.ts';
import type { Document } from '../src/read/document.ts';

export default defineRule(
  {
    id: 'no-dead-symbols',
    severity: 'warning',
    summary: 'No function, type or constant that the note cites has been removed from the code.',
    why: 'The next session searches for the name in vain. A name counts only if a commit took it out of a source file, and nothing but prose and comments has it now. What the note calls removed or renamed is skipped.',
    cannotKnow: 'what took its place, or whether a name that the code never had belongs to a library.',
    examples: [
      {
        title: 'a function that a commit removed',
        file: 'freeform/HANDOFF.md',
        history: 'reworked',
        edits: [['`src/upload.js`', '`restartUpload()`']],
        findings: ['5:62-5:79'],
      },
      {
        title: 'the note says that it was removed',
        file: 'freeform/HANDOFF.md',
        history: 'reworked',
        edits: [['The logic is in', 'We removed `restartUpload()`. The logic is in']],
        findings: [],
      },
    ],
  },
  whileCurrent(({ document, note }) => {
    const { tree } = note.place;
    // Most words like GitHub name products, and are worth a search only once the code has moved on.
    const hasMovedOn = once(() => commitsAfterNote(note).some(({ files }) => files.some(isSource)));
    const mentions = mentionsByName(document, ({ kind }) => kind !== 'word' || (document.mixesTopics && hasMovedOn()));
    const symbols = mentions.size > 0 && tree.repository?.past() ? symbolsIn(tree) : undefined;
    if (!symbols) return [];
    return symbols.missingAmong([...mentions.keys()], filesCitedInFull(note)).flatMap((name) => {
      const removals = symbols.removalsOf(name);
      const [last] = removals;
      if (!last) return [];
      const all = mentions.get(name)!.map((it) => ({ ...it, stance: stanceAt(document, it.span) }));
      // One mention as removed explains all the others.
      if (all.some(({ stance }) => stance === 'removed')) return [];
      // A name that the code only used may be a library's, and as good as ever.
      const wasOwn = /^[A-Z\d]+_[A-Z\d_]+$/.test(name) || removals.some(({ line }) => declares(line, name));
      const isAfterNote = commitsAfterNote(note).some(({ id }) => id === last.commit);
      // Only a note that was written after the removal can allude to it.
      if (!isAfterNote && all.some(({ stance }) => stance === 'absent')) return [];
      const claim = all.find(({ stance, span, kind }) =>
        isAfterNote
          ? wasOwn || (kind === 'span' && stance === 'present')
          : wasOwn && !isInAccountOfChanges(document, span),
      );
      if (!claim) return [];
      return {
        span: claim.span,
        message: `"${name}" is no longer in the code`,
        hint: `Commit ${last.commit.slice(0, 7)} took it out of "${last.file}". Name what took its place, or say that it is gone.`,
      };
    });
  }),
);

function mentionsByName(document: Document, isWanted: (symbol: CitedSymbol) => boolean): Map<string, CitedSymbol[]> {
  // Variables of the environment are often read by tools and libraries, and a branch is no symbol.
  const roles = ['environment', 'branch', 'base-branch', 'session-id'] as const;
  const isSkipped = coverOf(
    roles.flatMap((role) => document.withRole(role).map(({ span }) => span)).sort((a, b) => a.start - b.start),
  );
  const mentions = new Map<string, CitedSymbol[]>();
  for (const it of symbolsOf(document)) {
    if (!isWanted(it) || isSkipped(it.span.start) || document.isInEarlierEntry(it.span.start)) continue;
    addTo(mentions, it.name, it);
  }
  return mentions;
}
