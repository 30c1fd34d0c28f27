import { recordedDate } from '../../claims/git.ts';
import { lessonsOf } from '../../claims/lessons.ts';
import { holdsMemory } from '../../evidence/note-state.ts';
import { type Status, statusOf, type Task, tasksOf } from '../../evidence/tasks.ts';
import { baseFolder } from '../../project/formats.ts';
import type { Note } from '../../project/note.ts';
import { ownText } from '../../read/document.ts';
import { excerpt, excerptsOf, nameOfFile, shown } from '../excerpts.ts';

type OpenStatus = Exclude<Status, 'done'>;

/** What a skill remembers. */
export interface Memory {
  file: string;
  coreRules: string[];
  /** Newest first. */
  lessons: { date: string | null; category: string | null; lesson: string }[];
  /** The one to go on with first. */
  openTasks: { task: string; status: OpenStatus | null; file: string | null }[];
}

export interface Recalled {
  index: Note;
  memory: Memory;
  /** The document of the first open task that has one. */
  task: Note | undefined;
  /** The documents that open tasks name and do not have. */
  missing: string[];
}

const URGENCY: (Status | undefined)[] = ['in-progress', 'blocked', undefined, 'pending'];

/** The memory that the file holds, belongs to or lies beside. */
export function recall(note: Note): Recalled | undefined {
  const index = holdsMemory(note) ? note : indexNear(note);
  if (!index) return undefined;
  const { document } = index;
  // Text with no place on disk has no task documents around it.
  const entries = document
    .withRole('task-entry')
    .map((entry): Task => ({ entry, isBroken: false, read: () => undefined }));
  const open = (document.format.withRole('task-entry') && index.path !== undefined ? tasksOf(index) : entries)
    .map((task) => ({ task, status: statusOf(task, document) }))
    .filter((it): it is { task: Task; status: OpenStatus | undefined } => it.status !== 'done')
    .map((it) => ({ ...it, time: timeOf(it.task) }))
    .sort((a, b) => URGENCY.indexOf(a.status) - URGENCY.indexOf(b.status) || b.time - a.time);

  const memory: Memory = {
    file: nameOfFile(index),
    coreRules: excerptsOf(document, 'core-rule'),
    lessons: lessonsOf(document)
      .reverse()
      .sort((a, b) => (b.day ?? '').localeCompare(a.day ?? '', 'en'))
      .map(({ day, category, text }) => ({
        date: day ?? null,
        category: category ? excerpt(category) : null,
        lesson: excerpt(text),
      })),
    openTasks: open.map(({ task, status }) => {
      const file = task.file === undefined ? null : shown(index.project, task.file);
      return { task: nameOf(task) ?? file ?? '', status: status ?? null, file };
    }),
  };
  const tasks = open.map(({ task }) => task);
  const missing = tasks.flatMap(({ file, reference }) => (file === undefined && reference ? reference.path : []));
  return { index, memory, task: tasks.find((it) => it.read())?.read(), missing };
}

function indexNear(note: Note): Note | undefined {
  if (note.path === undefined) return undefined;
  const home = baseFolder(note.path, note.format);
  const indexes = note.project.catalog.withRole(home ?? note.folder, 'task-entry');
  const listsIt = (index: Note): boolean => tasksOf(index).some(({ entry, file }) => entry && file === note.path);
  return (indexes.length > 1 ? indexes.find(listsIt) : undefined) ?? indexes[0];
}

function timeOf(task: Task): number {
  const document = task.read()?.document;
  return (document && recordedDate(document)?.value.time.getTime()) ?? 0;
}

function nameOf(task: Task): string | undefined {
  const document = task.entry ? undefined : task.read()?.document;
  const name = task.entry
    ? ownText(task.entry)
    : document?.layout.title && document.markdown.titleOf(document.layout.title);
  return name ? excerpt(name) : undefined;
}
