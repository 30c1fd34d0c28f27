// Whether a person's manual notes were lost. It works on lines, so that a file that cannot be parsed is guarded too.
import { addTo } from '../base/groups.ts';
import { lastAtOrBefore, type Span } from '../base/text.ts';
import { MASK } from '../secrets/redact.ts';
import { findNotes, hasSoundMarkers, isNotesMarker } from './manual-notes.ts';
import { Markdown } from './markdown.ts';
import type { Source } from './source.ts';

/** What became of the lines of the manual notes. Blank lines, trailing spaces and line ends are an editor's to change. */
export interface NotesChange {
  added: string[];
  /** Gone, changed or moved. */
  lost: string[];
  /** Still there, with other words in place of a secret. */
  redacted: string[];
}

export interface NotesLoss extends NotesChange {
  /** Those of the lost lines that the other side of a merge brought. */
  unmerged: string[];
  isBlockGone: boolean;
  /** Whether the block went or other text changed too, which is an agent's doing rather than the owner's. */
  isRewrite: boolean;
  /** Where to report it. */
  span: Span;
}

const MASKED = new RegExp(`[\`"'*]{0,3}${MASK}+[\`"'*]{0,3}`);
/** What stands in a secret's place is a few words on its line, such as the name of a variable. */
const LONGEST_STAND_IN = 100;
const MOST_SEARCHED = 100;
/** What git adds to the two sides of a conflict, the lines of their base included. */
const CONFLICT_MARKS = /^(?:(?:<{7}|>{7}) .*|(?:\|{7} .*\n(?:(?!={7}$).*\n){0,1000})?={7})$/gm;

/** The lines of the manual notes, with secrets masked. Where the markers are broken, each line that may be one. */
export function manualLinesOf(source: Source | undefined): string[] {
  return manualLinesIn(source?.text ?? '');
}

export function manualLinesIn(text: string): string[] {
  const { markers, hidden } = findNotes(text);
  const later = markers.flatMap(({ kind, end }, at) => {
    const next = markers[at + 1];
    return kind === 'start' && next?.kind === 'end' && end > hidden!.end ? { start: end, end: next.start } : [];
  });
  const blocks = (hidden ? [hidden, ...later] : []).map(({ start, end }) => text.slice(start, end));
  const withoutMarks = (block: string): string => (hasConflict(block) ? block.replace(CONFLICT_MARKS, '') : block);
  return blocks.flatMap((block) => linesOf(withoutMarks(block))).filter((line) => !isNotesMarker(line));
}

/** A file in conflict, with the lines of both sides. Any other is returned as it is. */
export function withBothSides(markdown: Markdown, allowedSecrets: RegExp[]): Markdown {
  const { raw } = markdown.source;
  if (!hasConflict(raw)) return markdown;
  const marks = new RegExp(`${CONFLICT_MARKS.source}\n?`, 'gm');
  return new Markdown(
    raw.replaceAll('\r\n', '\n').replace(marks, '').replaceAll('\n', markdown.source.lineEnd),
    allowedSecrets,
  );
}

export function hasConflict(text: string): boolean {
  return /^(?:<{7}|>{7}) \S/m.test(text);
}

/** What two sides' manual notes come to once they are merged: all lines but those that one side took out. */
export function mergedLines(ours: string[], theirs: string[], base: string[]): { kept: string[]; added: string[] } {
  const [inOurs, inTheirs, inBase] = [ours, theirs, base].map((it) => new Set(it));
  return {
    kept: ours.filter((line) => inTheirs!.has(line) || !inBase!.has(line)),
    added: theirs.filter((line) => !inOurs!.has(line) && !inBase!.has(line)),
  };
}

/** With `isAnywhere`, a line is kept wherever it stands in the file. So it is where the markers are broken. */
export function compareNotes(before: string[], after: Source | undefined, isAnywhere = false): NotesChange {
  const isLoose = after !== undefined && (isAnywhere || !hasSoundMarkers(findNotes(after.text)));
  const keyOf = (line: string): string => (isLoose ? line.trim() : line);
  const now = isLoose ? linesOf(after.text) : manualLinesOf(after);
  const positions = new Map<string, number[]>();
  for (const [at, line] of now.entries()) addTo(positions, keyOf(line), at);
  const [lost, redacted]: [string[], string[]] = [[], []];
  const kept = new Set<number>();
  let last = -1;
  for (const line of before) {
    const places = positions.get(keyOf(line)) ?? [];
    const same = places[lastAtOrBefore(places, last) + 1];
    const at = same ?? (line.includes(MASK) ? findRedacted(line, now, last) : undefined);
    if (same === undefined) (at === undefined ? lost : redacted).push(line);
    if (at === undefined) continue;
    // A line that was all secret may have left nothing, or any words.
    if (at === last && same === undefined) kept.add(at + 1);
    if (same !== undefined || (now[at]?.length ?? 0) <= line.length + LONGEST_STAND_IN) kept.add(at);
    if (!isAnywhere) last = at;
  }
  return { added: isLoose ? [] : now.filter((_, at) => !kept.has(at)), lost, redacted };
}

/** Undefined when no line of the previous version's manual notes is lost, nor one that the other side of a `merge` added. */
export function findNotesLoss(
  previous: Markdown | undefined,
  current: Markdown | undefined,
  merge?: { theirs: string[]; base: string[] },
): NotesLoss | undefined {
  if (!current || (!merge && (!previous?.notes.hidden || previous === current))) return undefined;
  const { notes, source } = current;
  const { kept, added } = mergedLines(manualLinesOf(previous?.source), merge?.theirs ?? [], merge?.base ?? []);
  const change = compareNotes(kept, source);
  const unmerged = compareNotes(added, source, true).lost;
  if (change.lost.length + unmerged.length === 0) return undefined;
  const isBlockGone = notes.markers.length === 0;
  const isRewrite =
    isBlockGone || unmerged.length > 0 || linesOf(previous!.text).join('\n') !== linesOf(current.text).join('\n');
  const lost = [...change.lost, ...unmerged];
  return { ...change, lost, unmerged, isBlockGone, isRewrite, span: notes.markers[0] ?? source.lastLine() };
}

/** The manual notes as they were saved, for a writer that must keep them byte for byte. */
export function rawNotes({ source }: { source: Source }): string | undefined {
  const notes = findNotes(source.text);
  const block = notes.content ?? notes.hidden;
  return block && source.rawSlice(block);
}

/** Those that are not blank, without trailing space. */
export function linesOf(text: string): string[] {
  return text
    .split(/[\r\n]/)
    .map((line) => line.trimEnd())
    .filter(Boolean);
}

/** A line that held a secret lives on in a nearby one that has the words around the secret. */
function findRedacted(line: string, now: string[], last: number): number | undefined {
  const pieces = line.split(MASKED).map((piece) => piece.trim());
  if (!/[^\s\-*+>.]/.test(pieces.join(''))) return last;
  const index = now
    .slice(last + 1, last + MOST_SEARCHED)
    .findIndex((it) => pieces.every((piece) => it.includes(piece)));
  return index < 0 ? undefined : last + 1 + index;
}
