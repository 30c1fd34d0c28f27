// Whether a note still speaks for the repository, or is a record or a sample. Every command and hook asks here.
import path from 'node:path';
import { oncePerKey, oncePerObject } from '../base/memo.ts';
import { recordedDate } from '../claims/git.ts';
import { openItems } from '../claims/steps.ts';
import { saysDone } from '../markdown/sentences.ts';
import { isRecordFolder } from '../project/catalog/folders.ts';
import { isCode } from '../project/file-kinds.ts';
import { statOf } from '../project/files.ts';
import type { Commit } from '../project/git/graph.ts';
import type { Note } from '../project/note.ts';
import type { Project } from '../project/project.ts';
import { placeOf } from '../project/tree.ts';
import { DAY_IN_NAME } from '../read/freeform/log.ts';
import { DAY_MS, localDay, readDate, type WrittenDate } from '../schema/dates.ts';
import { type Format, isFallback } from '../schema/format.ts';
import { isOwnCode, workIn } from './changed-files.ts';
import { commitsAfterNote, type LaterWork, workAfterNote, workOnCitedSource } from './later-work.ts';

export type NoteState = 'live' | 'behind' | 'abandoned' | 'finished';

// Fitted to 45 public checkouts, with model-labelled findings.
const BEHIND_COMMITS = 50;
const ABANDONED_COMMITS = 20;
const ABANDONED_DAYS = 30;

export const stateOf = oncePerObject((note: Note): NoteState => {
  if (isMemory(note.format)) return 'live';
  if (isFinishedNote(note)) return 'finished';
  if (isAbandoned(note)) return 'abandoned';
  const { branch, commit } = note.git.misplacement();
  return (branch ?? commit ?? workBehind(note)) ? 'behind' : 'live';
});

/** A skill's memory or a log of lessons, which no later work outdates. */
export function isMemory(format: Format): boolean {
  return format.traits.kind === 'memory' || holdsMemory({ format });
}

/** A skill's own, as against a log or another tool's memory. */
export function holdsMemory({ format }: { format: Format }): boolean {
  return (['core-rule', 'lesson', 'task-entry'] as const).some((role) => format.withRole(role));
}

export const isAbandoned = oncePerObject((note: Note): boolean => {
  const [last] = codeCommitsAfter(note);
  if (!last || isFinishedNote(note)) return false;
  const written = note.git.lastRevision()?.time ?? statOf(note.path!)?.mtime;
  return written !== undefined && last.time.getTime() - written.getTime() >= ABANDONED_DAYS * DAY_MS;
});

/** Newest first. Empty where they are too few to matter. */
export const codeCommitsAfter = oncePerObject((note: Note): Commit[] => {
  const later = isMemory(note.format) || note.path === undefined ? [] : commitsAfterNote(note);
  if (later.length < ABANDONED_COMMITS) return [];
  const commits = workIn(later, note, isOwnCode(note))?.commits ?? [];
  return commits.length < ABANDONED_COMMITS ? [] : commits;
});

/** The later work that the note answers for. A free-form note answers for what it cites, until a great deal has followed. */
export const workBehind = oncePerObject((note: Note): LaterWork | undefined => {
  const work = (isFallback(note.format) ? workOnCitedSource : workAfterNote)(note);
  if (work?.files.length) return work;
  const commits = codeCommitsAfter(note);
  return commits.length < BEHIND_COMMITS ? undefined : { ...workIn(commits, note, isCode)!, after: 'file' };
});

export function isFinishedNote(note: Note): boolean {
  const { document, markdown, path: file } = note;
  if (isPastNote(note) || (file && markdown && note.versions?.isFinishedText(file, markdown.source.text))) return true;
  const isPlan = note.format.traits.kind === 'plan';
  return isPlan && (['next-action', 'in-progress'] as const).every((role) => openItems(document, role).length === 0);
}

/** Whether the note is a finished task, lies in an archive or among samples, or has a successor with a later date. */
export function isPastNote(note: Note): boolean {
  const statuses = note.document.root.children.filter(({ shape }) => shape.role === 'status');
  if (statuses.some(({ value }) => typeof value === 'string' && saysDone(value))) return true;
  const { bases, home } = note.place;
  if (bases.slice(0, bases.indexOf(home)).some((it) => isRecordFolder(path.basename(it)))) return true;
  const day = note.path && dateInName(note.path)?.time.getTime();
  return Boolean(day && note.document.format.withRole('branch') && day < latestDayIn(note.project)(note.folder));
}

/** Whether the note can be held to the project of today. */
export function isCurrent(note: Note): boolean {
  return note.project.readsRepository && !note.document.isEmpty && !isPastNote(note);
}

/** Whether a later note of its series has been committed, and so speaks for the repository in its place. */
export function hasSuccessor(note: Note): boolean {
  const { document } = note;
  return isFallback(document.format) && changeNoteOfSeries(note.git.laterCommits(), note);
}

/**
 * Whether these commits add or change another note of this format under the same top folder, such as `docs`. At the
 * top itself, only a note with a topic or date in its name gives way: `HANDOFF.md` is always the one to read.
 */
function changeNoteOfSeries(commits: Commit[], note: Note): boolean {
  const { tree, bases, home } = note.place;
  const isAtTop = bases[0] === home;
  if (isAtTop && !/[-_ \d]/.test(path.basename(note.path ?? '').replace(/^\..*/, ''))) return false;
  const top = `${tree.relative(isAtTop ? home : bases[bases.indexOf(home) - 1]!)}/`.replace(/^\//, '');
  const isOfSeries = (relative: string): boolean => {
    if (!relative.startsWith(top) || !relative.endsWith('.md')) return false;
    if (isAtTop && relative.includes('/', top.length)) return false;
    const file = tree.absolute(relative);
    if (file === note.path || !note.project.formats.namedLike(file).includes(note.format.name)) return false;
    if (relative.split('/').some(isRecordFolder) || !tree.has(file)) return false;
    return placeOf({ project: note.project, folder: path.dirname(file) }).home === home;
  };
  return commits.some(({ files }) => files.some(isOfSeries));
}

const latestDayIn = oncePerObject((project: Project) =>
  oncePerKey((folder) => {
    const notes = project.catalog.filesIn(folder).filter((file) => project.catalog.mayBeNote(file));
    return notes.reduce((latest, file) => Math.max(latest, dateInName(file)?.time.getTime() ?? 0), 0);
  }),
);

/** By the note's own word, its name or its last commit. A checkout gives every file a new time, so the disk is asked last. */
export function whenWritten(note: Note): WrittenDate | undefined {
  const file = note.path;
  const stated = recordedDate(note.document)?.value;
  if (stated !== undefined || file === undefined) return stated;
  const named = dateInName(file);
  if (named) return named;
  const time = note.git.commit()?.time ?? statOf(file)?.mtime;
  return time && { time, day: localDay(time), hasTime: true };
}

export function dateInName(file: string): WrittenDate | undefined {
  const day = DAY_IN_NAME.exec(path.basename(file));
  return day ? readDate(day.slice(1, 4).join('-') + (day[4] ? ` ${day[4]}:${day[5]}` : ''))?.date : undefined;
}
