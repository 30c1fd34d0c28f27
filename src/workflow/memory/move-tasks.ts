import path from 'node:path';
import { statusOf, type Task, taskFolders, taskFormat, tasksOf } from '../../evidence/tasks.ts';
import { isInstructionFile } from '../../project/catalog/file-names.ts';
import { statOf } from '../../project/files.ts';
import { Note } from '../../project/note.ts';
import { type Change, holds, requireEditable } from './changes.ts';
import { applyEdits, type Edit } from './edits.ts';
import { finishingEdits, indexEdits, Moves, relinked } from './relink.ts';

type EditsOf = (task: Note, moves: Moves) => Edit[];

export interface TaskPlan {
  moves: Moves;
  /** The moved documents first, then the other documents and indexes that link to them. */
  changes: Change[];
  /** For the know-how file itself. */
  edits: Edit[];
}

/**
 * Plans the move of every finished task into the folder for them. A task's own document says whether it is finished.
 * With `finishing`, it is that document alone which is marked as finished and moved.
 */
export function planTaskMoves(memory: Note, finishing?: string): TaskPlan {
  const { project, folder, path: own } = memory;
  const tasks = memory.format.withRole('task-entry') ? tasksOf(memory) : [];
  const finished = new Map<string, Note>();
  const chosen = (all: Task[]): Task[] => all.filter(({ file }) => finishing === undefined || file === finishing);
  const editsOf: EditsOf = (note, moves) => [
    ...relinked(note.document.markdown, note.path!, moves),
    ...(note.path === finishing ? finishingEdits(note.document) : []),
  ];
  for (const task of chosen(tasks)) {
    if (task.place !== 'open' || isInstructionFile(task.file!)) continue;
    if (finishing === undefined && statusOf(task, memory.document) !== 'done') continue;
    const note = task.read() ?? new Note(project, task.file, { format: taskFormat() });
    if (note.config.ignores(task.file!)) continue;
    requireEditable(note);
    finished.set(task.file!, note);
  }

  const moves = chooseNames(folder, [...finished.values()], editsOf);
  const change = (note: Note, edits: Edit[]): Change => {
    const { format, document } = note;
    const file = moves.get(note.path!) ?? note.path!;
    return { file, text: applyEdits(document.markdown.source, edits), before: note, format };
  };
  const staying = tasks.flatMap((it) => (it.place && !finished.has(it.file!) ? (it.read() ?? []) : []));
  const indexes = project.catalog.withRole(folder, 'task-entry').filter((it) => it.path !== own);
  const linking = [...new Set(staying), ...indexes].flatMap((it) => {
    const edits = indexes.includes(it) ? indexEdits(it, chosen(tasksOf(it)), moves, finishing) : editsOf(it, moves);
    return edits.length > 0 && !isInstructionFile(it.path!) ? [change(it, edits)] : [];
  });
  return {
    moves,
    changes: [...[...finished.values()].map((it) => change(it, editsOf(it, moves))), ...linking],
    edits: indexEdits(memory, chosen(tasks), moves, finishing),
  };
}

/** A name that is taken gets a number, unless it is taken by the copy from a run that was cut short. */
function chooseNames(home: string, finished: Note[], editsOf: EditsOf): Moves {
  const moves = new Moves(home);
  const { done } = taskFolders(home);
  for (const note of finished) moves.set(note.path!, path.join(done, path.basename(note.path!)));
  const isBlocked = (it: Note): boolean => {
    const place = moves.get(it.path!)!;
    return statOf(place) !== undefined && !holds(place, applyEdits(it.document.markdown.source, editsOf(it, moves)));
  };

  const numbers = new Map<Note, number>();
  // A new name changes the links in the others, and so whether their copies still match.
  for (let blocked; (blocked = finished.filter(isBlocked)).length > 0;) {
    const chosen = new Set([...moves.values()].map((it) => it.toLowerCase()));
    for (const it of blocked) {
      const { name, ext } = path.parse(it.path!);
      let place: string;
      do {
        numbers.set(it, (numbers.get(it) ?? 1) + 1);
        place = path.join(done, `${name}-${numbers.get(it)}${ext}`);
      } while (chosen.has(place.toLowerCase()));
      chosen.add(place.toLowerCase());
      moves.set(it.path!, place);
    }
  }
  return moves;
}
