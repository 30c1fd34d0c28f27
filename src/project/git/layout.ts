// What the file system alone says about a repository, which saves a process for each.
import fs from 'node:fs';
import path from 'node:path';
import { readText, realPath } from '../files.ts';

export interface GitLayout {
  /** The top of the working tree, with links resolved. */
  root: string;
  /** This worktree's own git directory. */
  gitDirectory: string;
  /** The git directory that all worktrees share. */
  commonDirectory: string;
}

/** The repository whose working tree starts exactly at this folder. */
export function layoutAt(root: string): GitLayout | undefined {
  const dotGit = path.join(root, '.git');
  if (!fs.existsSync(dotGit)) return undefined;
  const pointer = readText(dotGit)?.match(/^gitdir: (.+)/)?.[1];
  const gitDirectory = realPath(path.resolve(root, pointer ?? dotGit));
  // Git looks past a `.git` folder that holds no repository, but stops at a pointer that leads nowhere.
  if (pointer === undefined && !isGitDirectory(gitDirectory)) return undefined;
  const common = readText(path.join(gitDirectory, 'commondir'))?.trim() ?? '.';
  return { root, gitDirectory, commonDirectory: path.resolve(gitDirectory, common) };
}

/** The index that a running `git commit` names to its hooks, provided that it is this repository's. */
export function inheritedIndex({ root, gitDirectory }: GitLayout): string | undefined {
  const { GIT_INDEX_FILE, GIT_DIR } = process.env;
  if (!GIT_INDEX_FILE) return undefined;
  const current = nearestLayout(realPath('.'));
  // A hook starts at the top of its working tree, but may have moved down since.
  const index = path.resolve(current?.root ?? root, GIT_INDEX_FILE);
  const folder = path.dirname(index);
  const owner = isGitDirectory(folder) ? folder : (GIT_DIR ?? current?.gitDirectory);
  return owner !== undefined && realPath(owner) === gitDirectory ? index : undefined;
}

export function nearestLayout(folder: string): GitLayout | undefined {
  const parent = path.dirname(folder);
  return layoutAt(folder) ?? (parent === folder ? undefined : nearestLayout(parent));
}

function isGitDirectory(folder: string): boolean {
  return fs.existsSync(path.join(folder, 'HEAD'));
}

/** The submodules that are checked out, by their path from the root. */
export function submodulesOf(root: string): Map<string, GitLayout> {
  const submodules = new Map<string, GitLayout>();
  for (const [, name = ''] of readText(path.join(root, '.gitmodules'))?.matchAll(/^[ \t]*path *= *"?([^"\r\n]+)/gm) ??
    []) {
    const folder = realPath(path.join(root, name.trim()));
    // The file is anyone's to write, and may point at the root itself or out of it.
    const layout = folder.startsWith(root + path.sep) ? layoutAt(folder) : undefined;
    if (layout) submodules.set(name.trim(), layout);
  }
  return submodules;
}

export function isLinkedWorktree(layout: GitLayout | undefined): boolean {
  return layout?.gitDirectory !== layout?.commonDirectory;
}
