// What a note says of git: the branch, commit and date that it gives as its own, other commits, stashes and pushes.
import { coverOf, matchesOf, type Span, spanOfMatch } from '../base/text.ts';
import { hasAny, words } from '../language/languages.ts';
import { CODE, codeIn } from '../markdown/code.ts';
import { spanOf } from '../markdown/entries.ts';
import type { Document } from '../read/document.ts';
import type { Part } from '../read/parts.ts';
import { readDate, type WrittenDate } from '../schema/dates.ts';
import type { Prose } from './prose.ts';

export interface PushClaim {
  span: Span;
  /** The commits, branches or remotes that its sentence names. */
  names: string[];
}

/** With a digit and a letter: a number or a word is more often just that. */
const CITED_COMMIT =
  /\b(?=[\da-f]{7})(?<![./@#=-])(?=[a-f]*\d)(?=\d*[a-f])(?:[\da-f]{40}|[\da-f]{7,12})(?![\w/-]|\.\w)/g;
const STASH = /stash@\{(\d{1,4})\}/g;
const MOST_IDS = 500;

const commit = words('claims.commit');
const commitBefore = commit.within(
  (any) => `${any}(?:[\\s*:：(（[,、]|${CODE}|${words('evidence.and').source}){0,12}$`,
);
const commitAfter = commit.within((any) => `^ ?${words('mentions.particles').source}? ?${any}`);

/** The ids that are called commits of this repository, but for the one that the document records as its own. */
export function commitsIn(prose: Prose): Recorded<string>[] {
  const { markdown, document } = prose;
  const own = recordedCommit(document)?.value;
  const isInBlock = coverOf(markdown.codeBlocks.map(spanOf));
  return matchesOf(CITED_COMMIT, markdown.text, MOST_IDS).flatMap(({ 0: value, index }) => {
    const span = { start: index, end: index + value.length };
    const marks = markdown.text[index - 1] === '`' && markdown.text[span.end] === '`' ? 1 : 0;
    if (value === own || isInBlock(index) || (!marks && markdown.isVerbatim(index))) return [];
    const { opening: before, rest, leads, isStruck } = prose.at({ start: index - marks, end: span.end + marks });
    const opensEntry = !/\p{L}/u.test(before) && commit.isIn(leads.split('\n').at(-1)!);
    if (isStruck || !(commitBefore.isIn(before) || commitAfter.isIn(rest) || opensEntry)) return [];
    const all = `${before} ${rest}\n${leads}`;
    return words('mentions.elsewhere').isIn(all) || words('claims.foreignCommit').isIn(all) ? [] : { value, span };
  });
}

/** Each stash that is said to hold something, by its place in the list. "It is stashed" needs at least the first. */
export function stashesIn(prose: Prose): Recorded<number>[] {
  const matches = matchesOf(STASH, prose.markdown.text, MOST_IDS);
  const numbered = matches.map((it) => ({ value: Number(it[1]), span: spanOfMatch(it) }));
  const unnumbered = numbered.length > 0 ? [] : prose.assertions(words('claims.stashed'));
  return [...numbered, ...unnumbered.map((span) => ({ value: 0, span }))].filter(({ span }) => {
    const { sentence, isStruck, isTicked } = prose.at(span);
    return !isStruck && !isTicked && !hasAny(sentence, 'claims.unstashed', 'mentions.elsewhere');
  });
}

export function pushesIn(prose: Prose): PushClaim[] {
  const { markdown, document } = prose;
  const isInRemote = document.coverOf('remote');
  return prose.assertions(words('claims.pushed')).flatMap((span) => {
    const { before, after, sentence } = prose.at(span);
    // Rows are pushed to queues too.
    const isOfGit =
      isInRemote(span.start) || !/[\p{L}\ufffc]/u.test(before + after) || words('claims.ofGit').isIn(sentence);
    const line = markdown.source.slice(markdown.source.lineAt(span.start)).slice(0, 1000);
    if (!(isOfGit || /\borigin\b/.test(line)) || words('claims.partly').isIn(sentence)) return [];
    const names = [...codeIn(line).map(({ value }) => value), ...(line.match(CITED_COMMIT) ?? [])];
    return { span, names };
  });
}

export interface Recorded<Value> {
  value: Value;
  span: Span;
}

const BRANCH_NAME = /^(?![-/.])[^\s~^:?*[\\<>{}`|]{1,200}$/;
const COMMIT_ID = /^[0-9a-f]{7,64}$/i;

export function recordedBranch(document: Document): Recorded<string> | undefined {
  const [part] = document.withRole('branch');
  const name = typeof part?.value === 'string' ? part.value.replace(/^refs\/heads\//, '') : '';
  if (!part || part.conflict || part.isDoubtful || name === 'HEAD' || !BRANCH_NAME.test(name)) return undefined;
  return { value: name, span: valueSpan(document, part, name) };
}

export function recordedCommit(document: Document): Recorded<string> | undefined {
  const [part] = document.withRole('commit');
  if (typeof part?.value !== 'string' || part.conflict || part.isDoubtful || !COMMIT_ID.test(part.value))
    return undefined;
  return { value: part.value, span: valueSpan(document, part, part.value) };
}

export function recordedDate(document: Document): Recorded<WrittenDate> | undefined {
  const [part] = document.withRole('updated');
  return part && dateIn(document, part);
}

export function dateIn(document: Document, part: Part): Recorded<WrittenDate> | undefined {
  const text = typeof part.value === 'string' ? part.value.replace(/^[*_`"[]{1,3}/, '') : '';
  const reading = readDate(text);
  return reading?.date && { value: reading.date, span: valueSpan(document, part, text.slice(0, reading.length)) };
}

export function valueSpan({ markdown }: Document, { span }: Part, value: string): Span {
  const index = markdown.slice(span).indexOf(value);
  return index < 0 ? span : { start: span.start + index, end: span.start + index + value.length };
}
