import { refusalOf } from '../base/errors.ts';
import { relativePath } from '../base/paths.ts';
import { counted } from '../base/text.ts';
import type { Source } from '../markdown/source.ts';
import { inspect } from '../project/catalog/inspection.ts';
import { statOf } from '../project/files.ts';
import type { Project } from '../project/project.ts';
import type { Subject } from '../project/subject.ts';
import type { Versions } from '../project/versions.ts';

export function versionsOf({ project, path, folder }: Subject): Versions | undefined {
  return path === undefined ? undefined : project.versionsAt(folder);
}

/** Keeps a version that `save` wrote on this branch. Returns what went wrong, if anything. */
export function keepSaved(subject: Subject): string | undefined {
  return keep(subject, (versions, source) => versions.keep(subject.path!, source, versions.branch, false));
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
export function ownerOf(subject: Subject, versions: Versions): string | null {
  const { branch, repository } = versions;
  const { path: file, markdown } = subject;
  const text = markdown?.source.text;
  if (versions.newest({ file, branch, text })) return branch;
  const exists = (name: string): boolean => repository.branches()?.includes(name) ?? false;
  const kept = versions.newest({ file, text })?.branch;
  const other = kept ?? inspect(subject, 'named')?.document.textOf('branch');
  if (!other || other === branch) return branch;
  // A committed note whose branch is gone has been merged, and is now this branch's.
  return exists(other) || (kept && !repository.fileAt('HEAD', file!)) ? other : branch;
}

/** A sentence on this branch's latest note, where that has gone without `finish`, as `git clean` makes it go. */
export function describeLost(project: Project): string | undefined {
  const history = project.versionsAt(project.cwd);
  const last = history?.newest({ branch: history.branch });
  if (!history || !last?.isLocal || last.finished) return undefined;
  const file = history.pathOf(last);
  if (statOf(file) ?? history.isFinished(file)) return undefined;
  const name = relativePath(project.realFolder(project.cwd), file);
  return `${name} is gone, but its task was not finished. To read it: handoff-lint history --show ${last.id}`;
}

/** A sentence on the stored versions that could not be read so far. */
export function damageOf(versions: Versions, project: Project): string | undefined {
  const [first] = versions.store.damaged;
  if (first === undefined) return undefined;
  const files = `${counted(versions.store.damaged.size, 'file')} of the history (${relativePath(project.cwd, first)})`;
  return `Passed over ${files}: damaged, or written by a later release.`;
}

function keepUnlessKnown(
  { path: file }: Subject,
  versions: Versions,
  source: Source,
  owner: () => string | null,
): void {
  const { branch } = versions;
  const { text } = source;
  const known = versions.newest({ file, text });
  if (!known) versions.keep(file!, source, owner());
  // An earlier version has been put back.
  else if (!known.finished && versions.newest({ file, branch, text })) versions.keep(file!, source, branch);
}

function keep(subject: Subject, write: (history: Versions, source: Source) => unknown): string | undefined {
  const history = versionsOf(subject);
  const source = history && subject.markdown?.source;
  if (!history || !source?.text.trim()) return undefined;
  const refusal = refusalOf(() => write(history, source));
  return refusal ? `A version was not kept in the history. ${refusal}.` : damageOf(history, subject.project);
}
