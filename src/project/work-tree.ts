// What `git status` leaves open: which untracked files are work, and where the submodules are.
import path from 'node:path';
import tools from '../../schemas/data/tools.json' with { type: 'json' };
import { type Layout, layoutAt, readText, realPath } from './git/layout.ts';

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
