// Which version of a note speaks for the branch that is checked out.
import path from 'node:path';
import { orUnreadable } from '../markdown/limits.ts';
import { Markdown } from '../markdown/markdown.ts';
import { chooseFormat } from '../project/catalog/choose-format.ts';
import { Inspection } from '../project/catalog/inspection.ts';
import { statOf } from '../project/files.ts';
import type { Project } from '../project/project.ts';
import { Subject } from '../project/subject.ts';
import type { Version } from '../project/versions.ts';
import type { Format } from '../schema/format.ts';
import { type History, historyAt, historyOf, ownerOf } from './history.ts';

/** A version from the history, read as if it were in its file. */
export class KeptNote extends Inspection {
  readonly version: Version;

  constructor(subject: Subject, format: Format, version: Version) {
    super(subject, format);
    this.version = version;
  }
}

function openKept(project: Project, history: History, version: Version): KeptNote | undefined {
  const previous = orUnreadable(() => new Markdown(version.text));
  if (!(previous instanceof Markdown)) return undefined;
  // As its own previous version, it is not blamed for what has happened to the file since.
  const subject = new Subject(project, path.join(history.root, version.file), version.text, previous);
  const format = chooseFormat(subject, 'named');
  return format && new KeptNote(subject, format, version);
}

/** The note itself or, where it is another branch's, this branch's kept version. Undefined once it is finished. */
export function noteForBranch(note: Inspection): Inspection | undefined {
  const { project, path: file, markdown } = note.subject;
  const history = historyOf(note.subject);
  if (!history || !markdown) return note;
  const own = liveVersion(project, history, file!, (version) => version.text !== markdown.source.text);
  const hasFinished = history.versions.newest({ file, branch: history.branch })?.finished;
  // A branch whose task is finished does not take up another branch's.
  if ((own ?? hasFinished) && ownerOf(note.subject, history) !== history.branch) return own;
  return history.versions.newest({ file, text: markdown.source.text })?.finished ? undefined : note;
}

/** This branch's note, where git does not track its file and another branch's `finish` has removed that. */
export function noteWithoutFile(project: Project, folder: string): KeptNote | undefined {
  const history = historyAt(project, folder);
  const last = history?.versions.newest({ branch: history.branch });
  if (!history || !last) return undefined;
  const file = path.join(history.root, last.file);
  if (statOf(file) ?? !history.versions.endOf(file)) return undefined;
  return project.repositoryAt(folder)!.lastCommitOf(file) ? undefined : liveVersion(project, history, file);
}

/** The finished notes whose files have not been written since, newest first. */
export function finishedNotes(project: Project, folder: string): KeptNote[] {
  const history = historyAt(project, folder);
  if (!history) return [];
  const files = new Set([...history.versions.find({ finished: true })].map(({ file }) => file));
  return [...files].flatMap((file) => {
    const last = history.versions.endOf(path.join(history.root, file));
    return (last && openKept(project, history, last)) || [];
  });
}

/** The version that holds the manual notes as they stand now: they go with the file, not with a branch. */
export function holderOfNotes(note: Inspection): Markdown {
  const { project, path: file, folder } = note.subject;
  if (!(note instanceof KeptNote)) return note.document.markdown;
  const finished = (): Inspection | undefined => finishedNotes(project, folder).find((it) => it.subject.path === file);
  const latest = statOf(file!) ? new Subject(project, file).markdown : finished()?.subject.markdown;
  return latest?.notes.content ? latest : note.document.markdown;
}

/** This branch's newest version, unless its task has been finished since, here or on another branch. */
function liveVersion(
  project: Project,
  history: History,
  file: string,
  isWanted: (version: Version) => boolean = () => true,
): KeptNote | undefined {
  const { versions, branch } = history;
  const version = branch === null ? undefined : versions.newest({ file, branch });
  const note = version && !version.finished && isWanted(version) ? openKept(project, history, version) : undefined;
  if (!note) return undefined;
  const task = note.document.textOf('task');
  const endsIt = (it: Version): boolean =>
    it.time > note.version.time &&
    (it.text === note.version.text || (!!task && openKept(project, history, it)?.document.textOf('task') === task));
  return [...versions.find({ file, finished: true })].some(endsIt) ? undefined : note;
}
