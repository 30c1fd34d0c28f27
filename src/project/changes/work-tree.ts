// What `git status` leaves open: which untracked files are work, where the submodules are, and what git is in the middle of.
import path from 'node:path';
import tools from '../../../schemas/data/tools.json' with { type: 'json' };
import { statOf } from '../files.ts';
import { type Layout, layoutAt, readText, realPath } from '../git/layout.ts';

/** What git keeps in its directory while an operation waits for the user. */
const OPERATIONS = {
  rebase: ['rebase-merge', 'rebase-apply/rebasing'],
  merge: ['MERGE_HEAD'],
  'cherry-pick or revert': ['CHERRY_PICK_HEAD', 'REVERT_HEAD', 'sequencer/todo'],
  'git am': ['rebase-apply/applying'],
  bisection: ['BISECT_LOG'],
};

/** The names of those that are under way. */
export function operationsIn(gitDirectory: string): string[] {
  const isThere = (name: string): boolean => statOf(path.join(gitDirectory, name)) !== undefined;
  return Object.entries(OPERATIONS).flatMap(([operation, signs]) => (signs.some(isThere) ? operation : []));
}

/** Whether an untracked file, by its path from the root, is something that a person wrote for the project to run. */
export function isSource(file: string): boolean {
  const folders = file.split('/');
  const name = folders.pop()!;
  if (tools.outputFolders.includes(folders[0] ?? '')) return false;
  if (folders.some((it) => tools.dependencyFolders.includes(it))) return false;
  if ([tools.manifests, tools.makefiles, tools.sourceNames].some((names) => names.includes(name))) return true;
  return tools.sourceExtensions.includes(path.extname(name).slice(1).toLowerCase());
}

/** The submodules that are checked out, by their path from the root. */
export function submodulesOf(root: string): Map<string, Layout> {
  const submodules = new Map<string, Layout>();
  for (const [, name = ''] of readText(path.join(root, '.gitmodules'))?.matchAll(/^[ \t]*path *= *"?([^"\r\n]+)/gm) ??
    []) {
    const folder = realPath(path.join(root, name.trim()));
    // The file is anyone's to write, and may point at the root itself or out of it.
    const layout = folder.startsWith(root + path.sep) ? layoutAt(folder) : undefined;
    if (layout) submodules.set(name.trim(), layout);
  }
  return submodules;
}
