// A note's text cut into sentences once, and what the words around each place in it say.
import { once, oncePerObject } from '../base/memo.ts';
import { lastAtOrBefore, matchesOf, replaceSpans, type Span, spanOfMatch, startsOf } from '../base/text.ts';
import type { Role } from '../generated/annotations.ts';
import { hasAny, words } from '../language/languages.ts';
import type { WordList } from '../language/words.ts';
import { CODE } from '../markdown/code.ts';
import { type Entry, firstLine, spanOf } from '../markdown/entries.ts';
import type { Markdown } from '../markdown/markdown.ts';
import { cut, ENDS } from '../markdown/sentences.ts';
import type { Document } from '../read/document.ts';
import type { Part } from '../read/parts.ts';

/** How far from a place its sentence is read. */
const REACH = 300;
/** More than any note has reason for. Each costs a reading of its sentence. */
const MOST_PHRASES = 200;
const FILLER = '\0';
const LINK_TARGET = /\]\([^()\s]*\)/g;
const and = words('evidence.and').within((any) => ` ${any} `);

/** Where a place stands in the outline. */
interface Surroundings {
  /** The paragraph, table row or code line. */
  block: Span;
  /** What introduces it: headings, outer items, a line that ends in a colon, a table's header. */
  leadSpans: Span[];
  isOpenBox: boolean;
  /** Whether the nearest box around it is ticked. */
  isTicked?: boolean;
}

/** The words around a place. In them, CODE stands for each code span. */
export interface Clause extends Surroundings {
  /** The clause before and after the place. */
  before: string;
  after: string;
  /** The same of its sentence. */
  opening: string;
  rest: string;
  /** Both, with CODE for the place. */
  sentence: string;
  /** The next sentence if that names nothing else, as in "`a/b.js` held the parser. Deleted since." */
  sequel: string;
  /** The text of each lead, a line apiece. */
  leads: string;
  /** That of the innermost part around it that has one. */
  role: Role | undefined;
  /** False between the items of a list, as in a remark under its heading. */
  isInItem: boolean;
  isStruck: boolean;
  isQuestion: boolean;
}

export class Prose {
  readonly markdown: Markdown;
  readonly #clauses = new Map<number, Clause>();

  constructor(readonly document: Document) {
    this.markdown = document.markdown;
  }

  at(span: Span): Clause {
    const key = span.start * 2 ** 21 + span.end;
    if (!this.#clauses.has(key)) this.#clauses.set(key, this.#read(span));
    return this.#clauses.get(key)!;
  }

  /** The places outside code where a phrase is said outright: not denied, supposed, asked for or struck out. */
  assertions(phrases: WordList): Span[] {
    return phrases.spansIn(this.markdown.text, MOST_PHRASES).filter((span) => {
      if (this.markdown.isVerbatim(span.start)) return false;
      const { before, after, opening, isOpenBox, isStruck, isQuestion } = this.at(span);
      // What follows an "and" is said of something else.
      const [own] = and.split(after);
      const isSupposed = hasAny(`${opening} ${own}`, 'claims.supposed', 'claims.urging', 'claims.general');
      return !(isOpenBox || isStruck || isQuestion || isSupposed || words('claims.denied').isIn(`${before} ${own}`));
    });
  }

  #read(span: Span): Clause {
    const { text } = this.markdown;
    const { masked, spans, spanStarts, ends, endStarts } = this.#cut();
    const { block, leadSpans, isOpenBox, isTicked } = this.#surroundingsOf(span.start);
    const [from, to] = [Math.max(block.start, span.start - REACH), Math.min(block.end, span.end + REACH)];
    // Around a name in a command, the command's other words count.
    const code = spans[lastAtOrBefore(spanStarts, span.start - 1)];
    const own = code && code.end > span.end ? code : span;
    const unticked = (start: number, end: number): string => text.slice(start, end).replaceAll('`', '');
    const start = Math.max(from, ends[lastAtOrBefore(endStarts, own.start - 1)]?.end ?? 0);
    const next = lastAtOrBefore(endStarts, own.end - 1) + 1;
    const [end, sequelEnd] = [next, next + 1].map((at) => Math.min(ends[at]?.start ?? to, to)) as [number, number];
    const opening = tidy(masked.slice(start, own.start) + unticked(Math.max(own.start, from), span.start));
    const rest = tidy(unticked(span.end, Math.min(own.end, to)) + masked.slice(own.end, end));
    const sequel = tidy(masked.slice(ends[next]?.end ?? to, sequelEnd));
    const part = this.document.parts[this.#partAt()[span.start]!];
    // Spelt out, since a spread is many times slower.
    return {
      block,
      leadSpans,
      isOpenBox,
      isTicked,
      before: cut(opening, 'clause').at(-1)!,
      after: cut(rest, 'clause')[0]!,
      opening,
      rest,
      sentence: opening + CODE + rest,
      sequel: sequel.includes(CODE) ? '' : sequel,
      leads: leadSpans.map(this.#leadText).join('\n'),
      role: part && roleOf(part),
      isInItem: part?.shape.kind !== 'array',
      isStruck: masked.slice(from, own.start).split('~~').length % 2 === 0,
      isQuestion: end < to && /[?？]/.test(text.charAt(end)),
    };
  }

  /** The text with each code span as CODE and filler, which keeps the positions, and where its sentences end. */
  readonly #cut = once(() => {
    const { text, codeSpans } = this.markdown;
    const spans = codeSpans.map(spanOf);
    const masked = replaceSpans(text, spans, (code) => CODE.padEnd(code.length, FILLER));
    const ends = matchesOf(ENDS.sentence, masked).map(spanOfMatch);
    return { masked, spans, spanStarts: startsOf(spans), ends, endStarts: startsOf(ends) };
  });

  /** For each offset, the index of the innermost part with a role. */
  readonly #partAt = once(() => {
    const marks = new Int32Array(this.markdown.text.length).fill(-1);
    this.document.parts.forEach((part, at) => roleOf(part) && marks.fill(at, part.span.start, part.span.end));
    return marks;
  });

  #surroundingsOf(offset: number): Surroundings {
    const { markdown, layout } = this.document;
    const found: Surroundings = { block: markdown.source.lineAt(offset), leadSpans: [], isOpenBox: false };
    for (let entries = markdown.outline; entries.length > 0;) {
      const index = lastAtOrBefore(this.#starts(entries), offset);
      const entry = entries[index];
      if (entry?.kind === 'line') found.block = paragraphAt(entries, index);
      if (!entry || entry.kind === 'line' || entry.kind === 'row') break;
      const intro = this.#introductions(entries)[index];
      if (intro && /[:：][*_]*$|\*\*$/.test(markdown.text.slice(intro.end - 3, intro.end))) found.leadSpans.push(intro);
      const lead = entry.kind === 'table' ? entry.children[0] : firstLine(entry);
      const isOwnParagraph = entry.kind === 'item' && offset <= paragraphAt(entry.children, 0).end;
      if (lead && entry !== layout.title && !isOwnParagraph) found.leadSpans.push(lead);
      found.isOpenBox ||= entry.checked === false;
      found.isTicked = entry.checked ?? found.isTicked;
      entries = entry.children;
    }
    return found;
  }

  readonly #leadText = oncePerObject(({ start, end }: Span) =>
    tidy(this.#cut().masked.slice(Math.max(start, end - REACH), end)),
  );

  readonly #starts = oncePerObject(startsOf);

  /** For each entry, the line before the list, table or code that it is part of. */
  readonly #introductions = oncePerObject((entries: Entry[]) => {
    let line: Entry | undefined;
    return entries.map((entry) => (line = entry.kind === 'line' ? entry : entry.kind === 'heading' ? undefined : line));
  });
}

function paragraphAt(entries: Entry[], index: number): Span {
  let [first, last] = [index, index];
  while (first > index - 4 && entries[first]?.continues) first--;
  while (last < index + 4 && entries[last + 1]?.continues) last++;
  return { start: entries[first]?.start ?? 0, end: entries[last]?.end ?? 0 };
}

function tidy(text: string): string {
  const words = text.replaceAll(FILLER, '').replace(LINK_TARGET, CODE);
  return words.replace(/\s{2,}|[^\S ]/g, ' ').replaceAll('’', "'");
}

function roleOf({ shape, parent }: Part): Role | undefined {
  return shape.role ?? (parent?.shape.kind === 'array' ? parent.shape.role : undefined);
}
