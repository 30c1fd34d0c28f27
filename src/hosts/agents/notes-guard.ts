// Works on lines and not on a parse, so that the notes of a file that cannot be read are guarded too.
import { linesOf, noteLinesOf } from '../../markdown/notes-change.ts';
import { findNotes, hasSoundMarkers, isNotesMarker, type Notes, textInFailedMarkers } from '../../markdown/notes.ts';
import type { Source } from '../../markdown/source.ts';
import { labelMasks, MASK } from '../../secrets/redact.ts';

const MASKED_VALUE = new RegExp(`[\`"'*]{0,3}${MASK}+(?:\\n${MASK}+)*[\`"'*]{0,3}`);
/** What stands in a secret's place is a few words on its line, such as the name of a variable. */
const STAND_IN = /^.{0,100}$/;
const PIECE_LENGTH = 5;

/**
 * Whether `after` has the notes of `before` and no others, line ends and redacted secrets aside.
 * Where there was no block, there is nothing of a person's to keep.
 */
export function keepsNotes(before: Source, after: Source): boolean {
  const old = findNotes(before.text);
  if (!hasSoundMarkers(old) || !old.content) return keepsLines(before, old, after);

  const { content } = findNotes(after.text);
  const oldText = before.slice(old.content);
  if (oldText.trim() === '') return !content || after.slice(content).trim() === '';
  if (!content) return false;
  const saved = (text: string): string => text.replace(/\r\n?/g, '\n');
  if (saved(before.rawSlice(old.content)) === saved(after.rawSlice(content))) return true;
  return oldText.includes(MASK) && isRedaction(oldText, after.slice(content));
}

/** Whether a line that an edit removes is more like the notes than like the rest, whatever its marks and spacing. */
export function quotesNotes(source: Source, removed: string): boolean {
  const { hidden } = findNotes(source.text);
  if (!hidden) return false;
  const notes = lettersOf(source.rawSlice(hidden));
  const rest = lettersOf(source.text.slice(0, hidden.start) + source.text.slice(hidden.end));
  const [inNotes, inRest] = [new Set(piecesOf(notes)), new Set(piecesOf(rest))];
  return linesOf(removed).some((line) => {
    const letters = lettersOf(line);
    if (letters.length < PIECE_LENGTH) return notes.includes(letters) && !rest.includes(letters);
    const pieces = piecesOf(letters);
    const shared = (known: Set<string>): number => pieces.filter((piece) => known.has(piece)).length;
    return shared(inNotes) > Math.max(shared(inRest), pieces.length / 2);
  });
}

/** Whether the only change to the notes is that some of the `lost` lines are back. */
export function restoresNotes(before: Source, after: Source, lost: string[]): boolean {
  const [old, now] = [noteLinesOf(before), noteLinesOf(after)];
  const known = new Set([...old, ...lost]);
  const kept = new Set(now);
  const isSound = lost.length > 0 && hasSoundMarkers(findNotes(after.text));
  return isSound && old.every((line) => kept.has(line)) && now.every((line) => known.has(line));
}

function lettersOf(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');
}

function piecesOf(letters: string): string[] {
  return Array.from({ length: letters.length - PIECE_LENGTH + 1 }, (_, at) => letters.slice(at, at + PIECE_LENGTH));
}

/** Broken markers must be open to repair, so it is enough that each line that may be a note is still there. */
function keepsLines(before: Source, { markers, hidden }: Notes, after: Source): boolean {
  const blocks = markers.flatMap(({ kind, end }, index) => {
    const next = markers[index + 1];
    return kind === 'start' && next?.kind === 'end' ? { start: end, end: next.start } : [];
  });
  const kept = new Set(linesOf(after.text).map((line) => line.trim()));
  const texts = [...(hidden ? [hidden] : []), ...blocks].map((block) => before.slice(block));
  return (markers.length > 0 ? texts : [textInFailedMarkers(before.text)])
    .flatMap(linesOf)
    .every((line) => kept.has(line.trim()) || isNotesMarker(line) || line.includes(MASK));
}

/** Whether `after` is `before` with only its masked values replaced. */
function isRedaction(before: string, after: string): boolean {
  const [first = '', ...pieces] = before.split(MASKED_VALUE);
  if (!after.startsWith(first)) return false;
  let position = first.length;
  return pieces.every((piece, index) => {
    const start = index === pieces.length - 1 ? after.length - piece.length : after.indexOf(piece, position);
    const fits = start >= position && after.startsWith(piece, start);
    const standIn = after.slice(position, start);
    position = start + piece.length;
    return fits && STAND_IN.test(labelMasks(standIn));
  });
}
