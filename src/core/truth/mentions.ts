// What the words around a path or a command say about it: that it is there now, will be, or is not.
import vocabulary from '../../../schemas/vocabulary/mentions.json' with { type: 'json' };
import type { Role } from '../../generated/annotations.ts';
import type { Document } from '../document/document.ts';
import { type Entry, firstLine } from '../document/entries.ts';
import { once, oncePerObject } from '../memo.ts';
import { anyWord, lastAtOrBefore, type Span } from '../text.ts';

/**
 * `present`: spoken of as being there. `future`: part of work to come, which may or may not make it.
 * `absent`: deleted, yet to be made, an example, ruled out, or somewhere else.
 */
export type Stance = 'present' | 'future' | 'absent';

const ABSENT_ROLES: Role[] = ['ruled-out', 'planned', 'uncommitted'];
const FUTURE_ROLES: Role[] = ['next-action', 'step', 'task'];
/** How far from a mention its sentence is read. */
const REACH = 300;
const SENTENCE_END = /[.!?][*_)]*\s+(?![a-z])|[。！？]/;
const CODE = /`+[^`]*`+|\]\([^()\s]*\)/g;
/** Stands for a code span, whose words are no part of the sentence. */
const SPAN = '\ufffc';

const cues = once(() => {
  const { gone, unmade, elsewhere, made, future, presupposing } = vocabulary;
  return {
    absent: new RegExp([gone, unmade, elsewhere].map(anyWord).join('|'), 'i'),
    made: new RegExp(anyWord(made), 'gi'),
    future: new RegExp(anyWord(future), 'i'),
    presupposing: new RegExp(anyWord(presupposing), 'i'),
  };
});

export function stanceAt(document: Document, span: Span): Stance {
  const { absent, made, future, presupposing } = cues();
  const { text } = document.markdown;
  const roles = roleMarks(document);
  const { block, leads, isOpenBox } = surroundingsOf(document, span.start);
  const sentence = sentenceAround(text, block, span);
  const introductions = leads.map(({ start, end }) => prose(text.slice(Math.max(start, end - REACH), end)));
  const all = [sentence, ...introductions].join('\n').replace(made, '');

  if (roles[span.start] === ABSENT || isStruckOut(text, block, span) || absent.test(all)) return 'absent';
  const isFuture = roles[span.start] === FUTURE || isOpenBox || future.test(all);
  return isFuture && (future.test(sentence) || !presupposing.test(sentence)) ? 'future' : 'present';
}

const [FUTURE, ABSENT] = [1, 2];

const roleMarks = oncePerObject((document: Document) => {
  const marks = new Uint8Array(document.markdown.text.length);
  for (const role of [...FUTURE_ROLES, ...ABSENT_ROLES]) {
    const mark = ABSENT_ROLES.includes(role) ? ABSENT : FUTURE;
    for (const { span } of document.withRole(role)) marks.fill(mark, span.start, span.end);
  }
  return marks;
});

interface Surroundings {
  /** The paragraph, table row or code line. */
  block: Span;
  /** What introduces it: headings, outer items, a line that ends in a colon, a table's header. */
  leads: Span[];
  isOpenBox: boolean;
}

const startsOf = oncePerObject((entries: Entry[]) => entries.map(({ start }) => start));

function surroundingsOf({ markdown, layout }: Document, offset: number): Surroundings {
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

/** With the next sentence if that names nothing else, as in "`a/b.js` held the parser. Deleted since." */
function sentenceAround(text: string, block: Span, { start, end }: Span): string {
  const before = prose(text.slice(Math.max(block.start, start - REACH), start)).split(SENTENCE_END);
  const [after = '', next = ''] = prose(text.slice(end, Math.min(block.end, end + REACH))).split(SENTENCE_END);
  return `${before.at(-1)}${SPAN}${after} ${next.includes(SPAN) ? '' : next}`;
}

function isStruckOut(text: string, block: Span, { start }: Span): boolean {
  return text.slice(Math.max(block.start, start - REACH), start).split('~~').length % 2 === 0;
}

function prose(text: string): string {
  return text.replace(CODE, SPAN).replace(/\s+/g, ' ').replaceAll('’', "'");
}
