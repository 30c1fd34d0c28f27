// A candidate that is valid, but is what a failed model call or a shell made of a note.
import { matchesOf, quote } from '../../base/text.ts';
import { linesOf } from '../../markdown/compare-notes.ts';
import type { Markdown } from '../../markdown/markdown.ts';
import type { Document } from '../../read/document.ts';

const LOST_LETTERS = /\ufffd+|\?{3,}/g;

/** Why the candidate must not replace the old note, if it is such a one. */
export function describeWreck(candidate: Document, old: Markdown): string | undefined {
  const { text, headings, tree } = candidate.markdown;
  const lostIn = (it: string): number => matchesOf(LOST_LETTERS, it).length;
  if (lostIn(text) > lostIn(old.text) + 1 || isFlattened(text, old.text)) {
    return 'The candidate has question marks in place of letters, as a pipe in PowerShell 5 leaves them. Write it to a UTF-8 file, and save that';
  }
  const hasOutline = headings.length > 0 || tree.children.some(({ type }) => type === 'list' || type === 'table');
  const hasStep = candidate.withRole('next-action').length > 0;
  if (hasOutline || hasStep || (old.headings.length === 0 && text.length * 2 > old.text.length)) return undefined;
  return `The candidate has no heading, list or next step, so it may be a model's error and no note: ${quote(text)}. If it is one, give it a heading`;
}

/** Whether the text is all ASCII, and has a line of the old one with `?` for whatever was not. */
function isFlattened(text: string, old: string): boolean {
  const beyondAscii = /[^\0-\x7f]/;
  if (!text.includes('?') || beyondAscii.test(text)) return false;
  const flat = (line: string): string => line.replace(/(?:\?|[^\0-\x7f])+/g, '?');
  const lines = new Set(linesOf(text).map(flat));
  return linesOf(old).some((line) => beyondAscii.test(line) && lines.has(flat(line)));
}
