import { groupBy } from '../src/base/groups.ts';
import { tellsOfChanges } from '../src/claims/stance.ts';
import type { SymbolClaim } from '../src/claims/symbols.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { FREEFORM } from '../src/engine/examples.ts';
import { codeOf, declares, type Use } from '../src/evidence/code.ts';
import { isSource } from '../src/project/file-kinds.ts';
import type { Removal } from '../src/project/git/search.ts';
import type { Note } from '../src/project/note.ts';
import { fileAtBase } from '../src/project/tree.ts';

export default defineRule(
  {
    id: 'no-dead-symbols',
    severity: 'warning',
    summary: 'No function, type or constant that the note cites has been removed from the code.',
    why: 'The next session searches for the name in vain. A name counts only if a commit took it out of a source file, and nothing but prose and comments has it now. What the note calls removed or renamed is skipped.',
    cannotKnow: 'what took its place, or whether a name that the code never had belongs to a library.',
    appliesTo: 'current-work',
    examples: [
      FREEFORM.bad('a function that a commit removed', '5:62-5:79', ['`src/upload.js`', '`restartUpload()`'], {
        history: 'reworked',
      }),
      FREEFORM.good(
        'the note says that it was removed',
        ['The logic is in', 'We removed `restartUpload()`. The logic is in'],
        { history: 'reworked' },
      ),
    ],
  },
  ({ document, note, report }) => {
    const { claims, git, place } = note;
    // Variables of the environment are often read by tools and libraries, and a branch is no symbol.
    const isSkipped = document.coverOf('environment', 'branch', 'base-branch', 'session-id');
    // Most words like GitHub name products, and are worth a search only once the code has moved on.
    const cited = claims
      .symbols()
      .filter(({ kind }) => kind !== 'word' || (document.isFreeProse && git.hasLaterSource()))
      .filter(({ span }) => !isSkipped(span.start) && !document.isInEarlierEntry(span.start));
    const code = cited.length > 0 && note.repository?.past() && codeOf(place.tree);
    if (!code) return;
    const byName = groupBy(cited, ({ name }) => name);
    const likelyFiles = new Set(
      claims.paths().flatMap((it) => (isSource(it.path) && fileAtBase(it.path, place)) || []),
    );
    for (const name of code.missingAmong([...byName.keys()], [...likelyFiles])) {
      const [last] = code.removalsOf(name);
      const claim = last && claimToBeThere(byName.get(name)!, code.removalsOf(name), note);
      if (!claim) continue;
      report({
        span: claim.span,
        message: `"${name}" is no longer in the code`,
        hint: `Commit ${last.commit.slice(0, 7)} took it out of "${last.file}". Name what took its place, or say that it is gone.`,
      });
    }
  },
);

/** Among the mentions of one name, the one that takes it to be in the code. */
function claimToBeThere(
  mentions: SymbolClaim[],
  removals: (Removal & Use)[],
  { claims, git }: Note,
): SymbolClaim | undefined {
  const { name } = mentions[0]!;
  const stances = mentions.map(({ span }) => claims.stanceOf(span));
  if (stances.includes('removed')) return undefined;
  // A name that the code only used may be a library's, and as good as ever.
  const isSetting = git.isLater(removals[0]!.commit) || removals.some(({ line }) => /env/i.test(line));
  const wasOwn = (/^[A-Z\d]+_[A-Z\d_]+$/.test(name) && isSetting) || removals.some(({ line }) => declares(line, name));
  // A note that is older than the removal cannot know of it.
  if (git.isLater(removals[0]!.commit))
    return mentions.find(({ kind }, at) => wasOwn || (kind === 'span' && stances[at] === 'present'));
  return wasOwn && !stances.includes('absent')
    ? mentions.find(({ span }) => !tellsOfChanges(claims.at(span)))
    : undefined;
}
