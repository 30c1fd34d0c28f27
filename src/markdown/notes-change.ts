import { MASK } from '../secrets/redact.ts';
import { lastAtOrBefore, type Span } from '../base/text.ts';
import type { Markdown } from './markdown.ts';
import { findNotes, hasSoundMarkers, isNotesMarker } from './notes.ts';
import type { Source } from './source.ts';

/** What happened to the notes of the previous version. */
export interface NotesLoss {
  /** How many of their lines were lost, changed or moved. */
  lines: number;
  isBlockGone: boolean;
  /** Whether anything outside the notes changed too. */
  isRestChanged: boolean;
  /** Where to report it. */
  span: Span;
}

const MASKED = new RegExp(`[\`"'*]{0,3}${MASK}+[\`"'*]{0,3}`);

/** Undefined when every line is still there, in order. Adding lines and redacting a secret lose nothing. */
export function findNotesLoss(previous: Markdown, current: Markdown): NotesLoss | undefined {
  const old = noteLinesOf(previous.source, previous.notes);
  if (old.length === 0) return undefined;

  const { notes, source } = current;
  const isBlockGone = notes.markers.length === 0;
  const lines = lostLines(old, current).length;
  if (lines === 0) return undefined;
  const isRestChanged = linesOf(previous.text).join('\n') !== linesOf(current.text).join('\n');
  return { lines, isBlockGone, isRestChanged, span: notes.markers[0] ?? source.lastLine() };
}

/** The lines of the notes, with secrets masked. */
export function noteLinesOf(source: Source, notes = findNotes(source.text)): string[] {
  const block = notes.content ?? notes.hidden;
  return block ? linesOf(source.slice(block)).filter((line) => !isNotesMarker(line)) : [];
}

/** Those of the `old` note lines that a file no longer has as notes, in their order. */
export function lostLines(old: string[], current: Markdown | undefined): string[] {
  if (!current?.notes.markers.length) return old;
  const { notes, source } = current;
  // Where the markers are broken, another rule says so, and the lines may stand anywhere.
  return missingFrom(old, linesOf(notes.content && hasSoundMarkers(notes) ? source.slice(notes.content) : source.text));
}

/** Blank lines and trailing spaces are an editor's to change. */
/** Those that are not blank, without trailing space. */
export function linesOf(text: string): string[] {
  return text
    .split(/[\r\n]/)
    .map((line) => line.trimEnd())
    .filter(Boolean);
}

function missingFrom(old: string[], now: string[]): string[] {
  const positions = new Map<string, number[]>();
  for (const [index, line] of now.entries()) {
    if (!positions.has(line)) positions.set(line, []);
    positions.get(line)!.push(index);
  }

  const lost: string[] = [];
  let last = -1;
  for (const line of old) {
    const found = line.includes(MASK) ? findRedacted(line, now, last) : nextAfter(positions.get(line) ?? [], last);
    if (found === undefined) lost.push(line);
    else last = found;
  }
  return lost;
}

function nextAfter(positions: number[], last: number): number | undefined {
  return positions[lastAtOrBefore(positions, last) + 1];
}

/** A line that held a secret lives on in a nearby one that has the words around the secret. */
function findRedacted(line: string, now: string[], last: number): number | undefined {
  const pieces = line.split(MASKED).map((piece) => piece.trim());
  if (!/[^\s\-*+>.]/.test(pieces.join(''))) return last;
  const index = now.slice(last + 1, last + 100).findIndex((it) => pieces.every((piece) => it.includes(piece)));
  return index < 0 ? undefined : last + 1 + index;
}
