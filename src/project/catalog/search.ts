import fs from 'node:fs';
import path from 'node:path';
import { catching, UsageError } from '../../base/errors.ts';
import { foldersUpFrom, relativePath } from '../../base/paths.ts';
import { causeOf, statOf, walk } from '../files.ts';
import type { Project } from '../project.ts';
import { isDependencyTree, isNotCurrent } from './folders.ts';

/**
 * The paths under a folder whose name, or the config, may make them handoff files. Git-ignored ones count, since
 * handoffs often are, but not those of dependencies. Links to folders are not followed, so a loop of them does no harm.
 */
export function searchFolder(project: Project, folder: string, onUnreadable?: (message: string) => void): string[] {
  const files = walk([folder], (current, depth) => {
    if (depth > 0 && project.configAt(path.dirname(current)).ignores(current)) return [];
    const entries = project.list(current);
    // A folder that cannot be read lists as empty, so only an empty one is asked for the reason.
    const cause = entries.length === 0 && catching(Error, () => void fs.readdirSync(current), causeOf);
    const message = cause && `cannot search ${relativePath(project.cwd, current) || '.'}: ${cause}`;
    if (message && depth === 0) throw new UsageError(message);
    if (message) onUnreadable?.(message);
    return depth > 0 && isDependencyTree(current, (name) => entries.some((it) => it.name === name)) ? [] : entries;
  });
  const keyOf = (file: string): string => file.replaceAll(path.sep, '\0');
  return files.filter((file) => project.catalog.mayBeNote(file)).sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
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
export function filesNear(project: Project, top: string, enters?: (name: string) => boolean, most = MOST_FOLDERS) {
  return walk([top], (folder, depth) => {
    if (depth === 0) return project.list(folder);
    const name = path.basename(folder);
    if (depth > DEEPEST || isNotCurrent(name) || (depth === 1 && enters?.(name) === false) || --most < 1) return [];
    const isOthers = statOf(path.join(folder, '.git')) ?? project.configAt(path.dirname(folder)).ignores(folder);
    return isOthers ? [] : project.list(folder);
  });
}
