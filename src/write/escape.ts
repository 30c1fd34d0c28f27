// Values are Markdown text. Their inline markup is kept, and whatever would act as structure is escaped.
import notesMarkers from '../../schemas/data/notes-markers.json' with { type: 'json' };
import { escapeRegExp } from '../base/text.ts';
import type { WordList } from '../language/words.ts';
import { replaceProse } from '../markdown/code.ts';
import { escapeCharacter, escapeEscapes } from '../markdown/entry-text.ts';
import { FenceTracker } from '../markdown/fences.ts';

/**
 * How hard a value is escaped. A step is uglier than the one before, so a writer reads its result back and takes the
 * next step only for a value that came back changed.
 */
export const Guard = {
  /** Headings, notes markers, lint comments and blocks left open. */
  structure: 0,
  lineBreaks: 1,
  /** Colons, and the words that introduce a field. */
  labels: 2,
  everything: 3,
} as const;

// eslint-disable-next-line no-control-regex
const UNSEEN = /[\0-\x08\x0b-\x1f\x7f-\xa0\u2028-\u202f\u2066-\u2069\ufeff\ud800-\udfff]/gu;
const MARKER_NAMES = Object.values(notesMarkers).map(escapeRegExp).join('|');
const NOTES_MARKER = new RegExp(`<(!--\\s{0,99}(?:${MARKER_NAMES})\\s{0,99}--)>`, 'g');
const OPENS_BLOCK = /^(?:(?:#{1,6}|[-*+]|\d{1,9}[.)]|\[[ xX]\])(?:\s|$)|[><|]|```|~~~|[-=_* \t]+$|\[[^\]]*\]:)/;
const HEADING = /^(\s*)(#{1,6})(?:\s|$)/;
const UNDERLINE = /^\s*(?:=+|-+)$/;
/** HTML blocks that a blank line does not end. */
const LONG_HTML = /^\s*<(?:[?!]|script|pre|style|textarea)/i;

/** Any text as one line. Pass a higher `guard`, and the item's `cues`, if it does not read back the same. */
export function asLine(text: string, guard: number = Guard.lineBreaks, cues: WordList[] = []): string {
  const line = asInline(text, guard, cues);
  return OPENS_BLOCK.test(line) ? escapeFirst(line) : line;
}

/** As `asLine`, for a place where no block can open, such as a heading. */
export function asInline(text: string, guard: number = Guard.lineBreaks, cues: WordList[] = []): string {
  const line = guard < Guard.everything ? guardLabels(asText(text), guard, cues) : guardEverything(text, cues);
  return line.replaceAll('\n', escapeCharacter);
}

export function asCell(text: string, guard?: number, cues?: WordList[]): string {
  // After a backslash, the usual escape would be an escaped backslash and a real pipe.
  return asLine(text, guard, cues).replace(/(\\?)\|/g, (_, slash) => (slash ? slash + escapeCharacter('|') : '\\|'));
}

/** A value as lines that may hold lists, code, and headings from level `shallowest` down. */
export function asLines(text: string, shallowest = Infinity): string[] {
  return closedBlocks(asText(text), shallowest);
}

/** As `asLines`, for the Markdown that a document carries beside its data, whose comments stay comments. */
export function asCarriedLines(text: string, shallowest: number): string[] {
  return closedBlocks(withoutMarkers(visible(text)), shallowest);
}

/** A name or a path in a code span. */
export function asCode(text: string): string {
  return `\`${asText(text).replace(/[`\n]|<(?=!--)/g, escapeCharacter)}\``;
}

export function opensBlock(line: string): boolean {
  return OPENS_BLOCK.test(line);
}

/** Keeps a line of text from being taken for a notes marker, by us or by a tool that searches for one. */
export function withoutMarkers(text: string): string {
  return text.replace(NOTES_MARKER, (_, inner: string) => escapeCharacter('<') + inner + escapeCharacter('>'));
}

export function escapeFirst(line: string): string {
  return line.replace(/[^\s\ud800-\udfff]/, escapeCharacter);
}

function visible(text: string): string {
  return escapeEscapes(text).replace(UNSEEN, escapeCharacter);
}

function asText(text: string): string {
  return withoutMarkers(visible(text)).replace(/<(?=!--\s{0,99}lint\s)/g, escapeCharacter);
}

function guardLabels(text: string, guard: number, cues: WordList[]): string {
  if (guard < Guard.labels) return text;
  const pattern = new RegExp(['[:：](?!//)', ...cues.map((cue) => cue.source)].join('|'), 'gi');
  return replaceProse(text, (it) => it.replace(pattern, escapeFirst));
}

/** An escape ends in a semicolon, which would act as a separator before a space. So that space is escaped too. */
function guardEverything(text: string, cues: WordList[]): string {
  const marks = '[!-/:-@[-`{-~\\u2013\\u2014\\u2192\\u3001-\\u3011\\uff01-\\uff1f\\uff5c\\n]';
  const pattern = new RegExp(`(?:${marks}|${UNSEEN.source}|^[^\\u{10000}-\\u{10ffff}])\\s*`, 'gu');
  const escaped = text.replace(pattern, (match) => match.replace(/[^]/g, escapeCharacter));
  return guardLabels(escaped, Guard.labels, cues);
}

function closedBlocks(text: string, shallowest: number): string[] {
  const lines = text.split('\n');
  const fences = new FenceTracker();
  let isCode = lines.map((line) => fences.isCode(line));
  const areFencesClosed = !fences.isOpen;
  if (!areFencesClosed) isCode = [];
  const lastClose = lines.findLastIndex((line) => line.includes('-->'));

  return lines.map((line, index) => {
    if (isCode[index]) return line;
    const isHeading = (HEADING.exec(line)?.[2]!.length ?? Infinity) < shallowest;
    const isUnderline = UNDERLINE.test(line) && Boolean(lines[index - 1]);
    // No blank line follows a field, so there any HTML block would take in the next field.
    const opensHtml = shallowest === Infinity ? /^\s*<[/a-z?!]/i.test(line) : LONG_HTML.test(line);
    const staysOpen = opensHtml && !(/^\s*<!--/.test(line) && index <= lastClose);
    if (isHeading || isUnderline || staysOpen) return escapeFirst(line);
    return areFencesClosed ? line : line.replace(/`{3,}|~{3,}/, (fence) => fence.replace(/./g, escapeCharacter));
  });
}
