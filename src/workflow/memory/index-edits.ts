import { spellPath } from '../../claims/file-references.ts';
import { recordedDate } from '../../claims/git.ts';
import { type Status, statusIn, type Task, taskFormat } from '../../evidence/tasks.ts';
import { withoutComments } from '../../markdown/entry-text.ts';
import type { Note } from '../../project/note.ts';
import type { Document } from '../../read/document.ts';
import type { Part } from '../../read/parts.ts';
import { localDay } from '../../schema/dates.ts';
import type { Edit } from './edits.ts';
import { type Moves, relinked } from './relink.ts';

/** Points the entries of finished tasks to their documents, and marks them. `finishing` is done whatever it says. */
export function indexEdits(index: Note, tasks: Task[], moves: Moves, finishing?: string): Edit[] {
  const { document } = index;
  const edits = new Map(relinked(document.markdown, index.path!, moves).map((edit) => [edit.start, edit]));
  for (const task of tasks) {
    const { entry, reference, file } = task;
    const place = file && (moves.get(file) ?? (task.place === 'done' ? file : undefined));
    if (!entry || !reference || !place) continue;
    if (place !== file || task.isBroken) {
      edits.set(reference.span.start, { ...reference.span, text: spellPath(reference, index.folder, place) });
    }
    const [listed, own] = [statusIn(document, entry), task.read()?.document];
    if (listed && listed.value !== 'done' && (file === finishing || (own && statusIn(own)?.value === 'done'))) {
      edits.set(listed.part.span.start, markFinished(document, listed.part, listed.value));
    }
  }
  return [...edits.values()].filter((edit) => edit.text !== document.markdown.slice(edit));
}

/** Marks a task's own document as finished today. */
export function finishingEdits(document: Document): Edit[] {
  const [status, date] = [statusIn(document), recordedDate(document)];
  if (!status || status.value === 'done') return [];
  const dating = date ? [{ ...date.span, text: localDay(new Date()) }] : [];
  return [markFinished(document, status.part, status.value), ...dating];
}

export function statusWord(status: Status, language: string): string {
  return taskFormat().withRole('status')!.schema['x-values']![status]![language]?.[0] ?? status;
}

/** In the language of the old status. A remark after it stays. */
function markFinished(document: Document, { span, text, valueRemark = '' }: Part, old: Status): Edit {
  const spellings = taskFormat().withRole('status')!.schema['x-values']!;
  const isIn = (language: string): boolean =>
    spellings[old]![language]?.some((it) => text.toLowerCase().includes(it)) ?? false;
  const language = [document.language, ...Object.keys(spellings[old]!)].find(isIn) ?? document.language;
  const [line = ''] = withoutComments(document.markdown.slice(span)).split('\n');
  const status = (valueRemark ? line.split(valueRemark)[0]! : line).trimEnd();
  const start = span.start + Math.max(0, document.markdown.slice(span).indexOf(status));
  return { start, end: start + status.length, text: statusWord('done', language) };
}
