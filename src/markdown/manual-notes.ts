import names from '../../schemas/data/notes-markers.json' with { type: 'json' };
import { escapeRegExp, type Span } from '../base/text.ts';
import { FenceTracker } from './fences.ts';

export interface NotesMarker extends Span {
  kind: 'start' | 'end';
}

/** The block of a document that belongs to a person. */
export interface Notes {
  markers: NotesMarker[];
  /** From the end of the start marker's line to the start of the end marker's. Absent unless both are there. */
  content?: Span;
  /** What the parser and the rules must not see. */
  hidden?: Span;
}

export const NOTES_START = `<!-- ${names.start} -->`;
export const NOTES_END = `<!-- ${names.end} -->`;
const MARKER = new RegExp(`^ {0,3}<!--\\s*(?:(${escapeRegExp(names.start)})|${escapeRegExp(names.end)})\\s*-->\\s*$`);
/** Anywhere but in a code span, where it is talked about. */
const LOOSE_MARKER = new RegExp(
  `(?<!\`)<!-{1,3}\\s{0,9}(?:${Object.values(names).map(escapeRegExp).join('|')})[ -]{0,9}>?`,
  'i',
);

export function isNotesMarker(line: string): boolean {
  return MARKER.test(line);
}

/** Scans lines and does not parse, so that nothing inside the block, such as an open fence, can affect the result. */
export function findNotes(text: string): Notes {
  const markers: NotesMarker[] = [];
  if (!text.includes(names.start) && !text.includes(names.end)) return { markers };

  const fences = new FenceTracker();
  let start = 0;
  for (const line of text.split('\n')) {
    const isInside = markers.at(-1)?.kind === 'start';
    const match = (isInside || !fences.isCode(line)) && MARKER.exec(line);
    if (match) markers.push({ kind: match[1] ? 'start' : 'end', start, end: start + line.length });
    start += line.length + 1;
  }

  const opening = markers.find((marker) => marker.kind === 'start');
  if (!opening) return { markers };
  const closing = markers.find((marker) => marker.kind === 'end' && marker.start > opening.start);
  if (closing) {
    const content = { start: opening.end, end: closing.start };
    return { markers, content, hidden: { start: opening.start, end: closing.end } };
  }
  // With no end marker the notes most likely run to the next heading.
  const heading = text.indexOf('\n#', opening.end);
  return { markers, hidden: { start: opening.start, end: heading < 0 ? text.length : heading } };
}

/** What looks like notes in a file that has no marker: between markers that share a line with text, or stand in code. */
export function textInFailedMarkers(text: string): string {
  const [, ...pieces] = text.split(LOOSE_MARKER);
  return (pieces.length > 1 ? pieces.slice(0, -1) : pieces).join('\n');
}

/** Whether there is either no block or exactly one, so that it is clear which text is the person's. */
export function hasSoundMarkers({ markers, content }: Notes): boolean {
  return markers.length === (content ? 2 : 0);
}
