import { Refusal } from '../base/errors.ts';
import { counted } from '../base/text.ts';
import { inspect } from '../engine/inspection.ts';
import { relativePath } from '../project/files.ts';
import type { Project } from '../project/project.ts';
import type { Subject } from '../project/subject.ts';
import { type Versions, versionsOf } from '../project/versions.ts';

/** A repository's history, with the branch that is checked out. */
export interface History {
  versions: Versions;
  branch: string | null;
}

export function historyAt(project: Project, folder: string): History | undefined {
  const repository = project.repositoryAt(folder);
  const versions = repository && versionsOf(repository);
  return versions && { versions, branch: repository.head()?.branch ?? null };
}

export function historyOf({ project, path, folder }: Subject): History | undefined {
  return path === undefined ? undefined : historyAt(project, folder);
}

/** Keeps a version that has just been written on this branch. Returns what went wrong, if anything. */
export function keepWritten(subject: Subject): string | undefined {
  return keep(subject, ({ branch }) => branch);
}

/** Keeps a version that was met on disk, under the branch that it belongs to. Returns what went wrong, if anything. */
export function keepFound(subject: Subject): string | undefined {
  return keep(subject, (history) => ownerOf(subject, history));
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

/** A sentence on the stored versions that could not be read so far. */
export function damageOf({ versions }: History, project: Project): string | undefined {
  const [first] = versions.unreadable;
  if (first === undefined) return undefined;
  const files = `${counted(versions.unreadable.size, 'file')} of the history (${relativePath(project.cwd, first)})`;
  return `Passed over ${files}: damaged, or written by a later release.`;
}

function keep(subject: Subject, branchIn: (history: History) => string | null): string | undefined {
  const history = historyOf(subject);
  const source = history && subject.markdown?.source;
  if (!history || !source?.text.trim()) return undefined;
  try {
    history.versions.keep(subject.path!, source, branchIn(history));
    return damageOf(history, subject.project);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return `A version was not kept in the history. ${error.message}.`;
  }
}
