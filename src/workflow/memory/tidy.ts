import path from 'node:path';
import { relativePath } from '../../base/paths.ts';
import { lessonsOf } from '../../claims/lessons.ts';
import { say } from '../../language/languages.ts';
import { statOf } from '../../project/files.ts';
import { Note } from '../../project/note.ts';
import type { Part } from '../../read/parts.ts';
import { localDay } from '../../schema/dates.ts';
import { excerpt, nameOfFile, shown } from '../excerpts.ts';
import { archivePath, cutsFor, removeCuts, withArchived } from './archive.ts';
import { type Change, changeOf, checkChanges, makeChanges, type MemoryOptions, withMemory } from './changes.ts';
import { applyEdits, edited } from './edits.ts';
import { limitsOf, staleLessons, type StaleReason } from './health.ts';
import { planTaskMoves } from './move-tasks.ts';
import { type Moves, relinked } from './relink.ts';
import { writtenList } from './written-list.ts';

export interface Tidied {
  file: string;
  /** False for a preview, and where there was nothing to do. */
  written: boolean;
  archive: string;
  lessons: { line: number; reason: StaleReason; text: string }[];
  tasks: { from: string; to: string }[];
  /** The files in which a link to a finished task, or its status, is brought up to date. */
  updated: string[];
  /** The files beside the know-how file that name a moved task, and are not ours to edit. */
  stillLinking: string[];
}

/** Moves old and repeated lessons to the archive, and finished tasks to their folder. Without `write`, only says so. */
export function tidy(file: string, { write = false, ...options }: MemoryOptions & { write?: boolean } = {}) {
  return withMemory(file, options, (memory) => tidyMemory(memory, write), write);
}

/** With `finishing`, the path of a task document, it sees to that task and nothing else. */
export function tidyMemory(memory: Note, write: boolean, finishing?: string): Tidied {
  const { project, folder, config } = memory;
  const { moves, changes: taskChanges, edits } = planTaskMoves(memory, finishing);
  // Links come first, so that the lessons reach the archive with working ones.
  const linked = edits.length > 0 ? edited(memory, edits) : memory;
  const archiveLinks = relinkArchive(memory, moves);
  const stale = staleLessons(finishing === undefined ? lessonsOf(linked.document) : [], limitsOf(config).maxAgeDays);
  const { archive, after } =
    stale.size > 0 ? archiveLessons(linked, stale, archiveLinks) : { archive: archiveLinks, after: linked };

  const changes = [taskChanges, archive ?? [], after === memory ? [] : changeOf(memory, after)].flat();
  (write ? makeChanges : checkChanges)(project, folder, changes);
  const updated = [...taskChanges, archiveLinks].flatMap((it) => (it && it.file === it.before!.path ? [it.file] : []));
  if (edits.length > 0) updated.unshift(memory.path!);
  const show = (it: string): string => shown(project, it);
  return {
    file: nameOfFile(memory),
    written: write && changes.length > 0,
    archive: show(archivePath(memory)),
    lessons: lessonsOf(linked.document).flatMap(({ part, text }) => {
      const line = linked.document.markdown.source.lineOf(part.anchor);
      return stale.has(part) ? [{ line, reason: stale.get(part)!, text: excerpt(text) }] : [];
    }),
    tasks: [...moves].map(([from, to]) => ({ from: show(from), to: show(to) })),
    updated: updated.map(show),
    stillLinking: namingMoved(memory, moves, changes).map(show),
  };
}

function archiveLessons(
  memory: Note,
  stale: Map<Part, StaleReason>,
  pending: Change | undefined,
): { archive: Change; after: Note } {
  const { document } = memory;
  const list = writtenList(memory, 'lesson');
  const cuts = cutsFor(document, list, new Set(stale.keys()));
  const values = { day: localDay(new Date()), days: limitsOf(memory.config).maxAgeDays };
  const batches = (['old', 'repeated'] as const).map((reason) => ({
    opening: [`## ${say(document.language, `memory.${reason}`, values)}`],
    cuts: cuts.filter(({ items }) => stale.get(items[0]!.part!) === reason),
  }));
  return { archive: withArchived(memory, batches, pending), after: removeCuts(memory, list, cuts) };
}

function relinkArchive(memory: Note, moves: Moves): Change | undefined {
  const file = archivePath(memory);
  const before = statOf(file) && new Note(memory.project, file);
  const edits = before?.markdown ? relinked(before.markdown, file, moves) : [];
  return edits.length > 0 ? { file, before, text: applyEdits(before!.markdown!.source, edits) } : undefined;
}

function namingMoved({ project, folder }: Note, moves: Moves, changes: Change[]): string[] {
  const names = [...moves.keys()].map((file) => relativePath(folder, file));
  const files = names.length > 0 ? project.list(folder).map(({ name }) => path.join(folder, name)) : [];
  return files.filter((file) => {
    if (!/\.md$/i.test(file) || changes.some((it) => it.file === file)) return false;
    const text = new Note(project, file).markdown?.source.text ?? '';
    return names.some((name) => text.includes(name));
  });
}
