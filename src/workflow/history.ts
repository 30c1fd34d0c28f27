import path from 'node:path';
import { Refusal } from '../base/errors.ts';
import { relativePath } from '../base/paths.ts';
import { counted } from '../base/text.ts';
import type { Source } from '../markdown/source.ts';
import { inspect } from '../project/catalog/inspection.ts';
import { statOf } from '../project/files.ts';
import type { Project } from '../project/project.ts';
import type { Subject } from '../project/subject.ts';
import { isFinished, type Versions, versionsOf } from '../project/versions.ts';

/** A repository's history, with the branch that is checked out. */
export interface History {
  versions: Versions;
  branch: string | null;
  /** What the versions' paths count from. */
  root: string;
}

export function historyAt(project: Project, folder: string): History | undefined {
  const repository = project.repositoryAt(folder);
  const versions = repository && versionsOf(repository);
  return versions && { versions, branch: repository.head()?.branch ?? null, root: repository.root };
}

export function historyOf({ project, path, folder }: Subject): History | undefined {
  return path === undefined ? undefined : historyAt(project, folder);
}

/** Keeps a version that `save` wrote on this branch. Returns what went wrong, if anything. */
export function keepSaved(subject: Subject): string | undefined {
  return keep(subject, ({ versions, branch }, source) => versions.keep(subject.path!, source, branch, false));
}

/** As `keepSaved`, for a version that a hook let through. Another branch's that has only been left in place stays so. */
export function keepWritten(subject: Subject): string | undefined {
  return keep(subject, (history, source) => keepUnlessKnown(subject, history, source, () => history.branch));
}

/** As `keepSaved`, for a version that was met on disk, and may belong to another branch. */
export function keepFound(subject: Subject): string | undefined {
  return keep(subject, (history, source) => keepUnlessKnown(subject, history, source, () => ownerOf(subject, history)));
}

/** The branch that a note belongs to: the one that it was kept under, else the one that it names, else this one. */
export function ownerOf(subject: Subject, { versions, branch }: History): string | null {
  const { project, path: file, markdown } = subject;
  const text = markdown?.source.text;
  if (versions.newest({ file, branch, text })) return branch;
  const repository = project.repositoryAt(subject.folder)!;
  const exists = (name: string): boolean => repository.branches()?.includes(name) ?? false;
  const kept = versions.newest({ file, text })?.branch;
  const other = kept ?? inspect(subject, 'named')?.document.textOf('branch');
  if (!other || other === branch) return branch;
  // A committed note whose branch is gone has been merged, and is now this branch's.
  return exists(other) || (kept && !repository.fileAt('HEAD', file!)) ? other : branch;
}

/** A sentence on this branch's latest note, where that has gone without `finish`, as `git clean` makes it go. */
export function describeLost(project: Project): string | undefined {
  const history = historyAt(project, project.cwd);
  const last = history?.versions.newest({ branch: history.branch });
  if (!history || !last?.isLocal || last.finished) return undefined;
  const file = path.join(history.root, last.file);
  if (statOf(file) ?? isFinished(project, file)) return undefined;
  const name = relativePath(project.realFolder(project.cwd), file);
  return `${name} is gone, but its task was not finished. To read it: handoff-lint history --show ${last.id}`;
}

/** A sentence on the stored versions that could not be read so far. */
export function damageOf({ versions }: History, project: Project): string | undefined {
  const [first] = versions.store.damaged;
  if (first === undefined) return undefined;
  const files = `${counted(versions.store.damaged.size, 'file')} of the history (${relativePath(project.cwd, first)})`;
  return `Passed over ${files}: damaged, or written by a later release.`;
}

function keepUnlessKnown({ path: file }: Subject, history: History, source: Source, owner: () => string | null): void {
  const { versions, branch } = history;
  const { text } = source;
  const known = versions.newest({ file, text });
  if (!known) versions.keep(file!, source, owner());
  // An earlier version has been put back.
  else if (!known.finished && versions.newest({ file, branch, text })) versions.keep(file!, source, branch);
}

function keep(subject: Subject, write: (history: History, source: Source) => unknown): string | undefined {
  const history = historyOf(subject);
  const source = history && subject.markdown?.source;
  if (!history || !source?.text.trim()) return undefined;
  try {
    write(history, source);
    return damageOf(history, subject.project);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return `A version was not kept in the history. ${error.message}.`;
  }
}
