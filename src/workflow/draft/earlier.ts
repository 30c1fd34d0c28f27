import { hasSoundMarkers } from '../../markdown/manual-notes.ts';
import type { Markdown } from '../../markdown/markdown.ts';
import { foldersUpward } from '../../project/catalog/folders.ts';
import { baseFolder } from '../../project/formats.ts';
import { Note } from '../../project/note.ts';
import type { Project } from '../../project/project.ts';
import { type Format, isFallback } from '../../schema/format.ts';
import { nameOfFile } from '../excerpts.ts';
import { isSessionNote } from '../find-handoff.ts';
import { describeLost, finishedNotes, lastKnownOf, merged, noteForBranch, noteWithoutFile } from '../history.ts';

/** The note that a draft goes on from, in its own format, which need not be the draft's. */
export interface Earlier {
  note: Note;
  markdown: Markdown;
  isFinished: boolean;
}

/** `from` is taken as it is. Otherwise: this branch's version of the nearest file, or else the last finished note. */
export function findEarlier(
  project: Project,
  format: Format,
  from: string | undefined,
  notices: string[],
): Earlier | undefined {
  const file = from === undefined ? findExisting(project, format) : new Note(project, from);
  if (!file) return isSessionNote(format) ? findInHistory(project, format, notices) : undefined;
  const name = nameOfFile(file);
  if (file.unreadable) return void notices.push(`nothing was carried over from ${name}. ${file.unreadable.message}`);
  // A shell that redirects the draft onto the file has already emptied it.
  const isEmptied = file.markdown!.source.raw === '';
  const kept = isEmptied ? lastKnownOf(file) : undefined;
  const markdown = kept ?? merged(file)!;
  if (!kept && markdown !== file.markdown)
    notices.push(`${name} is in conflict, so the draft has both sides. Keep what is true now`);
  if (kept) notices.push(`${name} is empty, so its last version was used, without later edits`);
  else if (isEmptied)
    notices.push(`${name} is empty, as a redirect onto it leaves it, and no previous version is known`);
  if (!hasSoundMarkers(markdown.notes)) notices.push(`the notes markers in ${name} are broken`);
  if (markdown.source.secrets.length > 0) notices.push(`${name} holds a secret, which the draft does not`);
  const note = file.openAs('named') ?? file.in(format);
  const own = from === undefined ? noteForBranch(note) : note;
  if (!own?.version || markdown !== (kept ?? file.markdown)) return { note, markdown, isFinished: !own };
  notices.push(`${name} is another branch's, so the draft goes on from this branch's version in the history`);
  return { note: own, markdown: own.markdown!, isFinished: false };
}

function findInHistory(project: Project, format: Format, notices: string[]): Earlier | undefined {
  const lost = describeLost(project);
  if (lost) notices.push(lost);
  const folders = foldersUpward(project, project.cwd).map(project.realFolder);
  const near = [noteWithoutFile(project, project.cwd) ?? [], finishedNotes(project, project.cwd)]
    .flat()
    .filter((it) => isSessionNote(it.format) && folders.includes(baseFolder(it.path!, it.format) ?? it.folder));
  const note = near.find((it) => it.format === format) ?? near[0];
  return note && { note, markdown: note.markdown!, isFinished: note.version!.finished };
}

/** The nearest file of the format, from the current folder up to the repository's top. */
function findExisting(project: Project, format: Format): Note | undefined {
  for (const folder of foldersUpward(project, project.cwd)) {
    const notes = project.catalog
      .filesIn(folder)
      // Files that are known by their folder, as tasks are, are each about something else.
      .filter((file) => (baseFolder(file, format) ?? folder) === folder)
      .flatMap((file) => project.catalog.open(file) ?? openIfSaved(new Note(project, file), format) ?? []);
    // A file that has strayed from the format still has its notes, and perhaps its failed approaches.
    const hasStrayed = (it: Note): boolean => baseFolder(it.path!, format) !== undefined || follows(it, format);
    const found = notes.find((it) => it.format === format) ?? (isFallback(format) ? undefined : notes.find(hasStrayed));
    if (found) return found;
  }
  return undefined;
}

/** A file that was saved with `--schema` is a handoff, although neither its name nor the config says so. */
function openIfSaved(note: Note, format: Format): Note | undefined {
  if (format.traits.files || !note.path!.endsWith('.md')) return undefined;
  return note.versions?.newest({ file: note.path }) && note.openAs('named');
}

/** A user's own template names no file, so its copy is known by its sections. */
function follows(note: Note, format: Format): boolean {
  const found = format.traits.files
    ? []
    : note.in(format).document.layout.sections.filter(({ use }) => use === 'first');
  return found.length * 2 > format.sections.length;
}
