// Which version of a note speaks for the branch that is checked out.
import path from 'node:path';
import { orUnreadable } from '../markdown/limits.ts';
import { Markdown } from '../markdown/markdown.ts';
import { chooseFormat } from '../project/catalog/choose-format.ts';
import { Inspection } from '../project/catalog/inspection.ts';
import { statOf } from '../project/files.ts';
import type { Version } from '../project/history.ts';
import type { Project } from '../project/project.ts';
import { Subject } from '../project/subject.ts';
import type { Versions } from '../project/versions.ts';
import type { Format } from '../schema/format.ts';
import { ownerOf, versionsOf } from './history.ts';

/** A version from the history, read as if it were in its file. */
export class KeptNote extends Inspection {
  readonly version: Version;

  constructor(subject: Subject, format: Format, version: Version) {
    super(subject, format);
    this.version = version;
  }
}

function openKept(project: Project, history: Versions, version: Version): KeptNote | undefined {
  const previous = orUnreadable(() => new Markdown(version.text));
  if (!(previous instanceof Markdown)) return undefined;
  // As its own previous version, it is not blamed for what has happened to the file since.
  const subject = new Subject(project, history.pathOf(version), version.text, previous);
  const format = chooseFormat(subject, 'named');
  return format && new KeptNote(subject, format, version);
}

/** The note itself or, where it is another branch's, this branch's kept version. Undefined once it is finished. */
export function noteForBranch(note: Inspection): Inspection | undefined {
  const { project, path: file, markdown } = note.subject;
  const history = versionsOf(note.subject);
  if (!history || !markdown) return note;
  const own = liveVersion(project, history, file!, (version) => version.text !== markdown.source.text);
  const hasFinished = history.newest({ file, branch: history.branch })?.finished;
  // A branch whose task is finished does not take up another branch's.
  if ((own ?? hasFinished) && ownerOf(note.subject, history) !== history.branch) return own;
  return history.newest({ file, text: markdown.source.text })?.finished ? undefined : note;
}

/** This branch's note, where git does not track its file and another branch's `finish` has removed that. */
export function noteWithoutFile(project: Project, folder: string): KeptNote | undefined {
  const history = project.versionsAt(folder);
  const last = history?.newest({ branch: history.branch });
  if (!history || !last) return undefined;
  const file = history.pathOf(last);
  if (statOf(file) ?? !history.endOf(file)) return undefined;
  return project.repositoryAt(folder)!.lastCommitOf(file) ? undefined : liveVersion(project, history, file);
}

/** The finished notes whose files have not been written since, newest first. */
export function finishedNotes(project: Project, folder: string): KeptNote[] {
  const history = project.versionsAt(folder);
  if (!history) return [];
  const files = new Set([...history.find({ finished: true })].map(({ file }) => file));
  return [...files].flatMap((file) => {
    const last = history.endOf(path.join(history.repository.root, file));
    return (last && openKept(project, history, last)) || [];
  });
}

/**
 * The version that holds a file's manual notes now. They go with the file, and not with a branch. Where it is gone or
 * empty, they are those of the version that was finished, or else of the previous one.
 */
export function holderOfNotes({ project, path: file, markdown }: Subject): Markdown | undefined {
  if (file === undefined) return markdown;
  const onDisk = new Subject(project, file);
  if (onDisk.markdown?.source.text.trim()) return onDisk.markdown;
  const finished = versionsOf(onDisk)?.endOf(file);
  return finished ? new Subject(project, file, finished.text).markdown : onDisk.previous;
}

/** Those that go with the note, which may be a version from the history. */
export function manualNotesOf(note: Inspection): Markdown {
  const holder = note instanceof KeptNote ? holderOfNotes(note.subject) : undefined;
  return holder?.notes.content ? holder : note.document.markdown;
}

/** This branch's newest version, unless its task has been finished since, here or on another branch. */
function liveVersion(
  project: Project,
  history: Versions,
  file: string,
  isWanted: (version: Version) => boolean = () => true,
): KeptNote | undefined {
  const { branch } = history;
  const version = branch === null ? undefined : history.newest({ file, branch });
  const note = version && !version.finished && isWanted(version) ? openKept(project, history, version) : undefined;
  if (!note) return undefined;
  const task = note.document.textOf('task');
  const endsIt = (it: Version): boolean =>
    it.time > note.version.time &&
    (it.text === note.version.text || (!!task && openKept(project, history, it)?.document.textOf('task') === task));
  return [...history.find({ file, finished: true })].some(endsIt) ? undefined : note;
}
