import fs from 'node:fs';
import path from 'node:path';
import { UsageError } from '../../base/errors.ts';
import { foldersUpFrom, relativePath } from '../../base/paths.ts';
import { causeOf, statOf } from '../files.ts';
import type { Project } from '../project.ts';
import { isDependencyTree, isNotCurrent } from './folders.ts';

/**
 * The paths under a folder whose name, or the config, may make them handoff files. Git-ignored ones count, since
 * handoffs often are, but not those of dependencies. Links to folders are not followed, so a loop of them does no harm.
 */
export function searchFolder(project: Project, folder: string, onUnreadable?: (message: string) => void): string[] {
  const found: string[] = [];
  const search = (current: string): void => {
    const entries = entriesOf(current);
    if (current !== folder && isDependencyTree(current, (name) => entries.some((it) => it.name === name))) return;
    const config = project.configAt(current);
    for (const entry of entries) {
      const file = path.join(current, entry.name);
      if (entry.isDirectory()) {
        if (entry.name !== '.git' && !config.ignores(file)) search(file);
      } else if (project.catalog.mayBeNote(file)) {
        found.push(file);
      }
    }
  };
  const entriesOf = (current: string): fs.Dirent[] => {
    try {
      // A folder that cannot be read lists as empty, so only an empty one is asked for the reason.
      const entries = project.list(current);
      if (entries.length === 0) fs.readdirSync(current);
      return entries.toSorted((a, b) => (a.name < b.name ? -1 : 1));
    } catch (error) {
      const message = `cannot search ${relativePath(project.cwd, current) || '.'}: ${causeOf(error)}`;
      if (current === folder) throw new UsageError(message);
      onUnreadable?.(message);
      return [];
    }
  };
  search(folder);
  return found;
}

const DEEPEST = 4;
/** Keeps a search quick in a large repository, or in a home folder. */
const MOST_FOLDERS = 500;

/** A folder and those above it, up to the repository's top. With no repository, nothing marks a top. */
export function foldersUpward(project: Project, start: string): string[] {
  const repository = project.repositoryAt(start);
  const folders = foldersUpFrom(start);
  const outside = folders.findIndex((it) => !repository || project.repositoryAt(it) !== repository);
  return folders.slice(0, outside < 0 ? undefined : Math.max(outside, 1));
}

/** The files at and below a folder, shallowest first. `enters` picks among the folder's own subfolders. */
export function filesNear(
  project: Project,
  top: string,
  enters: (name: string) => boolean,
  most = MOST_FOLDERS,
): string[] {
  const files: string[] = [];
  const queue = [{ folder: top, depth: 0 }];
  for (const { folder, depth } of queue) {
    if (depth > 0 && (statOf(path.join(folder, '.git')) ?? project.configAt(path.dirname(folder)).ignores(folder)))
      continue;
    for (const entry of project.list(folder)) {
      const file = folder + path.sep + entry.name;
      if (!entry.isDirectory()) files.push(file);
      else if (depth < DEEPEST && queue.length < most && !isNotCurrent(entry.name)) {
        if (depth > 0 || enters(entry.name)) queue.push({ folder: file, depth: depth + 1 });
      }
    }
  }
  return files;
}
