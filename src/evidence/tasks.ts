import path from 'node:path';
import { once, oncePerKey } from '../base/memo.ts';
import { fold } from '../base/paths.ts';
import { type FileReference, referenceReader } from '../claims/file-references.ts';
import type { Role } from '../generated/annotations.ts';
import type { TaskData } from '../generated/formats.ts';
import { traits } from '../generated/schemas.js';
import { statOf } from '../project/files.ts';
import { baseFolder } from '../project/formats.ts';
import { Note } from '../project/note.ts';
import type { Project } from '../project/project.ts';
import { type Document, ownText, textPart } from '../read/document.ts';
import type { Part } from '../read/parts.ts';
import { builtInFormat, builtInNames, type Format } from '../schema/format.ts';

export type Status = NonNullable<TaskData['status']>;

/** An entry of a task index, a task document, or the two together. Paths are absolute. */
export interface Task {
  /** Absent for a document that the index does not list. */
  entry?: Part;
  /** Where the entry names its document, if it does so by a relative path. */
  reference?: FileReference;
  /** Where the document is. Absent when there is none. */
  file?: string;
  /** The reference leads nowhere. `file` is then a document of that name in another task folder, if there is one. */
  isBroken: boolean;
  /** Which of the two task folders holds the document. */
  place?: 'open' | 'done';
  /** Reads the document on first use. Undefined when it is missing, unreadable or ignored. */
  read: () => Note | undefined;
}

/** Joins the index's entries, in their order, with the task documents. Those that it does not list come last. */
export function tasksOf({ project, folder, document, place: { tree } }: Note): Task[] {
  const folders = taskFolders(folder);
  const files = new Map(taskFilesOf(project, folder).map((file) => [file, file]));
  for (const file of [...files.keys()]) if (!files.has(fold(file))) files.set(fold(file), file);
  const find = (file: string): string | undefined => files.get(file) ?? files.get(fold(file));
  const read = oncePerKey((file) => {
    // An index is anyone's to write, and must not get a file from outside the project quoted.
    const isOwn = /\.md$/i.test(file) && tree.contains(project.realFolder(path.dirname(file)));
    const format = isOwn ? project.catalog.candidates(file, taskFormat())[0] : undefined;
    const note = new Note(project, file);
    return format && note.markdown && note.in(format);
  });
  const taskAt = (file: string | undefined): Task => ({
    file,
    isBroken: false,
    place: (['open', 'done'] as const).find((place) => file && path.dirname(file) === folders[place]),
    read: () => (file === undefined ? undefined : read(file)),
  });

  const referenceIn = once(() => referenceReader(document.markdown));
  const listed = document.withRole('task-entry').map((entry): Task => {
    const [named = textPart(entry)] = document.withRole('document', entry);
    const reference = named && referenceIn()(named);
    if (!reference) return { ...taskAt(undefined), entry };
    const target = path.resolve(folder, reference.path);
    const name = path.basename(target);
    const namesake = find(path.join(folders.open, name)) ?? find(path.join(folders.done, name));
    // A bare name that is no link stands for the task of that name, wherever it is.
    const isBareName = !reference.isLink && !reference.path.includes('/');
    const file = find(target) ?? (statOf(target) ? target : isBareName ? namesake : undefined);
    return { ...taskAt(file ?? namesake), entry, reference, isBroken: file === undefined };
  });
  const unlisted = new Set(files.values());
  for (const { file } of listed) if (file) unlisted.delete(file);
  return [...listed, ...[...unlisted].map(taskAt)];
}

/** The status of an index entry, or of a task document. Undefined unless it is one of the four. */
export function statusIn(document: Document, entry?: Part): { part: Part; value: Status } | undefined {
  const [part] = entry ? document.withRole('status', entry) : ownFields(document, document.withRole('status'));
  // A template's status is plain text, so the built-in spellings decide.
  const value = part && taskFormat().withRole('status')!.findValue(ownText(part));
  return value ? { part, value: value as Status } : undefined;
}

/** The document's own word, or else the index's, or else that of the folder that it lies in. */
export function statusOf(task: Task, index: Document): Status | undefined {
  const own = task.read();
  const status = (own && statusIn(own.document)) ?? (task.entry && statusIn(index, task.entry));
  return status?.value ?? (task.place === 'done' ? 'done' : undefined);
}

/** A status inside a list is that of a step, not of the task. */
function ownFields(document: Document, parts: Part[]): Part[] {
  return parts.filter(({ parent }) => parent === document.root || parent?.parent === document.root);
}

export function builtInWithRole(role: Role): Format {
  return builtInFormat(builtInNames.find((name) => builtInFormat(name).withRole(role))!);
}

export const indexFormat = once(() => builtInWithRole('task-entry'));

/** The format whose files are known by an index beside them. */
export const taskFormat = once(() =>
  builtInFormat(builtInNames.find((name) => traits[name]!.signs?.some((it) => it.beside === indexFormat().name))!),
);

/** For an index in `folder`. The task format names the place of open tasks first, and that of finished ones last. */
export function taskFolders(folder: string): { open: string; done: string } {
  const folders = taskFormat().traits.files!.map((glob) => path.join(folder, path.dirname(glob)));
  return { open: folders[0]!, done: folders.at(-1)! };
}

/** The task documents that belong to an index in `folder`, open ones first. */
function taskFilesOf(project: Project, folder: string): string[] {
  return Object.values(taskFolders(folder))
    .flatMap((it) => project.catalog.filesIn(it))
    .filter(
      (file) =>
        !path.basename(file).startsWith('.') && indexFolderOf(file) && project.catalog.candidates(file).length > 0,
    );
}

/** If the path is that of a task document: the folder where its index would be. */
export function indexFolderOf(file: string): string | undefined {
  return baseFolder(file, taskFormat());
}
