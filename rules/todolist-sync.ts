import path from 'node:path';
import { once } from '../src/base/memo.ts';
import { counted, quote, type Span } from '../src/base/text.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { BRIDGE } from '../src/engine/examples.ts';
import type { Role } from '../src/generated/annotations.ts';
import { words } from '../src/language/languages.ts';
import { plainText } from '../src/markdown/sentences.ts';
import type { Document } from '../src/read/document.ts';
import type { Part } from '../src/read/parts.ts';

export default defineRule(
  {
    id: 'todolist-sync',
    severity: 'warning',
    summary: 'A pointer such as `step 2/3` agrees with the todolist.md beside the handoff.',
    why: 'The two files are written at different moments. When they disagree, the next session repeats a step or skips one.',
    cannotKnow:
      'which file is right, or whether the pointer counts the steps of something else. It compares numbers and statuses, not wording, and is silent when there is no list or the list cannot be read.',
    examples: [
      BRIDGE.bad('another number of steps', '18:16-18:22', ['步骤 2/3', '步骤 2/5']),
      BRIDGE.bad('a step that has not begun', '18:16-18:24', ['步骤 2/3', 'step 3/3']),
      BRIDGE.good('a step that is said to be done', ['步骤 2/3', '步骤 1/3 已完成']),
    ],
  },
  ({ document, note, project, report }) => {
    if (!project.readsRepository || note.path === undefined || document.isFreeProse) return;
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

interface Pointer {
  span: Span;
  step: number;
  total: number;
  /** What the handoff says of the step. Nothing, where it only names it as next or blocked. */
  claim?: 'under-way' | 'finished' | 'not-begun';
}

const ROLES: Role[] = ['in-progress', 'next-action', 'blocked'];
const MOST_POINTERS = 20;
/** How far from a pointer a word still speaks of it. */
const NEARBY = 16;

const finished = words('steps.finished');
const notBegun = words('steps.notBegun');
const pointerPattern = once(() => {
  const number = '([\\d０-９]{1,4})';
  const gap = '[\\s*`:：]{0,4}';
  const fraction = `${number}${gap}(?:[/／]|${words('steps.of').source})${gap}${number}(?![\\d０-９]|[/／.]\\d)`;
  const [word, before, behind] = [words('reading.stepWords'), words('steps.before'), words('steps.behind')].map(
    (it) => it.source,
  );
  return new RegExp(`${word}${gap}${fraction}|${before}${gap}${fraction}${gap}${behind}`, 'gi');
});

function pointersOf(document: Document): Pointer[] {
  const pointers: Pointer[] = [];
  for (const role of ROLES) {
    for (const { span } of document.withRole(role)) {
      const text = document.markdown.slice(span);
      // The whole pattern is slow to compile.
      if (!words('reading.stepWords').isIn(text) && !words('steps.before').isIn(text)) continue;
      for (const { 0: whole, 1: a, 2: b, 3: c, 4: d, index } of text.matchAll(pointerPattern())) {
        const start = span.start + index;
        if (document.markdown.isVerbatim(start) && text[index - 1] !== '`') continue;
        const [step, total] = [a ?? c!, b ?? d!].map((it) => Number(it.normalize('NFKC'))) as [number, number];
        const around = plainText(text.slice(Math.max(index - NEARBY, 0), index + whole.length + NEARBY));
        const claim = role === 'in-progress' ? claimIn(around) : undefined;
        if (pointers.push({ span: { start, end: start + whole.length }, step, total, claim }) === MOST_POINTERS)
          return pointers;
      }
    }
  }
  return pointers;
}

function claimIn(text: string): Pointer['claim'] {
  return notBegun.isIn(text) ? 'not-begun' : finished.isIn(text) ? 'finished' : 'under-way';
}

/** What the list says to the contrary, as the end of a sentence that starts with its name. */
function disagreement({ step, total, claim }: Pointer, list: Document): string | undefined {
  const steps = list.parts.filter(({ parent }) => parent?.shape.role === 'step' && parent.shape.kind === 'array');
  // The list is emptied when its last step is done. One with text but no steps is in a form that we cannot read.
  if (steps.length === 0) return list.isEmpty && step !== total ? 'has no steps' : undefined;
  if (steps.length !== total) return `has ${counted(steps.length, 'step')}`;
  if (step > total) return `has no step ${step}`;
  if (!claim || claim === 'not-begun') return undefined;

  const statuses = steps.map((it) => list.textOf('status', it));
  const own = statuses[step - 1];
  if (own !== 'pending' && (own !== 'done' || claim === 'finished')) return undefined;
  const active = statuses.indexOf('in-progress');
  if (active >= 0) return `has step ${step} ${own} and step ${active + 1} in progress`;
  if (own === 'done') return statuses[step] === 'done' ? `has steps ${step} and ${step + 1} done` : undefined;
  // A box has no way to say "under way", so the first empty one may be.
  if (!hasCheckbox(steps[step - 1]!, list)) return `has step ${step} pending`;
  return statuses[step - 2] === 'pending' ? `has step ${step - 1} still open` : undefined;
}

function hasCheckbox(step: Part, list: Document): boolean {
  return list.withRole('status', step)[0]?.span.start === step.anchor.start;
}
