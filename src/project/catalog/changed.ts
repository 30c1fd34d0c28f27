// Finds the handoffs that differ from HEAD with one `git status`, and without walking the trees that git ignores.
import fs from 'node:fs';
import path from 'node:path';
import { UsageError } from '../../base/errors.ts';
import { oncePerKey } from '../../base/memo.ts';
import { statOf } from '../files.ts';
import type { GitLayout } from '../git/layout.ts';
import type { Repository } from '../git/repository.ts';
import type { Project } from '../project.ts';
import { isDependencyTree, isForNotes, isInDependencies, isNotCurrent, isPackage } from './folders.ts';

const DEEPEST = 4;
const MOST_FOLDERS = 300;
/** A folder with more entries is a program's output. */
const MOST_ENTRIES = 2000;

/**
 * With `--base`, those committed since then count too. Deleted, untracked and git-ignored ones count. Undefined where git cannot tell.
 * A folder whose config is bad is passed over, and `onProblem` hears why.
 */
export function changedHandoffs(
  project: Project,
  onProblem: (message: string) => void,
  start = project.cwd,
): string[] | undefined {
  const repository = project.repositoryAt(start);
  const ignored = repository?.ignoredEntries();
  if (!repository || !ignored) return undefined;
  const { root } = repository;
  const { staged, unstaged, untracked } = repository.changes()!;

  const isOwn = oncePerKey((folder) => !isInDependencies(folder, root));
  const isHandoff = (file: string): boolean => {
    try {
      return project.catalog.mayBeNote(file) && isOwn(path.dirname(file));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      if (isOwn(path.dirname(file))) onProblem(error.message);
      return false;
    }
  };

  const files = new Set<string>();
  const folders = Array.from(repository.submodules().values(), (inner) => inner.root);
  const { base } = project.options;
  for (const entry of [staged, unstaged, untracked, ignored, base ? repository.committedSince(base) : []].flat()) {
    const file = root + path.sep + entry.replaceAll('/', path.sep);
    if (entry.endsWith('/')) folders.push(file.slice(0, -1));
    else if (isHandoff(file)) files.add(file);
  }
  for (const file of filesInUnseen(project, repository, folders, isOwn)) {
    if (isHandoff(file) && !isCommitted(project, repository, file)) files.add(file);
  }
  return [...files].sort();
}

/**
 * The files in folders that git does not look into, as far as a project's own notes would lie: at the top of each, and
 * further down where a folder is named for notes, or in a glob of the config or of a format.
 */
function filesInUnseen(
  project: Project,
  own: Repository,
  tops: string[],
  isOwn: (folder: string) => boolean,
): string[] {
  const globs = project.formats.names.flatMap((name) => project.formats.traitsOf(name).files ?? []);
  const configured = project.configAt(own.root).fileGlobs;
  const named = new Set([...globs, ...configured].flatMap((glob) => glob.toLowerCase().split('/').slice(0, -1)));
  const isNamed = (folder: string): boolean => named.has(path.basename(folder).toLowerCase());
  const isForOwnNotes = (folder: string): boolean => isNamed(folder) || isForNotes(path.basename(folder));

  const queue = tops
    .map((folder) => ({ folder, depth: 0, isOpen: isForOwnNotes(folder) }))
    .sort((a, b) => Number(b.isOpen) - Number(a.isOpen) || a.folder.length - b.folder.length);
  const files: string[] = [];
  // Folders for notes are searched to the bottom before any other has its turn.
  for (let next, count = 0; count < MOST_FOLDERS && (next = queue.shift());) {
    const { folder, depth, isOpen } = next;
    if ((isNotCurrent(path.basename(folder)) && !isNamed(folder)) || !isOwn(path.dirname(folder))) continue;
    count++;
    const entries = fewEntriesOf(folder);
    const has = (name: string): boolean => entries.some((entry) => entry.name === name);
    if (isDependencyTree(folder, has) || (depth > 0 && isPackage(has))) continue;
    if (has('.git') && isLinkedWorktree(project.repositoryAt(folder)?.layout)) continue;
    for (const entry of entries) {
      const file = path.join(folder, entry.name);
      if (!entry.isDirectory()) files.push(file);
      else if (depth < DEEPEST && (isOpen || isForOwnNotes(file))) {
        queue[isOpen ? 'push' : 'unshift']({ folder: file, depth: depth + 1, isOpen: true });
      }
    }
  }
  return files;
}

function fewEntriesOf(folder: string): fs.Dirent[] {
  const entries: fs.Dirent[] = [];
  try {
    const listing = fs.opendirSync(folder, { bufferSize: 256 });
    for (let entry; entries.length <= MOST_ENTRIES && (entry = listing.readSync());) entries.push(entry);
    listing.closeSync();
  } catch {
    // A folder that cannot be read holds nothing that the agent wrote.
  }
  return entries.length > MOST_ENTRIES ? [] : entries;
}

/** Whether the file is as a submodule or another repository inside the project has it. */
function isCommitted(project: Project, own: Repository, file: string): boolean {
  const repository = project.repositoryOf(file);
  const committed = repository === own ? undefined : repository?.fileAt('HEAD', file)?.content;
  return committed !== undefined && statOf(file)?.isFile() === true && fs.readFileSync(file).equals(committed);
}

/** One inside the project is another session's. */
function isLinkedWorktree(layout: GitLayout | undefined): boolean {
  return layout?.gitDirectory !== layout?.commonDirectory;
}
