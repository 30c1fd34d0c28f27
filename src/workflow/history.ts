// Keeps versions of a note in the history, and finds the one that speaks for the branch that is checked out.
import { faultOf, Refusal } from '../base/errors.ts';
import { relativePath } from '../base/paths.ts';
import { withBothSides } from '../markdown/compare-notes.ts';
import type { Markdown } from '../markdown/markdown.ts';
import { statOf } from '../project/files.ts';
import type { Version } from '../project/history.ts';
import { Note } from '../project/note.ts';
import type { Project } from '../project/project.ts';
import type { Versions } from '../project/versions.ts';
import { REDACTED } from '../secrets/redact.ts';

/**
 * Keeps the note as it is now, and returns what went wrong, if anything. One that was `saved` or `written` by an agent
 * is this branch's. One that was `found` on disk may be another's.
 */
export function keepVersion(note: Note, origin: 'saved' | 'written' | 'found'): string | undefined {
  const { versions, markdown, path: file } = note;
  if (!versions || !markdown?.source.text.trim()) return undefined;
  const { branch } = versions;
  const { source } = markdown;
  const { text } = source;
  const refusal = faultOf(Refusal, () => {
    if (origin === 'saved') return versions.keep(file!, source, branch, false);
    const known = versions.newest({ file, text });
    if (!known) return versions.keep(file!, source, origin === 'written' ? branch : branchOf(note));
    // An earlier version has been put back. Another branch's that has only been left in place stays so.
    return !known.finished && versions.newest({ file, branch, text }) && versions.keep(file!, source, branch);
  });
  return refusal && `A version was not kept in the history. ${refusal}.`;
}

/** The branch that a note belongs to: the one that it was kept under, else the one that it names, else this one. */
export function branchOf(note: Note): string | null {
  const { path: file, markdown } = note;
  const versions = note.versions!;
  const { branch, repository } = versions;
  const text = markdown?.source.text;
  if (versions.newest({ file, branch, text })) return branch;
  const kept = versions.newest({ file, text })?.branch;
  const other = kept ?? note.document.textOf('branch');
  if (!other || other === branch) return branch;
  // A committed note whose branch is gone has been merged, and is now this branch's.
  return repository.branches()?.includes(other) || (kept && !repository.fileAt('HEAD', file!)) ? other : branch;
}

/** The note itself or, where it is another branch's, this branch's kept version. Undefined once it is finished. */
export function noteForBranch(note: Note): Note | undefined {
  const { project, path: file, markdown, versions } = note;
  if (!versions || !markdown) return note;
  const { text } = markdown.source;
  const last = versions.newest({ file, branch: versions.branch });
  const own = last?.text === text ? undefined : liveVersion(project, versions, file!);
  // A branch whose task is finished does not take up another branch's.
  if ((own ?? last?.finished) && branchOf(note) !== versions.branch) return own;
  return versions.isFinishedText(file, text) ? undefined : note;
}

/** This branch's note, where git does not track its file, and another branch's `finish` or a worktree's removal took that. */
export function noteWithoutFile(project: Project, folder: string): Note | undefined {
  const versions = project.versionsAt(folder);
  const { file, isLocal } = (versions && missingVersion(versions)) ?? {};
  const isKept = versions && file && (!isLocal || versions.endOf(file)) && !versions.repository.lastCommitOf(file);
  return isKept ? liveVersion(project, versions, file) : undefined;
}

/** The finished notes whose files have not been written since, newest first. */
export function finishedNotes(project: Project, folder: string): Note[] {
  const versions = project.versionsAt(folder);
  const files = new Set(versions && Array.from(versions.find({ finished: true }), (it) => it.file));
  return [...files].flatMap((file) => openVersion(project, versions!.endOf(file)) ?? []);
}

/**
 * The version that holds a file's manual notes now. They go with the file, and not with a branch. Where it is gone or
 * empty, they are those of the version that was finished, or else of the previous one.
 */
export function holderOfNotes(note: Note): Markdown | undefined {
  const onDisk = note.version ? new Note(note.project, note.path) : note;
  if (onDisk.markdown?.source.text.trim() || !note.versions) return onDisk.markdown;
  return openVersion(note.project, note.versions.endOf(note.path!))?.markdown ?? onDisk.previous ?? lastKnownOf(onDisk);
}

/** The note's text or, while git has stopped on a conflict in it, that of both sides. */
export function merged({ markdown, repository, config }: Note): Markdown | undefined {
  return markdown && repository?.incoming() ? withBothSides(markdown, config.allowedSecrets) : markdown;
}

/** The last that is known of a file that has been emptied, as a redirect onto it does. */
export function lastKnownOf(note: Note): Markdown | undefined {
  const { project, path: file, versions, previous } = note;
  const kept = versions && liveVersion(project, versions, file!);
  const committed = previous && versions?.repository.lastCommitOf(file!)?.time;
  return kept && !(committed && committed > kept.version!.time) ? kept.markdown : previous;
}

/** A sentence on this branch's latest note, where that has gone without `finish`, as `git clean` makes it go. */
export function describeLost(project: Project): string | undefined {
  const versions = project.versionsAt(project.cwd);
  const last = versions && missingVersion(versions);
  if (!last?.isLocal || last.finished) return undefined;
  // Another branch may have finished a task of its own in that file.
  if (versions!.isFinished(last.file) && !liveVersion(project, versions!, last.file)) return undefined;
  const name = relativePath(project.realFolder(project.cwd), last.file);
  return `${name} is gone, but its task was not finished. To read it: handoff-lint history --show ${last.id}`;
}

/** This branch's latest version, if no file is there. */
function missingVersion(versions: Versions): Version | undefined {
  const last = versions.newest({ branch: versions.branch });
  return last && !last.file.includes(REDACTED) && !statOf(last.file) ? last : undefined;
}

/** This branch's newest version, unless its task has been finished since, here or on another branch. */
function liveVersion(project: Project, versions: Versions, file: string): Note | undefined {
  const { branch } = versions;
  const version = branch === null ? undefined : versions.newest({ file, branch });
  if (!version || version.finished) return undefined;
  const note = openVersion(project, version);
  const taskOf = (it: Note | undefined): string | undefined => it?.document.textOf('task');
  const endsIt = (it: Version): boolean =>
    it.time > version.time &&
    (it.text === version.text || (!!taskOf(note) && taskOf(openVersion(project, it)) === taskOf(note)));
  return [...versions.find({ file, finished: true })].some(endsIt) ? undefined : note;
}

export function openVersion(project: Project, version: Version | undefined): Note | undefined {
  const note = version && new Note(project, version.file, { content: version.text, version });
  return note?.markdown && note.openAs('named');
}
