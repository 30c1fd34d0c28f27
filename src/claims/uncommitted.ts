// What a document says is not committed.
import { coverOf, type Span } from '../base/text.ts';
import { hasAny, words } from '../language/languages.ts';
import { LETTERS } from '../language/words.ts';
import { maskCode } from '../markdown/code.ts';
import { cut } from '../markdown/sentences.ts';
import type { Document } from '../read/document.ts';
import type { Part } from '../read/parts.ts';
import type { Claims } from './claims.ts';
import type { PathClaim } from './paths.ts';

export interface UncommittedClaim {
  /** The `field` for uncommitted work, a `list` that the words introduce, or a `sentence`. */
  kind: 'field' | 'list' | 'sentence';
  span: Span;
  /** None where it speaks of work in general. */
  files: PathClaim[];
}

const uncommitted = words('claims.uncommitted');

/** A text that opens by calling the working tree clean, with no exception after it. */
const clean = words('mentions.clean').within((any) => `^[^\\w${LETTERS}]{0,4}${any}[*_\`.。 ✅]{0,4}$`);

/** The field that says that nothing is uncommitted. */
export function cleanTreeClaim(document: Document): Part | undefined {
  return document.parts.find(
    ({ shape, saysNone, text }) => shape.role === 'uncommitted' && (saysNone || clean.isIn(text)),
  );
}

export function uncommittedIn(claims: Claims): UncommittedClaim[] {
  const fields = claims.document.parts.filter(({ shape }) => shape.role === 'uncommitted');
  const isInField = coverOf(
    fields.map(({ anchor, span }) => ({ start: Math.min(anchor.start, span.start), end: span.end })),
  );
  const inFields = fields.flatMap((field): UncommittedClaim | [] => {
    if (field.saysNone || field.placeholder || words('mentions.clean').starts(field.text.replace(/^\W+/, '')))
      return [];
    const files = listedAmong(claims.pathsWithin(field.span), claims);
    return files.length > 0 || describesWork(field, claims.document) ? { kind: 'field', span: field.span, files } : [];
  });
  const phrases = claims.assertions(uncommitted).filter(({ start }) => !isInField(start));
  return [...inFields, ...phrases.flatMap((span) => claimAt(span, claims) ?? [])];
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
function describesWork({ anchor, text }: Part, { markdown, isFreeProse }: Document): boolean {
  if (!isFreeProse || !text || !uncommitted.isIn(markdown.slice(anchor))) return false;
  const said = uncommitted.removeFrom(text);
  return !hasAny(said, 'claims.denied', 'claims.committed', 'claims.supposed', 'claims.urging', 'claims.general');
}

function claimAt(phrase: Span, claims: Claims): UncommittedClaim | undefined {
  const { markdown } = claims;
  const { block, before, sentence } = claims.at(phrase);
  const own = claims.pathsWithin(block).filter(({ span: { start, end } }) => {
    const between = markdown.text.slice(Math.min(end, phrase.end), Math.max(start, phrase.start));
    return cut(between.replace(/[\n|]/g, ' '), 'statement').length === 1;
  });
  if (own.length > 0) return { kind: 'sentence', span: phrase, files: own };
  const below = claims.pathsWithin({ start: block.end, end: Infinity });
  const isLed = ({ span }: PathClaim): boolean =>
    claims.at(span).leadSpans.some((it) => it.start <= phrase.start && phrase.end <= it.end);
  const end = below.findIndex((it) => !isLed(it));
  const opensClause = !/[\p{L}\ufffc]/u.test(before);
  if (!opensClause && !words('claims.state').isIn(before)) return undefined;
  const files = listedAmong(below.slice(0, end < 0 ? undefined : end), claims);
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
function listedAmong(citations: PathClaim[], claims: Claims): PathClaim[] {
  const { source } = claims.markdown;
  let last: PathClaim | undefined;
  return citations.filter((citation) => {
    const line = source.lineAt(citation.span.start);
    const isFirst = !last || last.span.end <= line.start;
    const gap = source.text.slice(isFirst ? line.start : last!.span.end, citation.span.start).slice(-200);
    const outside = gap.replace(/[(（][^()（）]*[)）]/g, '');
    if (/[(（]/.test(outside) || (!isFirst && /\p{L}/u.test(words('evidence.and').removeFrom(outside)))) return false;
    last = citation;
    const { before, after } = claims.at(citation.span);
    return !words('claims.committed').isIn(uncommitted.removeFrom(`${before} ${after}`));
  });
}
