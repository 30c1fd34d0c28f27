import path from 'node:path';
import { openItems } from '../claims/steps.ts';
import { dateInName, whenWritten } from '../evidence/past-notes.ts';
import { isForNotes } from '../project/catalog/folders.ts';
import { filesNear, foldersUpward } from '../project/catalog/search.ts';
import { statOf } from '../project/files.ts';
import { baseFolder } from '../project/formats.ts';
import type { Note } from '../project/note.ts';
import type { Project } from '../project/project.ts';
import { type Format, isFallback } from '../schema/format.ts';
import { finishedNotes, noteForBranch, noteWithoutFile } from './history.ts';

/** A folder of dated handoffs can hold hundreds. Only the likeliest are parsed. */
const MOST_PARSED = 12;
const MOST_PLANS = 60;
const NO_CANDIDATE = Infinity;
/** After a session's note, wherever each lies. */
const PLAN = 15;

interface Contender {
  file: string;
  /** Lower is better. */
  rank: number;
  time: number;
}

/** The handoffs that have an equal claim by place and kind, the one to resume from first. */
export function findHandoffs(project: Project, start = project.cwd): Note[] {
  for (const folder of foldersUpward(project, start)) {
    const found = bestOf(project, folder, filesNear(project, folder, isForNotes));
    if (found.length > 0) return found;
  }
  const kept = noteWithoutFile(project, start);
  if (kept) return [kept];
  const everyFile = filesNear(project, start, () => true);
  return bestOf(project, start, everyFile);
}

/** As `findHandoffs`, for a file or folder that the user named. A file is taken even if it is finished. */
export function findNamed(project: Project, given: string): Note[] {
  if (statOf(project.resolve(given))?.isDirectory()) return findHandoffs(project, project.resolve(given));
  const note = project.catalog.named(given);
  return [noteForBranch(note) ?? note];
}

/** Whether the format is a task's handoff, and not a skill's memory or a list of steps. */
export function isSessionNote(format: Format): boolean {
  return kindOf(format) === 0;
}

function bestOf(project: Project, folder: string, files: string[]): Note[] {
  const candidates = files.flatMap((file): Contender | [] => {
    const rank = rankOf(project, folder, file);
    return rank === NO_CANDIDATE
      ? []
      : { file, rank, time: dateInName(file)?.time.getTime() ?? statOf(file)?.mtimeMs ?? 0 };
  });
  candidates.sort((a, b) => a.rank - b.rank || b.time - a.time || (a.file < b.file ? 1 : -1));
  const finished = candidates.some(({ file }) => dateInName(file)) ? finishedNotes(project, folder) : [];
  let best: Note[] = [];
  for (const wanted of new Set(candidates.map(({ rank }) => rank))) {
    best = candidates
      .filter(({ rank }) => rank === wanted)
      // Most files in a folder of plans may be something else, and neither their names nor a checkout tell their age.
      .slice(0, wanted === PLAN ? MOST_PLANS : MOST_PARSED)
      .flatMap(({ file }) => project.catalog.open(file) ?? [])
      .filter(({ format }) => kindOf(format) !== NO_CANDIDATE)
      .flatMap((note) => (finished.some((last) => ledUpTo(note, last)) ? [] : (noteForBranch(note) ?? [])));
    if (best.length > 0) break;
  }
  if (best.length < 2) return best;

  project.expect(best.map((note) => note.path!));
  return best
    .map((note) => ({
      note,
      aside: Number(isAside(note)),
      time: whenWritten(note)?.time.getTime() ?? 0,
    }))
    .sort((a, b) => a.aside - b.aside || b.time - a.time)
    .map(({ note }) => note);
}

/** In a folder of dated notes, those before a finished one are its past, unless they name another branch. */
function ledUpTo(note: Note, finished: Note): boolean {
  const [day, last] = [note, finished].map((note) => dateInName(note.path!)?.day);
  if (!day || !last || day >= last || note.folder !== finished.folder) return false;
  return note.document.textOf('branch') === finished.document.textOf('branch');
}

/** The folder's own files outrank those below it, and at each of the two a session's note outranks the other kinds. */
function rankOf(project: Project, folder: string, file: string): number {
  const formats = project.catalog.candidates(file);
  // Where the name may be of several formats, one that is never resumed does not rule out the others.
  const kinds = formats.map(kindOf).filter((kind) => kind !== NO_CANDIDATE);
  if (kinds.length === 0) return NO_CANDIDATE;
  if (kinds.every((kind) => kind === PLAN)) return PLAN;
  const kind = Math.max(...kinds.filter((it) => it !== PLAN));
  const bases = project.catalog.configured(file)
    ? [project.configAt(path.dirname(file)).folder]
    : formats.map((it) => baseFolder(file, it));
  return kind + ([path.dirname(file), ...bases].includes(folder) ? 0 : 10);
}

function kindOf(format: Format): number {
  if (format.traits.kind) return format.traits.kind === 'plan' ? PLAN : NO_CANDIDATE;
  if (format.withRole('core-rule') ?? format.withRole('task-entry')) return 1;
  if (format.withRole('step') && !format.withRole('next-action')) return 20;
  // A guard or a task is reached through its know-how file.
  const isPartOfMemory = format.withRole('know-how-file') ?? format.traits.signs?.some(({ beside }) => beside);
  return isPartOfMemory ? NO_CANDIDATE : 0;
}

/** A note that belongs to another branch which still exists, a finished plan, or a free text that only has a handoff's name. */
function isAside(note: Note): boolean {
  const { document } = note;
  if (note.format.traits.kind === 'plan')
    return (['next-action', 'in-progress'] as const).every((role) => openItems(document, role).length === 0);
  if (isFallback(note.format) && note.markdown && document.root.children.length === 0) return true;
  const recorded = document.textOf('branch');
  const repository = note.repository;
  const current = recorded && repository?.head()?.branch;
  return Boolean(current && current !== recorded && repository?.branches()?.includes(recorded));
}
