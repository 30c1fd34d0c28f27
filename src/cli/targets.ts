import fs from 'node:fs';
import path from 'node:path';
import type picomatch from 'picomatch';
import { loadDependency } from '../base/dependency.ts';
import { UsageError } from '../base/errors.ts';
import { relativePath, withForwardSlashes } from '../base/paths.ts';
import { changedHandoffs, isCommitted } from '../project/catalog/changed.ts';
import { searchFolder } from '../project/catalog/folders.ts';
import { statOf } from '../project/files.ts';
import type { Repository } from '../project/git/repository.ts';
import type { Note } from '../project/note.ts';
import type { Project } from '../project/project.ts';
import { readStandardInput } from './arguments.ts';

export interface Target {
  /** Absolute; undefined for standard input with no name. */
  path: string | undefined;
  content?: Uint8Array;
  reach: 'named' | 'found';
}

/** The files that the command line stands for, each once, and what is wrong with the paths that stand for none. */
export async function findTargets(
  project: Project,
  paths: string[],
  { stdinName, changed }: { stdinName?: string; changed?: boolean },
): Promise<{ targets: Target[]; problems: string[] }> {
  const targets = new Map<string | undefined, Target>();
  const problems: string[] = [];
  const add = (target: Target): void => {
    if (target.reach === 'named' || !targets.has(target.path)) targets.set(target.path, target);
  };

  for (const given of new Set(paths)) {
    const file = project.resolve(given);
    if (given === '-') {
      add({ path: stdinName && project.resolve(stdinName), content: await readStandardInput(), reach: 'named' });
    } else if (project.options.staged) {
      const staged = stagedUnder(project, file);
      staged.forEach(add);
      if (staged.length === 0 && !statOf(file)) problems.push(`there is no file or folder ${given}`);
    } else if (isFolder(project, file)) {
      const search = changed ? changedUnder : searchFolder;
      for (const found of search(project, file, (it) => problems.includes(it) || problems.push(it)))
        add({ path: found, reach: 'found' });
    } else if (statOf(file)) {
      if (!changed || hasChanged(project, file)) add({ path: file, reach: 'named' });
    } else {
      const matching = given.includes('*') ? notesMatching(project, given) : [];
      for (const found of matching) if (!changed || hasChanged(project, found)) add({ path: found, reach: 'found' });
      if (matching.length === 0) problems.push(`there is no file or folder ${given}`);
    }
  }
  return { targets: [...targets.values()], problems };
}

/** The one note that a command is about. `-` is standard input. */
export async function openOne(project: Project, given: string, stdinName?: string): Promise<Note> {
  return given === '-' ? project.catalog.named(stdinName, await readStandardInput()) : project.catalog.named(given);
}

/** A link to a folder is followed when it is named on purpose, unless it poses as a handoff file. */
function isFolder(project: Project, file: string): boolean {
  const stats = statOf(file);
  if (!stats?.isSymbolicLink()) return stats?.isDirectory() ?? false;
  return !project.catalog.mayBeNote(file) && fs.existsSync(file + path.sep);
}

function stagedUnder(project: Project, given: string): Target[] {
  const repository = isFolder(project, given) ? project.repositoryAt(given) : project.repositoryOf(given);
  const staged = repository?.stagedFiles();
  if (!repository || !staged)
    throw new UsageError(repository?.git.gaps[0]?.message ?? '--staged needs git and a repository');
  // A merge that keeps this side of a file stages nothing for it, but may drop what the other side added.
  const merged = (repository.incoming()?.files ?? []).map((file) => path.join(repository.root, file));
  const kept = merged.filter((file) => project.catalog.mayBeNote(file) && repository.stagedContent(file));
  const scope = repository.relative(given);
  return [...staged.map((it) => it.path), ...kept].flatMap((file): Target[] => {
    const relative = repository.relative(file);
    if (relative === scope) return [{ path: given, reach: 'named' }];
    if ((scope && !relative.startsWith(`${scope}/`)) || relative.split('/').includes('node_modules')) return [];
    return [{ path: path.join(given, relative.slice(scope.length)), reach: 'found' }];
  });
}

/** The handoff files in a folder that differ from the base, or else from HEAD. One that git does not track does. */
function changedUnder(project: Project, folder: string, onProblem: (message: string) => void): string[] {
  const repository = repositoryFor(project, folder);
  const changed = changedHandoffs(project, onProblem, { start: folder, thorough: { since: 0, most: Infinity } });
  if (!changed)
    throw new UsageError(repository.git.gaps[0]?.message ?? '--changed: git cannot tell what has changed here');
  const scope = repository.relative(folder);
  const files = changed
    .map((file) => repository.relative(file))
    .filter((file) => !scope || file.startsWith(`${scope}/`))
    .map((file) => path.join(folder, file.slice(scope.length)))
    .filter(statOf);
  project.expect(files);
  return files.filter((file) => hasChanged(project, file));
}

function hasChanged(project: Project, file: string): boolean {
  const repository = repositoryFor(project, path.dirname(file));
  const isMerged = repository.incoming()?.files.includes(repository.relative(file)) ?? false;
  return isMerged || !isCommitted(project, file, project.options.base);
}

function repositoryFor(project: Project, folder: string): Repository {
  const repository = project.repositoryAt(folder);
  if (!repository) throw new UsageError('--changed needs git and a repository');
  return project.requireBase(repository);
}

/** For a shell that expands no glob, as cmd does not. */
function notesMatching(project: Project, glob: string): string[] {
  const matches = loadDependency<typeof picomatch>('picomatch')(withForwardSlashes(glob).replace(/^\.\//, ''), {
    dot: true,
  });
  return searchFolder(project, project.cwd).filter((file) => matches(relativePath(project.cwd, file)));
}
