import { MASK } from '../secrets/redact.ts';
import { lastAtOrBefore, type Span } from '../base/text.ts';
import type { Markdown } from './markdown.ts';
import { hasSoundMarkers, isNotesMarker } from './notes.ts';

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
  const before = previous.notes.content ?? previous.notes.hidden;
  const old = before ? linesOf(previous.source.slice(before)).filter((line) => !isNotesMarker(line)) : [];
  if (old.length === 0) return undefined;

  const { notes, source } = current;
  const isBlockGone = notes.markers.length === 0;
  // Where the markers are broken, another rule says so, and the lines may stand anywhere.
  const now = linesOf(notes.content && hasSoundMarkers(notes) ? source.slice(notes.content) : source.text);
  const lines = isBlockGone ? old.length : countLost(old, now);
  if (lines === 0) return undefined;
  const isRestChanged = linesOf(previous.text).join('\n') !== linesOf(current.text).join('\n');
  return { lines, isBlockGone, isRestChanged, span: notes.markers[0] ?? source.lastLine() };
}

/** Blank lines and trailing spaces are an editor's to change. */
function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean);
}

function countLost(old: string[], now: string[]): number {
  const positions = new Map<string, number[]>();
  for (const [index, line] of now.entries()) {
    if (!positions.has(line)) positions.set(line, []);
    positions.get(line)!.push(index);
  }

  let lost = 0;
  let last = -1;
  for (const line of old) {
    const found = line.includes(MASK) ? findRedacted(line, now, last) : nextAfter(positions.get(line) ?? [], last);
    if (found === undefined) lost++;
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
