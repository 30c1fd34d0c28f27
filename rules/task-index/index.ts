import { defineRule } from '../../src/engine/define-rule.ts';
import { faultsOfIndex, faultsOfTask } from './task-faults.ts';

export const DEFAULTS = { maxIdleDays: 30 };

const KNOW_HOW = 'skill-memory/changelog-writer-know-how.md';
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
      maxIdleDays: {
        description: 'For `memory health` alone: the most days that an open task may go without an update.',
        type: 'integer',
        minimum: 0,
        default: DEFAULTS.maxIdleDays,
      },
    },
    examples: [
      {
        title: 'an index that calls an open task done',
        file: KNOW_HOW,
        edits: [['| in-progress |', '| done |']],
        findings: ['20:19-20:23'],
      },
      {
        title: 'a task that its index does not know to be blocked',
        file: TASK,
        edits: [['Status: in-progress', 'Status: blocked']],
        findings: ['3:11-3:18'],
      },
      {
        title: 'a task that is not listed',
        file: KNOW_HOW,
        edits: [['| Notes for 3.0 | in-progress | [release-3](docs/tasks/release-3.md) |\n', '']],
        findings: ['16:1-16:14'],
      },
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
