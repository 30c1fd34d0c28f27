// The words that stand around a place in a document.
import type { Document } from '../read/document.ts';
import { CODE } from '../markdown/code.ts';
import { type Entry, firstLine, spanOf } from '../markdown/entries.ts';
import { oncePerObject } from '../base/memo.ts';
import { lastAtOrBefore, type Span } from '../base/text.ts';

/** How far from a mention its sentence is read. */
const REACH = 300;
const SENTENCE_END = /[.!?][*_)]*\s+(?![a-z])|[。！？]/;
const FILLER = '\0';
const LINK_TARGET = /\]\([^()\s]*\)/g;
const CLAUSE_END = /[,;，；、()（）|]|\s[-–—]\s|—/;
/** Stands for a code span, whose words are no part of the sentence. */
export const SPAN = CODE;

export interface Wording {
  /** The two halves of its sentence. */
  before: string;
  after: string;
  /** As `after`, without the sentence that follows. */
  rest: string;
  /** The text of all that introduces it. */
  leads: string;
  isOpenBox: boolean;
  isStruck: boolean;
}

/** Several rules ask about the same places. */
const readIn = oncePerObject<Document, Map<string, Wording>>(() => new Map());

export function wordsAround(document: Document, span: Span): Wording {
  const [known, key] = [readIn(document), `${span.start}-${span.end}`];
  let wording = known.get(key);
  if (!wording) known.set(key, (wording = readAround(document, span)));
  return wording;
}

function readAround(document: Document, span: Span): Wording {
  const { text, codeSpans } = document.markdown;
  const { block, leads, isOpenBox } = surroundingsOf(document, span.start);
  const { masked, starts } = maskedText(document);
  // Around a name in a command, the command's other words count.
  const node = codeSpans[lastAtOrBefore(starts, span.start - 1)];
  const own = node && spanOf(node).end > span.end ? spanOf(node) : span;
  const from = Math.max(block.start, span.start - REACH);
  const to = Math.min(block.end, span.end + REACH);
  const before = masked.slice(from, own.start) + text.slice(Math.max(own.start, from), span.start).replaceAll('`', '');
  const following = text.slice(span.end, Math.min(own.end, to)).replaceAll('`', '') + masked.slice(own.end, to);
  const [after = '', next = ''] = prose(following).split(SENTENCE_END);
  return {
    before: prose(before).split(SENTENCE_END).at(-1)!,
    // With the next sentence if that names nothing else, as in "`a/b.js` held the parser. Deleted since."
    after: `${after} ${next.includes(SPAN) ? '' : next}`,
    rest: after,
    leads: leads.map(({ start, end }) => prose(masked.slice(Math.max(start, end - REACH), end))).join('\n'),
    isOpenBox,
    isStruck: before.split('~~').length % 2 === 0,
  };
}

/** The text with each code span as SPAN and filler, which keeps the positions. */
const maskedText = oncePerObject(({ markdown: { text, codeSpans } }: Document) => {
  const spans = codeSpans.map(spanOf);
  const pieces = spans.map(
    ({ start, end }, at) => text.slice(spans[at - 1]?.end ?? 0, start) + SPAN.padEnd(end - start, FILLER),
  );
  return { masked: pieces.join('') + text.slice(spans.at(-1)?.end ?? 0), starts: spans.map(({ start }) => start) };
});

/** The two halves of the clause around a place, and its whole sentence without the place itself. */
export function clauseAround(document: Document, span: Span): Wording & { sentence: string } {
  const { before, rest, leads, isOpenBox, isStruck } = wordsAround(document, span);
  const isQuestion = /^[^.。\n]{0,100}[?？]/.test(document.markdown.text.slice(span.end, span.end + 101));
  const sentence = `${before} ${rest}${isQuestion ? '?' : ''}`;
  const [opening, after] = [before.split(CLAUSE_END).at(-1)!, rest.split(CLAUSE_END, 1)[0]!];
  return { before: opening, after, rest, leads, isOpenBox, isStruck, sentence };
}

interface Surroundings {
  /** The paragraph, table row or code line. */
  block: Span;
  /** What introduces it: headings, outer items, a line that ends in a colon, a table's header. */
  leads: Span[];
  isOpenBox: boolean;
  /** Whether the nearest box around it is ticked. */
  isTicked?: boolean;
}

const startsOf = oncePerObject((entries: Entry[]) => entries.map(({ start }) => start));

export function surroundingsOf({ markdown, layout }: Document, offset: number): Surroundings {
  const found: Surroundings = { block: markdown.source.lineAt(offset), leads: [], isOpenBox: false };
  for (let entries = markdown.outline; entries.length > 0;) {
    const index = lastAtOrBefore(startsOf(entries), offset);
    const entry = entries[index];
    if (!entry) break;
    if (entry.kind === 'line') found.block = paragraphAt(entries, index);
    if (entry.kind === 'line' || entry.kind === 'row') break;

    const intro = introductionOf(entries, index);
    if (intro && /[:：][*_]*$|\*\*$/.test(markdown.text.slice(intro.end - 3, intro.end))) found.leads.push(intro);
    const lead = entry.kind === 'table' ? entry.children[0] : firstLine(entry);
    const isOwnParagraph = entry.kind === 'item' && offset <= paragraphAt(entry.children, 0).end;
    if (lead && entry !== layout.title && !isOwnParagraph) found.leads.push(lead);
    found.isOpenBox ||= entry.checked === false;
    found.isTicked = entry.checked ?? found.isTicked;
    entries = entry.children;
  }
  return found;
}

/** For each entry, the line before the list, table or code that it is part of. */
const introductionsIn = oncePerObject((entries: Entry[]) => {
  let line: Entry | undefined;
  return entries.map((entry) => (line = entry.kind === 'line' ? entry : entry.kind === 'heading' ? undefined : line));
});

function introductionOf(entries: Entry[], index: number): Entry | undefined {
  return introductionsIn(entries)[index];
}

function paragraphAt(entries: Entry[], index: number): Span {
  let [first, last] = [index, index];
  while (first > index - 4 && entries[first]?.continues) first--;
  while (last < index + 4 && entries[last + 1]?.continues) last++;
  return { start: entries[first]?.start ?? 0, end: entries[last]?.end ?? 0 };
}

function prose(text: string): string {
  return text
    .replaceAll(FILLER, '')
    .replace(LINK_TARGET, SPAN)
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .replaceAll('’', "'");
}
