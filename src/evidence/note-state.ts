// Whether a note still speaks for the repository. Every command and hook asks here.
import { oncePerObject } from '../base/memo.ts';
import { openItems } from '../claims/steps.ts';
import { isCode } from '../project/file-kinds.ts';
import { statOf } from '../project/files.ts';
import type { Commit } from '../project/git/graph.ts';
import type { Note } from '../project/note.ts';
import { DAY_MS } from '../schema/dates.ts';
import { type Format, isFallback } from '../schema/format.ts';
import { isOwnCode, workIn } from './changed-files.ts';
import { commitsAfterNote, type LaterWork, workAfterNote, workOnCitedSource } from './later-work.ts';
import { isPastNote } from './past-notes.ts';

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
  if (isPastNote(note) || (file && markdown && note.versions?.newest({ file, text: markdown.source.text })?.finished))
    return true;
  const isPlan = note.format.traits.kind === 'plan';
  return isPlan && (['next-action', 'in-progress'] as const).every((role) => openItems(document, role).length === 0);
}
