// What a document says is not committed.
import { lastAtOrBefore, type Span } from '../base/text.ts';
import { words } from '../language/languages.ts';
import { maskCode } from '../markdown/code.ts';
import type { Document } from '../read/document.ts';
import type { Part } from '../read/parts.ts';
import { assertionsOf } from './assertions.ts';
import { type Citation, citationsOf, coverOf } from './citations.ts';
import { saysClean } from './mentions.ts';
import { clauseAround, surroundingsOf } from './wording.ts';

export interface UncommittedClaim {
  /** The `field` for uncommitted work, a `list` that the words introduce, or a `sentence`. */
  kind: 'field' | 'list' | 'sentence';
  span: Span;
  /** None where it speaks of work in general. */
  files: Citation[];
}

const uncommitted = words('claims.uncommitted');
const SENTENCE_BREAK = /[.!?][*_)]*\s|[;；。！？]/;

/** The field that says that nothing is uncommitted. */
export function cleanTreeClaim(document: Document): Part | undefined {
  return document.parts.find(
    ({ shape, saysNone, text }) => shape.role === 'uncommitted' && (saysNone || saysClean(text)),
  );
}

export function uncommittedClaims(document: Document): UncommittedClaim[] {
  const fields = document.parts.filter(({ shape }) => shape.role === 'uncommitted');
  const isInField = coverOf(
    fields.map(({ anchor, span }) => ({ start: Math.min(anchor.start, span.start), end: span.end })),
  );
  const claims = fields.flatMap((field): UncommittedClaim | [] => {
    if (field.saysNone || field.placeholder || words('mentions.clean').starts(field.text.replace(/^\W+/, '')))
      return [];
    const within = citationsOf(document).filter(
      ({ span }) => span.start >= field.span.start && span.end <= field.span.end,
    );
    const files = listedAmong(within, document);
    return files.length > 0 || describesWork(field, document) ? { kind: 'field', span: field.span, files } : [];
  });
  const phrases = assertionsOf(document, uncommitted).filter(({ start }) => !isInField(start));
  return [...claims, ...phrases.flatMap((span) => claimAt(span, document) ?? [])];
}

/** Makes a test of whether a list accounts for a file. One that ends in "and more" or has a glob accounts for all. */
export function accountsFor({ span }: UncommittedClaim, document: Document): (file: string) => boolean {
  const text = document.markdown.slice(span).replaceAll('\\', '/');
  const prose = maskCode(text, ' ').replace(/[(（][^()（）]*[)）]|[\w.-]*[./][\w./-]+/g, ' ');
  if (/[/.]\*|\*\.\w|\{|…|\.{3}/.test(text) || words('claims.openEnded').isIn(prose)) return () => true;
  const names = new Set(text.split(/[^\w./-]+/).map((name) => name.replace(/^\.\/|[./]+$/g, '')));
  return (file) => {
    const parts = file.split('/');
    const isInFolder = parts.some((_, end) =>
      parts.slice(0, end).some((_, at) => names.has(parts.slice(at, end).join('/'))),
    );
    return isInFolder || text.includes(file) || parts.some((_, at) => names.has(parts.slice(at).join('/')));
  };
}

/** A template's field must be filled in somehow. Elsewhere, a label such as "Uncommitted" is there for a reason. */
function describesWork({ anchor, text }: Part, { markdown, mixesTopics }: Document): boolean {
  if (!mixesTopics || !text || !uncommitted.isIn(markdown.slice(anchor))) return false;
  const said = uncommitted.removeFrom(text);
  return !(['claims.denied', 'claims.committed', 'claims.supposed'] as const).some((name) => words(name).isIn(said));
}

function claimAt(phrase: Span, document: Document): UncommittedClaim | undefined {
  const { markdown } = document;
  const { block } = surroundingsOf(document, phrase.start);
  const citations = citationsOf(document);
  const next =
    lastAtOrBefore(
      citations.map(({ span }) => span.start),
      block.start - 1,
    ) + 1;
  const [own, led]: [Citation[], Citation[]] = [[], []];
  for (const citation of citations.slice(next)) {
    const { start, end } = citation.span;
    if (start < block.end) {
      const between = markdown.text.slice(Math.min(end, phrase.end), Math.max(start, phrase.start));
      if (!SENTENCE_BREAK.test(between)) own.push(citation);
    } else if (surroundingsOf(document, start).leads.some((it) => it.start <= phrase.start && phrase.end <= it.end)) {
      led.push(citation);
    } else break;
  }
  if (own.length > 0) return { kind: 'sentence', span: phrase, files: own };
  const { before, sentence } = clauseAround(document, phrase);
  const opensClause = !/[\p{L}\ufffc]/u.test(before);
  if (!opensClause && !words('claims.state').isIn(before)) return undefined;
  const files = listedAmong(led, document);
  if (files.length > 0) return { kind: 'list', span: phrase, files };
  // A bare "not committed" is as often a rule, about keys or build output, and a heading may have "None" under it.
  const isLead =
    markdown.source.slice(markdown.source.lineAt(phrase.start)).startsWith('#') || /[:：]\W*$/.test(sentence);
  const isOfWork = words('claims.uncommittedWork').isIn(
    markdown.text.slice(Math.max(phrase.start - 20, 0), phrase.end + 20),
  );
  return isOfWork && !isLead ? { kind: 'sentence', span: phrase, files: [] } : undefined;
}

/** Leaves out the files that a remark on an entry names, as in "`a.js`: now imports `b.js`". */
function listedAmong(citations: Citation[], document: Document): Citation[] {
  const { source } = document.markdown;
  let last: Citation | undefined;
  return citations.filter((citation) => {
    const line = source.lineAt(citation.span.start);
    const isFirst = !last || last.span.end <= line.start;
    const gap = source.text.slice(isFirst ? line.start : last!.span.end, citation.span.start).slice(-200);
    const outside = gap.replace(/[(（][^()（）]*[)）]/g, '');
    if (/[(（]/.test(outside) || (!isFirst && /\p{L}/u.test(words('evidence.and').removeFrom(outside)))) return false;
    last = citation;
    const { before, after } = clauseAround(document, citation.span);
    return !words('claims.committed').isIn(uncommitted.removeFrom(`${before} ${after}`));
  });
}
