// Finds the handoffs that differ from HEAD with one `git status`, and without walking the trees that git ignores.
import fs from 'node:fs';
import path from 'node:path';
import { attempt, catching, UsageError } from '../../base/errors.ts';
import { oncePerKey } from '../../base/memo.ts';
import { firstNameOf, relativePath } from '../../base/paths.ts';
import { orUnreadable } from '../../markdown/limits.ts';
import { listFolder, readFile, statOf, walk } from '../files.ts';
import { isLinkedWorktree } from '../git/layout.ts';
import type { Repository } from '../git/repository.ts';
import { readOverlooked } from '../git/status.ts';
import type { Project } from '../project.ts';
import { CONFIG_NAME, NOTE_ENDING } from './file-names.ts';
import { isDependencyTree, isForNotes, isInDependencies, isNotCurrent, isPackage } from './folders.ts';

const DEEPEST = 4;
const MOST_FOLDERS = 300;
/** A folder with more entries is a program's output. */
const MOST_ENTRIES = 2000;
/** Opening a folder takes about as long as reading this many entries. */
const FOLDER_COST = 20;

interface Search {
  start?: string;
  /**
   * Looks also at the files that git overlooks, and at the `most` nearest entries of the folders that it ignores.
   * Those may hold anyone's notes, so only the ones count that were written `since` a time.
   */
  thorough?: { since: number; most: number };
}

/**
 * With `--base`, those committed since then count too. Deleted, untracked and git-ignored ones count. Undefined where git cannot tell.
 * A folder whose config is bad is passed over, and `onProblem` hears why.
 */
export function changedHandoffs(
  project: Project,
  onProblem: (message: string) => void,
  { start = project.cwd, thorough }: Search = {},
): string[] | undefined {
  const repository = project.repositoryAt(start);
  const ignored = repository?.ignoredEntries();
  if (!repository || !ignored) return undefined;
  const { root } = repository;
  const { staged, unstaged, untracked } = repository.changes()!;

  const isOwn = oncePerKey((folder) => !isInDependencies(folder, root));
  const isHandoff = (file: string): boolean => {
    const onError = ({ message }: Error) => isOwn(path.dirname(file)) && void onProblem(message);
    return !!catching(UsageError, () => project.catalog.mayBeNote(file), onError) && isOwn(path.dirname(file));
  };

  const files = new Set<string>();
  const folders = Array.from(repository.submodules().values(), (inner) => inner.root);
  const { base } = project.options;
  const committed = base ? repository.committedSince(base) : [];
  for (const entry of [staged, unstaged, untracked, ignored, committed, repository.incoming()?.files ?? []].flat()) {
    const file = root + path.sep + entry.replaceAll('/', path.sep);
    if (entry.endsWith('/')) folders.push(file.slice(0, -1));
    else if (isHandoff(file)) files.add(file);
  }
  const { near, passed } = filesInUnseen(project, repository, folders, isOwn);
  for (const file of near.filter(isHandoff))
    if (project.repositoryOf(file) === repository || !isCommitted(project, file)) files.add(file);
  if (thorough) {
    const overlooked = readOverlooked(repository.git).map((file) => path.join(root, file));
    const config = project.configAt(root);
    const far = filesBelow(project, passed, thorough.most)
      .filter((file) => NOTE_ENDING.test(file) || config.schemaFor(file))
      .filter((file) => (statOf(file)?.ctimeMs ?? 0) > thorough.since && isHandoff(file));
    for (const file of [...overlooked.filter((it) => isHandoff(it) && statOf(it)), ...far])
      if (!isCommitted(project, file)) files.add(file);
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
): { near: string[]; passed: string[] } {
  const globs = project.formats.names.flatMap((name) => project.formats.traitsOf(name).files ?? []);
  const configured = project.configAt(own.root).fileGlobs;
  const named = new Set([...globs, ...configured].flatMap((glob) => glob.toLowerCase().split('/').slice(0, -1)));
  const isNamed = (folder: string): boolean => named.has(path.basename(folder).toLowerCase());
  const isForOwnNotes = (folder: string): boolean => isNamed(folder) || isForNotes(path.basename(folder));

  const queue = tops
    .map((folder) => ({ folder, depth: 0, isOpen: isForOwnNotes(folder) }))
    .sort((a, b) => Number(b.isOpen) - Number(a.isOpen) || a.folder.length - b.folder.length);
  const [files, passed]: [string[], string[]] = [[], []];
  // Folders for notes are searched to the bottom before any other has its turn.
  for (let next, count = 0; count < MOST_FOLDERS && (next = queue.shift());) {
    const { folder, depth, isOpen } = next;
    if ((isNotCurrent(path.basename(folder)) && !isNamed(folder)) || !isOwn(path.dirname(folder))) continue;
    count++;
    const entries = fewEntriesOf(folder);
    if (!entries) passed.push(folder);
    if (!entries || isOthers(project, folder, entries, depth === 0)) continue;
    for (const entry of entries) {
      const file = path.join(folder, entry.name);
      if (!entry.isDirectory()) files.push(file);
      else if (depth < DEEPEST && (isOpen || isForOwnNotes(file))) {
        queue[isOpen ? 'push' : 'unshift']({ folder: file, depth: depth + 1, isOpen: true });
      } else passed.push(file);
    }
  }
  return { near: files, passed: [...passed, ...queue.map(({ folder }) => folder)] };
}

/** Until `most` entries have been read. */
function filesBelow(project: Project, tops: string[], most: number): string[] {
  let hasGivenUp = false;
  return walk(tops, (folder) => {
    if (hasGivenUp || path.basename(folder) === '.git' || project.configAt(project.cwd).ignores(folder)) return [];
    if ((hasGivenUp = most < 0)) {
      const advice = `If it holds none, list it under "ignore" in ${CONFIG_NAME}`;
      project.addGap(
        `${firstNameOf(relativePath(project.cwd, folder))} is too large to search whole for handoffs. ${advice}`,
      );
    }
    const entries = hasGivenUp ? [] : listFolder(folder);
    most -= entries.length + FOLDER_COST;
    return isOthers(project, folder, entries, false) ? [] : entries;
  });
}

/** Whether the folder is a dependency's, another package's or another session's. */
function isOthers(project: Project, folder: string, entries: fs.Dirent[], isTop: boolean): boolean {
  const has = (name: string): boolean => entries.some((entry) => entry.name === name);
  if (isDependencyTree(folder, has) || (!isTop && isPackage(has))) return true;
  return has('.git') && isLinkedWorktree(project.repositoryAt(folder)?.layout);
}

function fewEntriesOf(folder: string): fs.Dirent[] | undefined {
  const entries: fs.Dirent[] = [];
  // A folder that cannot be read holds nothing that the agent wrote.
  attempt(() => {
    const listing = fs.opendirSync(folder, { bufferSize: 256 });
    for (let entry; entries.length <= MOST_ENTRIES && (entry = listing.readSync());) entries.push(entry);
    listing.closeSync();
  });
  return entries.length > MOST_ENTRIES ? undefined : entries;
}

/** Whether the file is as its repository has it, but for the line ends, which git may convert. */
export function isCommitted(project: Project, file: string, revision = 'HEAD'): boolean {
  const committed = project.repositoryOf(file)?.fileAt(revision, file)?.content;
  const onDisk = committed && orUnreadable(() => readFile(file));
  const plain = (bytes: Uint8Array): string => Buffer.from(bytes).toString('latin1').replaceAll('\r\n', '\n');
  return onDisk instanceof Uint8Array && plain(onDisk) === plain(committed!);
}
