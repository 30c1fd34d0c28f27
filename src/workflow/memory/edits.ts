import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../../base/errors.ts';
import { replaceSpans, type Span } from '../../base/text.ts';
import type { Source } from '../../markdown/source.ts';
import type { Note } from '../../project/note.ts';
import { nameOfFile } from '../excerpts.ts';

/** New text, with LF line ends, for a stretch of a source's text. */
export interface Edit extends Span {
  text: string;
}

/** The file as it was saved, but for the edits, whose lines get its line end. They may not overlap. */
export function applyEdits(source: Source, edits: Edit[]): string {
  const inRaw = edits.map((it) => ({ ...it, start: source.rawOffset(it.start), end: source.rawOffset(it.end) }));
  inRaw.sort((a, b) => a.start - b.start);
  if (inRaw.some(({ start }, at) => start < (inRaw[at - 1]?.end ?? 0)))
    throw new Refusal('Two changes fall on the same text');
  return replaceSpans(source.raw, inRaw, (_, { text }) => text.replaceAll('\n', source.lineEnd));
}

export function edited(note: Note, edits: Edit[]): Note {
  const next = note.withContent(applyEdits(note.document.markdown.source, edits));
  const [secret] = next.requireReadable().source.secrets;
  if (secret) throw new Refusal(`${nameOfFile(note)} would hold a secret (${secret.kind}); nothing was written`);
  return next;
}

/** The result of the first way of editing after which the list reads as `items`, and all else as before. */
export function firstThatReadsBack(
  memory: Note,
  key: string,
  items: unknown[],
  ways: (Edit | Edit[])[],
): Note | undefined {
  const { data, unknownSections } = memory.document;
  for (const edits of ways) {
    const next = edited(memory, [edits].flat());
    const isSame = isDeepStrictEqual({ [key]: [], ...next.document.data }, { ...data, [key]: items });
    if (isSame && next.document.unknownSections.length === unknownSections.length) return next;
  }
  return undefined;
}

/** Widens a span to whole lines, with the last one's line end. */
export function wholeLines(source: Source, { start, end }: Span): Span {
  return { start: source.lineAt(start).start, end: Math.min(source.lineAt(end).end + 1, source.text.length) };
}

/** Puts lines in at the start of a line, or at the end of a file whose last line has no line end. */
export function insertLines({ text }: Source, at: number, lines: string[]): Edit {
  const block = lines.join('\n');
  return { start: at, end: at, text: at === text.length && !text.endsWith('\n') ? `\n${block}` : `${block}\n` };
}
