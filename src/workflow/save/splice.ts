import { rawNotes } from '../../markdown/compare-notes.ts';
import { NOTES_END, NOTES_START } from '../../markdown/manual-notes.ts';
import type { Markdown } from '../../markdown/markdown.ts';
import type { Document } from '../../read/document.ts';

/** The candidate with the old file's notes byte for byte, and with its line ends and BOM. */
export function withOldNotes(candidate: Document, old: Markdown): string {
  const { source } = candidate.markdown;
  const lineEnd = /[\r\n]/.test(old.source.raw) ? old.source.lineEnd : source.lineEnd;
  const restyled = (text: string): string => text.replace(/\r\n|\n|\r/g, lineEnd);
  const bom = old.source.raw.startsWith('\uFEFF') ? '\uFEFF' : '';
  const slice = (start: number, end = source.text.length): string => source.rawSlice({ start, end });

  const notes = rawNotes(old);
  // With a block added, an empty candidate would no longer look empty.
  if (notes === undefined || candidate.isEmpty) return bom + restyled(slice(0));
  const { content } = candidate.markdown.notes;
  if (content) return bom + restyled(slice(0, content.start)) + notes + restyled(slice(content.end));

  const { offset, heading } = placeForBlock(candidate);
  const before = `${slice(0, offset)}\n\n${heading}${NOTES_START}`;
  return bom + restyled(before) + notes + restyled(NOTES_END + (slice(offset).trim() ? slice(offset) : '\n'));
}

/** At the end of the notes section, or else of the file. */
function placeForBlock({ layout, markdown, format, language }: Document): { offset: number; heading: string } {
  const section = layout.sections.find(({ shape }) => shape?.role === 'notes');
  if (section) {
    const last = section.content.at(-1) ?? markdown.headingSpan(section.heading);
    return { offset: markdown.source.lineAt(last.end - 1).end, heading: '' };
  }
  const shape = format.sections.find(({ role }) => role === 'notes');
  const offset = markdown.source.lineAt(markdown.source.lastLine().end).end;
  return { offset, heading: shape ? `## ${format.headingOf(shape, language)}\n\n` : '' };
}
