import path from 'node:path';
import { groupBy } from '../base/groups.ts';
import { oncePerObject } from '../base/memo.ts';
import { fold } from '../base/paths.ts';
import { recordedDate } from '../claims/git.ts';
import { openItems } from '../claims/steps.ts';
import { dateInName, holdsMemory, isAbandoned, isFinishedNote, isMemory, isPastNote } from '../evidence/note-state.ts';
import type { Role } from '../generated/annotations.ts';
import { filesNear, foldersUpward, isForNotes } from '../project/catalog/folders.ts';
import { readText, statOf } from '../project/files.ts';
import { Note } from '../project/note.ts';
import type { Project } from '../project/project.ts';
import { DAY_MS } from '../schema/dates.ts';
import { type Format, isFallback } from '../schema/format.ts';
import { finishedNotes, noteForBranch, noteWithoutFile } from './history.ts';
import { recall } from './resume/brief-memory.ts';

/** A folder of dated handoffs can hold hundreds. Only the likeliest are parsed. */
const MOST_PARSED = 12;
/** Most files in a folder of plans may be something else, and neither their names nor a checkout tell their age. */
const MOST_PLANS = 60;
/** Keeps a session's start quick in a large repository. */
const FEW_FOLDERS = 100;
/** Notes that changed this close together were written in one sitting, or copied in, and the time says little. */
const SITTING_MS = 600_000;

/** Why a note is not the first to resume from, the lightest reason first. */
const [OPEN, NOTHING_OPEN, OTHER_BRANCH, NO_TASK, ABANDONED, FINISHED] = [0, 1, 2, 3, 4, 5];

/** The notes at and below the nearest folder that has any. The one with open work that changed last comes first. */
export function findHandoffs(project: Project, start = project.cwd): Note[] {
  for (const folder of foldersUpward(project, start)) {
    // The notes of its other packages are not for a session that was started in one.
    const below = folder === start ? filesNear(project, folder, undefined, FEW_FOLDERS) : [];
    const found = ranked(project, folder, [...new Set([...filesNear(project, folder, isForNotes), ...below])]);
    if (found.length > 0) return found;
  }
  const kept = noteWithoutFile(project, start);
  return kept ? [kept] : ranked(project, start, filesNear(project, start));
}

/** The skills' memories at and above the current folder. */
export function memoriesNear(project: Project): Note[] {
  const files = foldersUpward(project, project.cwd).flatMap((folder) =>
    filesNear(project, folder, (name) => isForNotes(name) || name === 'skills'),
  );
  const named = [...new Set(files)].filter((file) =>
    project.catalog.candidates(file).some((it) => it.withRole('core-rule')),
  );
  return named.slice(0, MOST_PARSED).flatMap((file) => project.catalog.open(file) ?? []);
}

/** Whether it has open work on this branch, as far as can be told. */
export function isLive(note: Note): boolean {
  return reasonAgainst(note) === OPEN;
}

/** What `draft` and `save` take when told no other: the project's note, else one that its settings name, else CONTINUE.md. */
export function usualNote(project: Project): Note {
  const found = findHandoffs(project).find(({ format }) => isSessionNote(format));
  // A redirect onto a new CONTINUE.md has already made the file, with nothing in it to show its format.
  const named = found?.markdown?.text === '' && project.catalog.candidates(found.path!).find((it) => it.traits.atRoot);
  if (found) return named ? found.in(named) : found;
  const root = project.repositoryAt(project.cwd)?.root ?? project.cwd;
  const { folder, fileGlobs } = project.configAt(project.cwd);
  const preferred = project.formats.preferred.flatMap((name) => project.formats.traitsOf(name).files ?? []);
  const file =
    [...fileGlobs.map((it) => path.join(folder, it)), ...preferred.map((it) => path.join(root, it))]
      .map((it) => it.replace(`**${path.sep}`, ''))
      .find(
        (it) =>
          !/[*?{[]/.test(path.relative(root, it)) && project.catalog.candidates(it).slice(0, 1).some(isSessionNote),
      ) ?? path.join(root, 'CONTINUE.md');
  return new Note(project, file, { format: project.catalog.candidates(file)[0] });
}

/** As `findHandoffs`, for a file or folder that the user named. A file is taken even if it is finished. */
export function findNamed(project: Project, given: string): Note[] {
  if (statOf(project.resolve(given))?.isDirectory()) return findHandoffs(project, project.resolve(given));
  const note = project.catalog.named(given);
  return [noteForBranch(note) ?? note];
}

/** Whether the format is a task's handoff, and not a skill's memory or a list of steps. */
export function isSessionNote(format: Format): boolean {
  return isResumable(format) && !format.traits.kind && !isMemory(format) && !isListOfSteps(format);
}

/** The same, or a plan. */
export function isAboutTask(format: Format): boolean {
  return isSessionNote(format) || format.traits.kind === 'plan';
}

/** In a folder of dated notes, those before a finished one are its past, unless they name another branch. */
function ledUpTo(note: Note, finished: Note): boolean {
  const [day, last] = [note, finished].map((note) => dateInName(note.path!)?.day);
  if (!day || !last || day >= last || note.folder !== finished.folder) return false;
  return note.document.textOf('branch') === finished.document.textOf('branch');
}

function ranked(project: Project, folder: string, files: string[]): Note[] {
  const candidates = files
    .map((file) => ({ file, formats: project.catalog.candidates(file).filter(isResumable) }))
    .filter(({ formats }) => formats.length > 0)
    .map((it) => ({ ...it, time: dateInName(it.file)?.time.getTime() ?? statOf(it.file)?.mtimeMs ?? 0 }))
    .sort((a, b) => b.time - a.time || (a.file < b.file ? 1 : -1));
  // Of each folder's, so that a long series hides no other note.
  const likeliest = [...groupBy(candidates, ({ file }) => path.dirname(file)).values()]
    .flatMap((all) => all.slice(0, all[0]!.formats.every(({ traits }) => traits.kind) ? MOST_PLANS : MOST_PARSED))
    .map(({ file }) => file)
    .sort((a, b) => depthOf(a) - depthOf(b))
    .slice(0, MOST_PLANS);
  project.expect(likeliest);
  const finished = likeliest.some(dateInName) ? finishedNotes(project, folder) : [];
  const notes = likeliest
    .flatMap((file) => project.catalog.open(file) ?? [])
    .filter(
      (note) => isResumable(note.format) && !yields(note, likeliest) && !finished.some((last) => ledUpTo(note, last)),
    )
    .flatMap((note) => noteForBranch(note) ?? []);
  if (notes.length < 2) return notes;
  const named = notes.filter((note) => isNamedByItsTool(note, folder));
  const isPassedOver = (note: Note): boolean => named.some((it) => it !== note && it.format === note.format);
  const rankOf = oncePerObject((note: Note) => Math.max(reasonAgainst(note), isPassedOver(note) ? NOTHING_OPEN : OPEN));
  return notes.sort(
    (a, b) => rankOf(a) - rankOf(b) || byChange(a, b) || kindOf(a) - kindOf(b) || a.path!.length - b.path!.length,
  );
}

/** The later first. */
function byChange(one: Note, other: Note): number {
  const gap = changeOf(other).time - changeOf(one).time;
  const [said, otherSaid] = [one, other].map((it) =>
    (recordedDate(it.document)?.value ?? dateInName(it.path!))?.time.getTime(),
  );
  const isSeries = [one, other].every((it) => dateInName(it.path!)) && one.folder === other.folder;
  if (Math.abs(gap) > SITTING_MS && !isSeries) return gap;
  // A tool that pauses writes its plan and its note together.
  const least = isSessionNote(one.format) === isSessionNote(other.format) ? 0 : DAY_MS;
  if (said && otherSaid && Math.abs(otherSaid - said) > least) return otherSaid - said;
  const [commit, otherCommit] = [changeOf(one).commit, changeOf(other).commit];
  if (commit && otherCommit) return Number(one.git.isLater(otherCommit)) - Number(other.git.isLater(commit));
  return (commit ?? otherCommit) ? (commit ? 1 : -1) : kindOf(one) - kindOf(other) || gap;
}

/** A checkout gives every file a new time, so that counts only for what is not committed. */
const changeOf = oncePerObject((note: Note) => {
  const commit = note.git.commit();
  const time = commit?.time ?? note.version?.time ?? statOf(note.path!)?.mtime;
  return { commit: commit?.id, time: time?.getTime() ?? 0 };
});

/** Among notes of one age, a session's own comes first, and of those the nearest to the top. */
function kindOf(note: Note): number {
  return (isSessionNote(note.format) ? 0 : 100) + depthOf(note.path!);
}

function depthOf(file: string): number {
  return file.split(path.sep).length;
}

function reasonAgainst(note: Note): number {
  if (isPastNote(note)) return FINISHED;
  if (isAbandoned(note)) return ABANDONED;
  const { document, format, repository } = note;
  const recorded = document.textOf('branch');
  const current = recorded && repository?.head()?.branch;
  if (current && current !== recorded && repository?.branches()?.includes(recorded)) return OTHER_BRANCH;
  if (format.traits.kind === 'plan') return isFinishedNote(note) ? FINISHED : OPEN;
  if (holdsMemory(note)) return recall(note)?.task ? OPEN : NO_TASK;
  if (isListOfSteps(format)) return NO_TASK;
  const isOpen = (role: Role): boolean => openItems(document, role).length > 0;
  const saysNone = document.parts.some(
    (it) => it.shape.role === 'next-action' && (it.saysNone || it.children.length > 0),
  );
  const isEnded = saysNone && !isOpen('next-action') && !isOpen('in-progress') && !isOpen('blocked');
  // A free text may only have a handoff's name.
  const isBare = isFallback(format) && note.markdown !== undefined && document.root.children.length === 0;
  return isEnded || isBare ? NOTHING_OPEN : OPEN;
}

function yields({ path: file, format }: Note, files: string[]): boolean {
  const other = format.traits.yields?.[fold(path.basename(file!))];
  return other !== undefined && files.some((it) => fold(it) === fold(path.join(path.dirname(file!), other)));
}

function isNamedByItsTool(note: Note, folder: string): boolean {
  const pointer = note.format.traits.pointer && path.join(folder, note.format.traits.pointer);
  const name = pointer && readText(pointer)?.trim();
  return !!name && note.folder === path.join(path.dirname(pointer), name);
}

function isListOfSteps(format: Format): boolean {
  return !!format.withRole('step') && !format.withRole('next-action');
}

/** A guard or a task is reached through its know-how file. */
function isResumable(format: Format): boolean {
  if (format.traits.kind) return format.traits.kind === 'plan';
  if (isMemory(format) || isListOfSteps(format)) return true;
  return !format.withRole('know-how-file') && !format.traits.signs?.some(({ beside }) => beside);
}
