// The files and folders that a repository once had, and what became of them.
import path from 'node:path';
import { groupBy } from '../base/groups.ts';
import { oncePerObject } from '../base/memo.ts';
import { folderOf, lastNameOf } from '../base/paths.ts';
import type { Span } from '../base/text.ts';
import { spellPath } from '../claims/file-references.ts';
import type { PathClaim } from '../claims/paths.ts';
import type { Past, Removal } from '../project/git/search.ts';
import type { Note } from '../project/note.ts';
import type { Place } from '../project/tree.ts';

export interface GoneFile extends Removal {
  /** Whether no other path that is gone fits what was written. */
  isCertain: boolean;
}

const MOST_RENAMES = 4;

/** The last removal of a path that is not there, written from one of the bases or as the end of a longer one. */
export function goneFile(written: string, { tree, bases, home }: Place): GoneFile | undefined {
  const past = tree.repository?.past();
  if (!past) return undefined;
  const wanted = written.replace(/\/$/, '');
  const named = removalsByName(past).get(path.posix.basename(wanted)) ?? [];
  if (named.length === 0) return undefined;
  const whole = bases.map((base) => tree.relative(path.join(base, wanted)));
  const exact = named.filter(({ file }) => whole.includes(file));
  const isOwn = (file: string): boolean => tree.absolute(file).startsWith(home + path.sep);
  const found = exact.length > 0 ? exact : named.filter(({ file }) => `/${file}`.endsWith(`/${wanted}`) && isOwn(file));
  // What left git for the ignore list is in no fresh clone, and on every working machine.
  const isKept = ({ file }: Removal): boolean =>
    tree.holds(file) || [file, `${file}/`].some((it) => tree.repository!.isIgnored(tree.absolute(it)));
  const [last] = found;
  return last && !found.some(isKept)
    ? { ...last, isCertain: found.every(({ file }) => file === last.file) }
    : undefined;
}

/** For each file, where renames have taken it, if it is there now. */
export function presentNames(gone: GoneFile[], { tree }: Place): (string | undefined)[] {
  const past = tree.repository?.past();
  if (!past) return [];
  const index = removalsByName(past);
  const lastRemoval = (file: string): Removal | undefined =>
    index.get(path.posix.basename(file))?.find((it) => it.file === file);
  const names: (string | undefined)[] = [];
  let open: { removal: Removal; at: number }[] = gone.flatMap((removal, at) =>
    removal.isCertain ? { removal, at } : [],
  );
  for (let round = 0; round < MOST_RENAMES && open.length > 0; round++) {
    const renamed = past.newNames(open.map(({ removal }) => removal));
    open = open.flatMap(({ at }, position) => {
      const name = renamed[position];
      if (name && tree.holds(name)) names[at] = name;
      const removal = name && !names[at] && lastRemoval(name);
      return removal ? { removal, at } : [];
    });
  }
  return names;
}

/** Newest first, and each path once. A folder counts as removed with the last file that left it. */
const removalsByName = oncePerObject((past: Past) => {
  const last = new Map<string, Removal>();
  for (const { commit, file: removed } of past.removedFiles())
    for (let file = removed; file && !last.has(file); file = folderOf(file)) last.set(file, { commit, file });
  return groupBy([...last.values()], ({ file }) => lastNameOf(file));
});

/** The edit that makes a citation lead to a file, given from the root. None for a name that could be taken for markup. */
export function pathFix(
  citation: PathClaim,
  file: string,
  { document: { markdown }, place: { tree, bases } }: Note,
): (Span & { text: string }) | undefined {
  const { span, kind } = citation;
  const written = markdown.slice(span);
  if (kind === 'link') {
    const text = spellPath({ ...citation, isLink: true }, bases[0]!, tree.absolute(file));
    return /[:：]/.test(written) ? undefined : { ...span, text };
  }
  const [at, isInCode] = [written.indexOf(citation.path), written.startsWith('`')];
  const isSafe = isInCode ? !/[`|\s\p{Cc}]/u.test(file) : /^[\w./-]+$/.test(file) && !/\b_|_\b/.test(file);
  // A listing or a command takes its names from a folder of its own.
  const isListed = !isInCode && markdown.isVerbatim(span.start);
  if (at < 0 || !isSafe || kind === 'named' || written[at - 1] === '/' || isListed) return undefined;
  return { start: span.start + at, end: span.start + at + citation.path.length, text: file };
}
