// Starts and finishes one task: its document, and its entry in the index.
import path from 'node:path';
import { Refusal, UsageError } from '../../base/errors.ts';
import { fold, relativePath } from '../../base/paths.ts';
import { listed, quote } from '../../base/text.ts';
import { indexFolderOf, type Task, taskFolders, taskFormat, tasksOf } from '../../evidence/tasks.ts';
import type { Note } from '../../project/note.ts';
import { ownText } from '../../read/document.ts';
import { localDay } from '../../schema/dates.ts';
import type { Format } from '../../schema/format.ts';
import { redact } from '../../secrets/redact.ts';
import { writeDocument } from '../../write/write-document.ts';
import { nameOfFile, shown } from '../excerpts.ts';
import { addItem, type ByRole } from './add-item.ts';
import { changeOf, holds, makeChanges, type MemoryOptions, userText, withMemory } from './changes.ts';
import { showComments } from './imitate.ts';
import { statusWord } from './relink.ts';
import { type Tidied, tidyMemory } from './tidy.ts';
import { writtenList } from './written-list.ts';

export interface TaskAdded {
  file: string;
  /** The new task document. */
  task: string;
}

/** Safe as a file's name, in a link and in a shell. */
const TASK_NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]{0,79}$/u;
const MOST_TASKS_NAMED = 12;

/** Writes a task's document, and lists it as in progress. */
export function addTask(file: string, given: string, goal: string, options: MemoryOptions = {}): Promise<TaskAdded> {
  return withMemory(file, options, (memory) => {
    const { document, project, folder, config } = memory;
    const name = userText('name', given, config).replace(/\.md$/i, '');
    if (!TASK_NAME.test(name))
      throw new UsageError('NAME names a file: use at most 80 letters, digits, dots, dashes and underscores');
    if (/^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i.test(name))
      throw new UsageError(`Windows reserves the name ${name}: choose another`);
    const target = path.join(taskFolders(folder).open, `${name}.md`);
    const format = indexFolderOf(target) && project.catalog.candidates(target, taskFormat())[0];
    if (!format) throw new UsageError(`${shown(project, target)} would not count as a task: choose another NAME`);
    const list = writtenList(memory, 'task-entry');
    const text = taskText(format, name, userText('goal', goal, config), document.language);

    // A run that was cut short may have written the document, and not the entry.
    const rival = tasksOf(memory).find((it) => fileNameOf(it) === fold(name) && (it.entry ?? !holds(target, text)));
    if (rival) {
      const place = shown(project, rival.file ?? memory.path!);
      throw new Refusal(`There is a task ${quote(name)} already, in ${place}. Choose another name`);
    }
    const link = `[${name}](${relativePath(folder, target)})`;
    // An entry with no field for its document has the link as its text.
    const hasField = list.shape.items!.properties.some(({ role }) => role === 'document');
    const fields = { status: statusWord('in-progress', document.language), document: link };
    const after = addItem(memory, list, hasField ? name : link, fields);
    makeChanges(project, folder, [{ file: target, text, format }, changeOf(memory, after)]);
    return { file: nameOfFile(memory), task: shown(project, target) };
  });
}

/** Marks a task as done, and moves it as `tidy` would. Leaves the other tasks and the lessons alone. */
export function finishTask(file: string, name: string, options: MemoryOptions = {}): Promise<Tidied> {
  return withMemory(file, options, (memory) => tidyMemory(memory, true, documentOfTask(memory, name)));
}

/** By its file's name or path, or else by its name in the index. Of namesakes, the open one. */
function documentOfTask(memory: Note, name: string): string {
  const tasks = tasksOf(memory).filter(({ place }) => place);
  const byFile = tasks.filter((it) => fileNameOf(it) === fold(path.basename(name)).replace(/\.md$/, ''));
  const found = byFile.length > 0 ? byFile : tasks.filter(({ entry }) => entry && fold(ownText(entry)) === fold(name));
  const open = found.filter(({ place }) => place === 'open');
  const files = new Set((open.length > 0 ? open : found).map(({ file }) => file!));
  if (files.size === 1) return [...files][0]!;

  const choices = files.size > 0 ? [...files] : tasks.flatMap((it) => (it.place === 'open' ? it.file! : []));
  const names = choices.slice(0, MOST_TASKS_NAMED).map((file) => quote(path.parse(file).name));
  const advice = names.length > 0 ? `; give ${listed(names, 'or')}` : '';
  throw new Refusal(
    `${nameOfFile(memory)} has ${files.size > 0 ? 'more than one' : 'no'} task document ${quote(redact(name))}${advice}`,
  );
}

function fileNameOf({ file, reference }: Task): string {
  return fold(path.parse(file ?? reference?.path ?? '').name);
}

function taskText(format: Format, name: string, goal: string, language: string): string {
  const today = localDay(new Date());
  const begun = `${today}: ${statusWord('in-progress', language)}`;
  const byRole: ByRole = { status: 'in-progress', updated: today, task: goal, 'in-progress': begun };
  const data: Record<string, unknown> = { $title: name };
  for (const { key, role, kind, isRequired } of format.root.properties) {
    const value = role && byRole[role];
    if (kind === 'array' && (value ?? isRequired)) data[key] = value ? [value] : [];
    else if (value) data[key] = value;
  }
  return showComments(writeDocument(format, data, language));
}
