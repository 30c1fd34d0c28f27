// Keeps the links to and from a task document working when it moves.
import path from 'node:path';
import { type FileReference, linkedFiles, spellPath } from '../../claims/file-references.ts';
import { recordedDate } from '../../claims/git.ts';
import { type Status, statusIn, type Task, taskFolders, taskFormat } from '../../evidence/tasks.ts';
import { spanOf } from '../../markdown/entries.ts';
import { withoutComments } from '../../markdown/entry-text.ts';
import type { Markdown } from '../../markdown/markdown.ts';
import { statOf } from '../../project/files.ts';
import type { Note } from '../../project/note.ts';
import type { Document } from '../../read/document.ts';
import type { Part } from '../../read/parts.ts';
import { localDay } from '../../schema/dates.ts';
import type { Edit } from './edits.ts';

/** Where files are about to go. Paths are absolute. */
export class Moves extends Map<string, string> {
  /** `home` is the folder of the know-how file. */
  constructor(readonly home: string) {
    super();
  }

  /** A task that is gone from its place, and has a namesake among the finished ones, has moved already. */
  placeOf(file: string): string {
    const planned = this.get(file);
    if (planned) return planned;
    const { open, done } = taskFolders(this.home);
    const namesake = path.join(done, path.basename(file));
    return path.dirname(file) === open && !statOf(file) && statOf(namesake) ? namesake : file;
  }
}

/** Edits that make the paths in a file lead, after the moves, to what they led to before. */
export function relinked(markdown: Markdown, file: string, moves: Moves): Edit[] {
  const [from, to] = [path.dirname(file), path.dirname(moves.get(file) ?? file)];
  const follow = (reference: FileReference, oldBase: string, newBase: string): Edit[] => {
    const target = path.resolve(oldBase, reference.path);
    const place = moves.placeOf(target);
    if (place === target && oldBase === newBase) return [];
    const slash = reference.path.endsWith('/') ? '/' : '';
    return [{ ...reference.span, text: (spellPath(reference, newBase, place) || '.') + slash }];
  };
  // A path in backticks starts from the know-how file's folder, unless it opens with a dot.
  const cited = citedPaths(markdown).flatMap((it) =>
    /^\.\.?\//.test(it.path) && statOf(path.resolve(from, it.path))
      ? follow(it, from, to)
      : follow(it, moves.home, moves.home),
  );
  return [...linkedFiles(markdown).flatMap((it) => follow(it, from, to)), ...cited];
}

function citedPaths(markdown: Markdown): FileReference[] {
  return markdown.codeSpans.flatMap((node) => {
    const { start, end } = spanOf(node);
    const span = { start: start + 1, end: end - 1 };
    const isPath = node.value.includes('/') && !path.isAbsolute(node.value) && markdown.slice(span) === node.value;
    return isPath ? [{ span, path: node.value, isLink: false }] : [];
  });
}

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
