// A note that is kept as a record or a sample is not meant to agree with the project of today.
import path from 'node:path';
import { oncePerKey, oncePerObject } from '../../base/memo.ts';
import type { Document } from '../../read/document.ts';
import { DAY_IN_NAME } from '../../read/freeform/log.ts';
import { isFallback } from '../../schema/format.ts';
import { isRecordFolder } from '../catalog/folders.ts';
import type { Commit } from '../git/graph.ts';
import type { Project } from '../project.ts';
import type { Subject } from '../subject.ts';
import { placeOf } from '../tree.ts';
import { commitsAfterNote } from './note-history.ts';

/** Whether the note is a finished task, lies in an archive or among samples, or has a successor with a later date. */
export function isPastNote(document: Document, subject: Subject): boolean {
  if (document.root.children.some(({ shape, value }) => shape.role === 'status' && value === 'done')) return true;
  const { bases, home } = placeOf(subject);
  if (bases.slice(0, bases.indexOf(home)).some((it) => isRecordFolder(path.basename(it)))) return true;
  const day = subject.path && dayInName(subject.path);
  return Boolean(day && document.format.withRole('branch') && day < latestDayIn(subject.project)(subject.folder));
}

/** Whether a later note of its series has been committed, and so speaks for the repository in its place. */
export function hasSuccessor(document: Document, subject: Subject): boolean {
  return isFallback(document.format) && changeNoteOfSeries(commitsAfterNote(document, subject), document, subject);
}

/**
 * Whether these commits add or change another note of this format under the same top folder, such as `docs`. At the
 * top itself, only a note with a topic or date in its name gives way: `HANDOFF.md` is always the one to read.
 */
function changeNoteOfSeries(commits: Commit[], { format }: Document, subject: Subject): boolean {
  const { tree, bases, home } = placeOf(subject);
  const isAtTop = bases[0] === home;
  if (isAtTop && !/[-_ \d]/.test(path.basename(subject.path ?? '').replace(/^\..*/, ''))) return false;
  const top = `${tree.relative(isAtTop ? home : bases[bases.indexOf(home) - 1]!)}/`.replace(/^\//, '');
  const isOfSeries = (relative: string): boolean => {
    if (!relative.startsWith(top) || !relative.endsWith('.md')) return false;
    if (isAtTop && relative.includes('/', top.length)) return false;
    const file = path.join(tree.root, relative);
    if (file === subject.path || !subject.project.formats.namedLike(file).includes(format.name)) return false;
    if (relative.split('/').some(isRecordFolder) || !tree.has(file)) return false;
    return placeOf({ project: subject.project, folder: path.dirname(file) }).home === home;
  };
  return commits.some(({ files }) => files.some(isOfSeries));
}

const latestDayIn = oncePerObject((project: Project) =>
  oncePerKey((folder) => {
    const notes = project.catalog.filesIn(folder).filter((file) => project.catalog.mayBeNote(file));
    return notes.map(dayInName).sort().at(-1) ?? '';
  }),
);

/** As digits that sort by time, or empty. */
function dayInName(file: string): string {
  return DAY_IN_NAME.exec(path.basename(file))?.slice(1).join('') ?? '';
}
