// Which folders may hold notes, and the searches through them.
import fs from 'node:fs';
import path from 'node:path';
import tools from '../../../schemas/data/tools.json' with { type: 'json' };
import { catching, UsageError } from '../../base/errors.ts';
import { fold, foldersUpFrom, relativePath } from '../../base/paths.ts';
import { words } from '../../language/languages.ts';
import { causeOf, statOf, walk } from '../files.ts';
import type { Project } from '../project.ts';
import { NOTE_ENDING } from './file-names.ts';

/** Whether a folder of this name holds samples, others' code or old copies, and so no handoff of the present work. */
export function isNotCurrent(name: string): boolean {
  return words('folders.notCurrent').has(bareName(name));
}

/** Whether a folder of this name holds notes on the folder above it, as `docs` or `.claude` does. */
export function isForNotes(name: string): boolean {
  return name.startsWith('.') || words('folders.notes').has(bareName(name));
}

function bareName(name: string): string {
  return fold(name).replace(/^[._]+|__$/g, '');
}

/** Whether a folder holds an entry of this name. */
type Has = (name: string) => boolean;

/** Whether all below the folder was put there by a package manager or a build. */
export function isDependencyTree(folder: string, has: Has): boolean {
  const name = path.basename(folder);
  if (tools.dependencyFolders.includes(name) || tools.installMarks.some(has)) return true;
  return name === 'vendor' && tools.vendorMarks.some(has);
}

/** Whether a tree of dependencies begins at the folder, or between it and the root. */
export function isInDependencies(folder: string, root: string): boolean {
  if (folder.length <= root.length) return false;
  return (
    isInDependencies(path.dirname(folder), root) ||
    isDependencyTree(folder, (name) => fs.existsSync(path.join(folder, name)))
  );
}

/** Whether a folder is the top of a package or a clone. Inside a tree that git ignores, that is someone else's. */
export function isPackage(has: Has): boolean {
  return has('.git') || tools.manifests.some(has);
}

/** Whether a folder of this name holds notes that are kept as a record or a sample. */
export function isRecordFolder(name: string): boolean {
  return words('folders.records').has(bareName(name));
}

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

/** The files at and below a folder that may be notes, shallowest first. `enters` picks among its own subfolders. */
export function filesNear(project: Project, top: string, enters?: (name: string) => boolean, most = MOST_FOLDERS) {
  const isPassed = (folder: string, depth: number): boolean => {
    const name = path.basename(folder);
    if (depth > DEEPEST || isNotCurrent(name) || (depth === 1 && enters?.(name) === false) || --most < 1) return true;
    return statOf(path.join(folder, '.git')) !== undefined || project.configAt(path.dirname(folder)).ignores(folder);
  };
  return walk([top], (folder, depth) => {
    if (depth > 0 && (most < 1 || isPassed(folder, depth))) return [];
    const mayBeAny = project.configAt(folder).fileGlobs.length > 0;
    return project.list(folder).filter((it) => mayBeAny || NOTE_ENDING.test(it.name) || it.isDirectory());
  });
}
