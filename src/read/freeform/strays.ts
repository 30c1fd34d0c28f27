// The parts of a free note that have no heading: after a label, between tags, in a checkbox or in a sentence.
import { oncePerObject } from '../../base/memo.ts';
import { words } from '../../language/languages.ts';
import { CODE, isInCode, maskCode } from '../../markdown/code.ts';
import { type Entry, firstLine, newEntry, trimmed } from '../../markdown/entries.ts';
import { pieceOf } from '../../markdown/entry-text.ts';
import type { Markdown } from '../../markdown/markdown.ts';
import { readDate } from '../../schema/dates.ts';
import type { Shape } from '../../schema/shape.ts';
import { claimFields, type Occurrence } from '../fields.ts';
import { isPlaceholder } from '../placeholders.ts';
import type { Layout } from '../sections.ts';
import { isNotCurrent, sectionByCue } from './headings.ts';
import { findTagged } from './tagged.ts';

/** A longer note with no known word for it is mostly a manual, or says it in words of its own. */
const LONGEST_WITHOUT_NEXT_STEP = 1500;
/** In characters, on average, for a language that the word lists cover. */
const MOST_BETWEEN_COMMON_WORDS = 500;
/** Ends in a colon, or is a whole line in bold or in capitals. */
const LABEL = /^(?:([^:：`,，。.]{1,40})[:：](?!\/\/)[*_]{0,3}|\*\*([^*]{1,40})\*\*$|([A-Z][A-Z' -]{3,40})$)/;
const LAST_DATE = /(?<![\d-])\d{4}[-/年]\d\d?[-/月]\d\d?日?(?=[)）]?$)/;

const nextSentences = words('freeform.nextSentence').within(
  (any) => `((?<![^\\n])[^\\w\\n]{0,8}?|[.!;] |[。；！])${any}(?=[^]{3})`,
);

/** Where the properties that have neither a heading nor a line at the top are written. */
export function findStrays(wanted: Shape[], root: Shape, layout: Layout, markdown: Markdown): Map<Shape, Occurrence[]> {
  const current = layout.sections.filter(({ heading }) => !isNotCurrent(markdown.titleOf(heading)));
  const aboutState = current.filter(({ heading }, index) => index === 0 || root.cue?.test(markdown.titleOf(heading)));
  const state = aboutState.flatMap(({ content }) => withoutPast(content, markdown));
  const taken = root.properties.filter((shape) => !wanted.includes(shape));
  const found = claimFields(root, state, markdown.text, taken).fields;

  const unbound = [...layout.preamble, ...current.flatMap(({ shape, content }) => (shape ? [] : content))];
  for (const [shape, tagged] of findTagged(unbound, wanted, root, markdown)) found.set(shape, [tagged]);
  const boxes: Entry[] = [];
  findLabelled(unbound, { root, markdown, wanted, found, boxes });

  for (const shape of wanted.filter((it) => !found.has(it))) {
    let content: Entry[] = [];
    if (shape.role === 'next-action') content = boxes.length > 0 ? boxes : nextSentence(layout, markdown);
    else if (shape.role === 'updated') content = dateInTitle(layout, markdown);
    else if (shape.from === 'field' && shape.cue)
      content = afterCue(shape.cue, [...layout.preamble, ...state], markdown);
    if (content[0]) found.set(shape, [{ anchor: content[0], content }]);
  }
  return found;
}

function withoutPast(entries: Entry[], markdown: Markdown): Entry[] {
  return entries.filter((entry) => entry.kind !== 'heading' || !isNotCurrent(markdown.titleOf(entry)));
}

interface Search {
  root: Shape;
  markdown: Markdown;
  wanted: Shape[];
  found: Map<Shape, Occurrence[]>;
  /** The open checkboxes. */
  boxes: Entry[];
}

/** Finds the sections that are written as `Next: …`, or as a bold line above a list. Only the first of each counts. */
function findLabelled(all: Entry[], search: Search): void {
  const { root, markdown, wanted, found, boxes } = search;
  const entries = withoutPast(all, markdown);
  for (const [index, entry] of entries.entries()) {
    if (entry.checked === false) boxes.push(entry);
    if (entry.checked !== undefined) continue;
    const line = entry.kind === 'heading' ? undefined : firstLine(entry);
    const match = line && LABEL.exec(markdown.slice(line));
    const label = match?.[1] ?? match?.[2] ?? match?.[3];
    // "Priority: TBD" is an answer, and not a section left unfilled.
    const named = label ? root.findSection(label) : undefined;
    const byCue = label && !named ? sectionByCue(root, label) : undefined;
    const shape = (byCue && !isPlaceholder(match!.input.slice(match![0].length).trim()) ? byCue : named)?.shape;
    if (shape && wanted.includes(shape) && !found.has(shape)) {
      const value = pieceOf(line!, { start: line!.start + match![0].length, end: line!.end }, markdown.text);
      const below = entry === line ? blocksAfter(entries, index, value.start === value.end) : entry.children.slice(1);
      if (value.end > value.start || below.length > 0)
        found.set(shape, [{ anchor: line!, content: [value, ...below] }]);
    } else if (entry.kind !== 'table') {
      findLabelled(entry.children.slice(line ? 1 : 0), search);
    }
  }
}

/** The rest of a line's paragraph, and for a bare label the list or paragraph below. */
function blocksAfter(entries: Entry[], index: number, isBare: boolean): Entry[] {
  let end = index + 1;
  if (isBare && entries[end] && entries[end]!.kind !== 'heading') end++;
  while (entries[end]?.continues || (isBare && entries[end]?.kind === 'item')) end++;
  return entries.slice(index + 1, end);
}

/** Whether a next step may stand where it cannot be picked out: in a long note, in mid-sentence, or in another language. */
export function mayHideNextStep({ text }: Markdown): boolean {
  if (text.length > LONGEST_WITHOUT_NEXT_STEP) return true;
  if (nextSentences.isIn(text) || words('freeform.nextPhrase').isIn(text)) return true;
  return words('freeform.commonWords').allIn(text).length < Math.floor(text.length / MOST_BETWEEN_COMMON_WORDS);
}

/** Code is read too, since some notes are one fenced prompt. */
function nextSentence({ preamble, sections }: Layout, { text }: Markdown): Entry[] {
  const free = sections.filter(({ shape }) => !shape).flatMap(({ content }) => content);
  for (const entry of [...preamble, ...free]) {
    const rest = text.slice(entry.start, entry.end);
    const [match] = rest.matchAll(nextSentences.pattern);
    if (!match) continue;
    const index = match.index + match[1]!.length;
    if (entry.kind !== 'code' && isInCode(rest, index)) continue;
    const lineEnd = rest.indexOf('\n', index);
    const span = { start: entry.start + index, end: lineEnd < 0 ? entry.end : entry.start + lineEnd };
    return [newEntry('line', trimmed(text, span))];
  }
  return [];
}

function dateInTitle({ title }: Layout, markdown: Markdown): Entry[] {
  const match = title && LAST_DATE.exec(markdown.titleOf(title));
  if (!match || !readDate(match[0])?.date) return [];
  const start = title.children[0]!.start + match.index;
  return [newEntry('line', { start, end: start + match[0].length })];
}

const clauseOf = oncePerObject(
  (cue: RegExp) =>
    new RegExp(
      `(?:^|[.,;·] |[。，；])[*_]{0,2}${cue.source}[*_]{0,2} ?(?=${CODE}+(?:$| ?[.,;(（。，；·@—]| at ))`,
      'i',
    ),
);

/** A code span that ends a clause such as "On branch `main`", where that opens a sentence. */
function afterCue(cue: RegExp, entries: Entry[], markdown: Markdown): Entry[] {
  const clause = clauseOf(cue);
  for (const line of entries.flatMap((entry) => (entry.kind === 'quote' ? entry.children : entry)).map(firstLine)) {
    const text = line ? markdown.slice(line) : '';
    const match = cue.test(text) && clause.exec(maskCode(text));
    if (line && match)
      return [pieceOf(line, { start: line.start + match.index + match[0].length, end: line.end }, markdown.text)];
  }
  return [];
}
