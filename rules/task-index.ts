import path from 'node:path';
import { oncePerKey, oncePerObject } from '../src/base/memo.ts';
import { relativePath } from '../src/base/paths.ts';
import { asArgument, quote, type Span } from '../src/base/text.ts';
import { countOption, defineRule } from '../src/engine/define-rule.ts';
import { KNOW_HOW } from '../src/engine/examples.ts';
import { indexFolderOf, statusIn, type Task, taskFolders, tasksOf } from '../src/evidence/tasks.ts';
import type { Note } from '../src/project/note.ts';
import type { Project } from '../src/project/project.ts';
import type { Document } from '../src/read/document.ts';
import type { Description } from '../src/read/violations.ts';

export const DEFAULTS = { maxIdleDays: 30 };

const TASK = 'skill-memory/docs/tasks/release-3.md';

export default defineRule<typeof DEFAULTS>(
  {
    id: 'task-index',
    severity: 'warning',
    summary: 'The task index and the task documents agree.',
    why: 'The next session finds its work through the index. This finds an entry without its file, an open task that is not listed, statuses that differ, a finished task outside done/ and an unfinished one in it. A fault is reported in the index, or in the task document when that is checked without its index.',
    cannotKnow:
      'which of two statuses is true, or what an entry that gives a URL or an absolute path leads to. A task in done/ need not be listed.',
    options: {
      maxIdleDays: countOption(
        DEFAULTS.maxIdleDays,
        'For `memory health` alone: the most days that an open task may go without an update.',
      ),
    },
    examples: [
      KNOW_HOW.bad('an index that calls an open task done', '20:19-20:23', ['| in-progress |', '| done |']),
      {
        title: 'a task that its index does not know to be blocked',
        file: TASK,
        edits: [['Status: in-progress', 'Status: blocked']],
        findings: ['3:11-3:18'],
      },
      KNOW_HOW.bad('a task that is not listed', '16:1-16:14', [
        '| Notes for 3.0 | in-progress | [release-3](docs/tasks/release-3.md) |\n',
        '',
      ]),
      {
        title: 'the same status in another language',
        file: TASK,
        edits: [['Status: in-progress', 'Status: 进行中']],
        findings: [],
      },
    ],
  },
  ({ note, project, document, report }) => {
    if (!project.readsRepository || note.path === undefined) return;
    const { format } = document;
    if (format.withRole('task-entry')) faultsOfIndex(note).forEach(report);
    else if (format.withRole('status')) faultsOfTask(note).forEach(report);
  },
);

// Where an index and its task documents disagree, as seen from either file.

/** It has a place in the index, and may have one in the task document. */
type Fault = Description & { spanInTask?: Span };

function faultsOfIndex(index: Note): Description[] {
  const { project, folder, path: file } = index;
  const others = joinsIn(project)(folder).filter((it) => it.index.path !== file);
  // Of several indexes that share the task folder, the first one being checked reports what none lists.
  const isFirst = !others.some(({ index: other }) => other.path! < file! && project.isExpected(other.path!));
  const own = joinOf(index);
  return own.tasks.flatMap((task) => {
    if (!task.entry && (!isFirst || [own, ...others].some((join) => mayList(join, task.file!)))) return [];
    return faultOf(task, index, task.read()?.document) ?? [];
  });
}

/** Leaves out what an index that is checked in the same run reports. */
function faultsOfTask(note: Note): Description[] {
  const { project, path: file } = note;
  const folder = indexFolderOf(file!);
  const joins = folder === undefined ? [] : joinsIn(project)(folder);
  const listing = joins.filter((join) => mayList(join, file!));
  const concerned = listing.length > 0 ? listing : joins;
  if (concerned.some(({ index }) => project.isExpected(index.path!))) return [];

  const [join] = concerned;
  const task = join?.byFile.get(file);
  const fault = task && (task.entry ?? listing.length === 0) ? faultOf(task, join!.index, note.document) : undefined;
  return fault ? [{ ...fault, span: fault.spanInTask ?? note.document.root.anchor }] : [];
}

/** A task has one fault at most, since mending the first changes what the others would say. */
function faultOf(task: Task, note: Note, own: Document | undefined): Fault | undefined {
  const { entry, reference, file, place } = task;
  const show = (it: string): string => relativePath(note.folder, it);
  const indexName = path.basename(note.path!);
  if (task.isBroken) {
    return {
      span: reference!.span,
      message: `The task index in ${indexName} points to ${quote(reference!.path)}, which is not there`,
      hint: file ? `Point the entry to ${show(file)}.` : 'Correct the path, write the document, or remove the entry.',
    };
  }
  if (file === undefined) return undefined;
  if (!entry) {
    const list = note.document.parts.find(({ shape }) => shape.role === 'task-entry')!;
    const message = `${show(file)} is not listed in the task index of ${indexName}`;
    const hint = 'Add an entry with its name, its status and a link to it.';
    // Finished tasks may leave the index, to keep it short.
    return place === 'done' ? undefined : { span: list.anchor, message, hint };
  }

  const [listed, stated] = [statusIn(note.document, entry), own && statusIn(own)];
  const where = { span: listed?.part.span ?? entry.anchor, spanInTask: stated?.part.span };
  if (listed && stated && listed.value !== stated.value) {
    return {
      ...where,
      message: `${show(file)} says ${quote(stated.part.text)}, but its entry in ${indexName} says ${quote(listed.part.text)}`,
      hint: 'Find out which is true, and write it in both.',
    };
  }
  const status = stated ?? listed;
  if (!status || !place || (status.value === 'done') === (place === 'done')) return undefined;
  const folders = taskFolders(note.folder);
  return place === 'open'
    ? {
        ...where,
        message: `${show(file)} is finished, but not in ${show(folders.done)}/`,
        hint: `Move it there and update its entry. "handoff-lint memory tidy ${asArgument(indexName)} --write" does both.`,
      }
    : {
        ...where,
        message: `${show(file)} lies with the finished tasks, but its status is ${quote(status.part.text)}`,
        hint: `Mark it as finished, or move it back to ${show(folders.open)}/ and update its entry.`,
      };
}

interface Join {
  index: Note;
  tasks: Task[];
  byFile: Map<string | undefined, Task>;
  /** False when the index is missing or an entry lacks its document. Other rules report that. */
  isWhole: boolean;
}

function joinOf(index: Note): Join {
  const { document } = index;
  const tasks = tasksOf(index);
  const list = document.parts.find(({ shape }) => shape.role === 'task-entry');
  const namesDocument = ({ entry, reference }: Task): boolean =>
    !entry || reference !== undefined || document.withRole('document', entry).length > 0;
  return {
    index,
    tasks,
    byFile: new Map(tasks.toReversed().map((task) => [task.file, task])),
    isWhole: list !== undefined && !list.placeholder && tasks.every(namesDocument),
  };
}

function mayList({ byFile, isWhole }: Join, file: string): boolean {
  return !isWhole || byFile.get(file)?.entry !== undefined;
}

/** The indexes of a folder as they are on disk, read once in a run. */
const joinsIn = oncePerObject((project: Project) =>
  oncePerKey((folder) => project.catalog.withRole(folder, 'task-entry').map(joinOf)),
);
