import { hasSoundMarkers } from '../../markdown/manual-notes.ts';
import type { Markdown } from '../../markdown/markdown.ts';
import { chooseFormat } from '../../project/catalog/choose-format.ts';
import { Inspection } from '../../project/catalog/inspection.ts';
import { foldersUpward } from '../../project/catalog/search.ts';
import { baseFolder } from '../../project/formats.ts';
import type { Project } from '../../project/project.ts';
import { Subject } from '../../project/subject.ts';
import { type Format, isFallback } from '../../schema/format.ts';
import { finishedNotes, KeptNote, manualNotesOf, noteForBranch, noteWithoutFile } from '../branch-note.ts';
import { nameOfFile } from '../excerpts.ts';
import { isSessionNote } from '../find-handoff.ts';
import { describeLost, versionsOf } from '../history.ts';

/** The note that a draft goes on from. */
export interface Earlier {
  subject: Subject;
  markdown: Markdown;
  /** Its own format, which need not be the draft's. */
  format: Format;
  /** The version that has the manual notes as they stand now. */
  notes: Markdown;
  isFinished: boolean;
}

/** `from` is taken as it is. Otherwise: this branch's version of the nearest file, or else the last finished note. */
export function findEarlier(
  project: Project,
  format: Format,
  from: string | undefined,
  notices: string[],
): Earlier | undefined {
  const existing = from === undefined ? findExisting(project, format) : new Subject(project, from);
  if (!existing) {
    const lost = isSessionNote(format) && describeLost(project);
    if (lost) notices.push(lost);
    return findInHistory(project, format);
  }
  const markdown = readExisting(existing, notices);
  if (!markdown) return undefined;
  const own = chooseFormat(existing, 'named') ?? format;
  const onDisk = { subject: existing, markdown, format: own, notes: markdown, isFinished: false };
  if (from !== undefined) return onDisk;
  const note = noteForBranch(new Inspection(existing, own));
  if (!(note instanceof KeptNote)) return { ...onDisk, isFinished: !note };
  notices.push(`${nameOfFile(existing)} is another branch's, so the draft goes on from this branch's kept version`);
  return earlierOf(note);
}

function findInHistory(project: Project, format: Format): Earlier | undefined {
  if (!isSessionNote(format)) return undefined;
  const folders = foldersUpward(project, project.cwd).map(project.realFolder);
  const near = [noteWithoutFile(project, project.cwd) ?? [], finishedNotes(project, project.cwd)]
    .flat()
    .filter((it) => isSessionNote(it.format))
    .filter((it) => folders.includes(baseFolder(it.subject.path!, it.format) ?? it.subject.folder));
  const note = near.find((it) => it.format === format) ?? near[0];
  return note && earlierOf(note);
}

function earlierOf(note: KeptNote): Earlier {
  const { subject, document, format, version } = note;
  return { subject, markdown: document.markdown, format, notes: manualNotesOf(note), isFinished: version.finished };
}

/** The nearest file of the format, from the current folder up to the repository's top. */
function findExisting(project: Project, format: Format): Subject | undefined {
  for (const folder of foldersUpward(project, project.cwd)) {
    const handoffs = project.catalog.filesIn(folder).flatMap((file) => {
      const subject = new Subject(project, file);
      const own = chooseFormat(subject, 'found') ?? formatIfSaved(subject, format);
      const base = baseFolder(subject.path!, format);
      // Files that are known by their folder, as tasks are, are each about something else.
      return own && (base ?? folder) === folder ? { subject, own, isNamedAlike: base !== undefined } : [];
    });
    // A file that has strayed from the format still has its notes, and perhaps its failed approaches.
    const found =
      handoffs.find(({ own }) => own === format) ??
      handoffs.find(({ subject, isNamedAlike }) => !isFallback(format) && (isNamedAlike || follows(subject, format)));
    if (found) return found.subject;
  }
  return undefined;
}

/** A file that was saved with `--schema` is a handoff, although neither its name nor the config says so. */
function formatIfSaved(subject: Subject, format: Format): Format | undefined {
  if (format.traits.files || !subject.path!.endsWith('.md')) return undefined;
  return versionsOf(subject)?.newest({ file: subject.path }) && chooseFormat(subject, 'named');
}

/** A user's own template names no file, so its copy is known by its sections. */
function follows(subject: Subject, format: Format): boolean {
  if (format.traits.files) return false;
  const found = subject.read(format)?.layout.sections.filter(({ use }) => use === 'first') ?? [];
  return found.length * 2 > format.sections.length;
}

function readExisting(subject: Subject, notices: string[]): Markdown | undefined {
  const name = nameOfFile(subject);
  if (subject.unreadable) {
    notices.push(`nothing was carried over from ${name}. ${subject.unreadable.message}`);
    return undefined;
  }
  // A shell that redirects the draft onto the file has already emptied it.
  const isEmptied = subject.markdown!.source.raw === '' && subject.previous?.source.raw;
  const markdown = isEmptied ? subject.previous : subject.markdown;
  if (isEmptied) notices.push(`${name} is empty, so its last saved or committed version was used, without later edits`);
  if (markdown && !hasSoundMarkers(markdown.notes)) notices.push(`the notes markers in ${name} are broken`);
  if (markdown?.source.secrets.length) notices.push(`${name} holds a secret, which the draft does not`);
  return markdown;
}
