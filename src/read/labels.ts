import { matchesOf } from '../base/text.ts';
import { LETTERS } from '../language/words.ts';
import { isInCode } from '../markdown/code.ts';
import type { Entry } from '../markdown/entries.ts';
import { pieceOf } from '../markdown/entry-text.ts';
import { readName } from '../schema/names.ts';
import type { NameMatch, Shape } from '../schema/shape.ts';

export interface Label {
  match: NameMatch;
  remark: string;
  /** The rest of the line, which may be empty. */
  value: Entry;
}

const LONGEST_LABEL = 120;
const LONGEST_SPLIT_LINE = 2000;
const MOST_COLONS = 8;
const COLON = /[:：]/g;
const OPENING_EMPHASIS = new RegExp(`^[^\\w*\`${LETTERS}]{0,4}(\\*{1,3}|_{1,3}|\`)`);
/** What may stand between one field and the next on a line. */
const SEPARATOR = new RegExp(
  `[.;,!?] +|[。；，、！？|｜·•(（[【→]\\s*|\\s[-–—]+\\s|—+|(?<=[\`)）])\\s|\\s{2,}|\\s(?=\\*\\*|[A-Z${LETTERS}])`,
  'g',
);
const SEPARATOR_LEFT_OVER = /[\s|｜·•,，、;；(（[【→–—-]/;

/** Reads `Key: value`, in any emphasis and either colon width, where Key names one of the shape's fields. */
export function readLabel(line: Entry, shape: Shape, source: string): Label | undefined {
  const text = source.slice(line.start, Math.min(line.end, line.start + LONGEST_LABEL));
  for (const { index: colon } of matchesOf(COLON, text, 3)) {
    const label = text.slice(0, colon);
    const match = shape.findField(label);
    if (!match || text.startsWith('//', colon + 1) || followsOtherText(label, shape)) continue;

    const value = { start: line.start + colon + 1, end: line.end };
    const opening = OPENING_EMPHASIS.exec(label);
    const mark = opening?.[1];
    if (mark && !label.slice(opening[0].length).trimEnd().includes(mark)) {
      const closing = /^\s?[*_`]{1,3}/.exec(source.slice(value.start, value.start + 4))?.[0];
      if (closing?.trim().startsWith(mark)) value.start += closing.indexOf(mark) + mark.length;
      else if (source.endsWith(mark, value.end)) value.end -= mark.length;
    }
    return { match, remark: readName(label).remark, value: pieceOf(line, value, source) };
  }
  return undefined;
}

/** `补用例 — Status` looks like a name in two languages, but is an item's text and then a label. */
function followsOtherText(label: string, shape: Shape): boolean {
  const end = label.search(/[|｜]|——|\s[-–—]/);
  return (
    end > 0 && !shape.findField(label.slice(0, end)) && new RegExp(`[a-z${LETTERS}]`, 'i').test(label.slice(0, end))
  );
}

/** Reads a line that is a field's name and nothing else, as a subheading is. */
export function readBareLabel(line: Entry, shape: Shape, source: string): Label | undefined {
  const text = source.slice(line.start, line.end);
  const match = shape.findField(text);
  const value = pieceOf(line, { start: line.end, end: line.end }, source);
  return match && { match, remark: readName(text).remark, value };
}

/** Whether the line opens with some label, known or not. */
export function looksLabelled(line: Entry, source: string): boolean {
  return /^[^\s:：`,，。]+(?: [^\s:：`,，。]+){0,2}(?::[*_]*(?:\s|$)|：)/.test(
    source.slice(line.start, Math.min(line.end, line.start + 40)),
  );
}

/** Cuts a line such as `Add a case. Acceptance: it passes` before each label of a wanted field. */
export function splitAtLabels(line: Entry, shape: Shape, wanted: Set<Shape>, source: string): Entry[] {
  const text = source.slice(line.start, Math.min(line.end, line.start + LONGEST_SPLIT_LINE));
  const pieces: Entry[] = [];
  let start = 0;
  let searched = 0;
  let isBracketed = false;
  for (const { index: colon } of matchesOf(COLON, text, MOST_COLONS)) {
    const from = Math.max(searched, colon - 40);
    searched = colon + 1;
    const cut = matchesOf(SEPARATOR, text.slice(from, colon))
      .slice(-3)
      .map((separator) => from + separator.index + separator[0].length)
      .find((at) => wanted.has(shape.findField(text.slice(at, colon))?.shape as Shape));
    if (cut === undefined || isInCode(text, colon)) continue;

    let end = cut;
    while (end > start && SEPARATOR_LEFT_OVER.test(text[end - 1]!)) end--;
    if (end === start) continue;
    isBracketed ||= /[(（[【]/.test(text.slice(end, cut));
    pieces.push(pieceOf(line, { start: line.start + start, end: line.start + end }, source));
    start = cut;
  }
  if (start === 0) return [line];
  const closing = isBracketed ? (/[)）\]】][.。]?$/.exec(source.slice(line.end - 2, line.end))?.[0].length ?? 0) : 0;
  return [...pieces, pieceOf(line, { start: line.start + start, end: line.end - closing }, source)];
}
