import path from 'node:path';
import { quote } from '../../src/base/text.ts';
import { defineRule } from '../../src/engine/define-rule.ts';
import { disagreement, pointersOf } from './step-pointers.ts';

const FILE = 'handoff-bridge/HANDOFF.md';

export default defineRule(
  {
    id: 'todolist-sync',
    severity: 'warning',
    summary: 'A pointer such as `step 2/3` agrees with the todolist.md beside the handoff.',
    why: 'The two files are written at different moments. When they disagree, the next session repeats a step or skips one.',
    cannotKnow:
      'which file is right, or whether the pointer counts the steps of something else. It compares numbers and statuses, not wording, and is silent when there is no list or the list cannot be read.',
    examples: [
      { title: 'another number of steps', file: FILE, edits: [['步骤 2/3', '步骤 2/5']], findings: ['18:16-18:22'] },
      { title: 'a step that has not begun', file: FILE, edits: [['步骤 2/3', 'step 3/3']], findings: ['18:16-18:24'] },
      { title: 'a step that is said to be done', file: FILE, edits: [['步骤 2/3', '步骤 1/3 已完成']], findings: [] },
    ],
  },
  ({ document, note, project, report }) => {
    if (!project.readsRepository || note.path === undefined || document.mixesTopics) return;
    const pointers = pointersOf(document);
    if (pointers.length === 0) return;
    const lists = project.catalog.withRole(note.folder, 'step').filter((it) => it.path !== note.path);
    const [list] = lists;
    if (!list || lists.some((it) => it.unreadable)) return;

    const name = path.basename(list.path!);
    const said = new Set<string>();
    for (const pointer of pointers) {
      const faults = lists.map((it) => disagreement(pointer, it.document));
      const [fault] = faults;
      if (!fault || faults.includes(undefined) || said.has(fault)) continue;
      said.add(fault);
      report({
        span: pointer.span,
        message: `This says ${quote(document.markdown.slice(pointer.span))}, but ${name} ${fault}`,
        hint: `Correct the pointer, or bring ${name} up to date.`,
      });
    }
  },
);
