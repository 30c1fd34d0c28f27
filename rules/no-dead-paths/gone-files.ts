// The files and folders that a repository once had, and what became of them.
import path from 'node:path';
import { addTo } from '../../src/base/groups.ts';
import { oncePerObject } from '../../src/base/memo.ts';
import type { Past, Removal } from '../../src/project/git/past.ts';
import type { Place } from '../../src/project/tree.ts';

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
  const isOwn = (file: string): boolean => path.join(tree.root, file).startsWith(home + path.sep);
  const found = exact.length > 0 ? exact : named.filter(({ file }) => `/${file}`.endsWith(`/${wanted}`) && isOwn(file));
  // What left git for the ignore list is in no fresh clone, and on every working machine.
  const isKept = ({ file }: Removal): boolean =>
    tree.has(path.join(tree.root, file)) ||
    [file, `${file}/`].some((it) => tree.repository!.isIgnored(path.join(tree.root, it)));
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
      if (name && tree.has(path.join(tree.root, name))) names[at] = name;
      const removal = name && !names[at] && lastRemoval(name);
      return removal ? { removal, at } : [];
    });
  }
  return names;
}

/** Newest first, and each path once. A folder counts as removed with the last file that left it. */
const removalsByName = oncePerObject((past: Past) => {
  const index = new Map<string, Removal[]>();
  const seen = new Set<string>();
  for (const { commit, file: removed } of past.removedFiles()) {
    for (let file = removed; file !== '.' && !seen.has(file); file = path.posix.dirname(file)) {
      seen.add(file);
      const name = path.posix.basename(file);
      addTo(index, name, { commit, file });
    }
  }
  return index;
});
