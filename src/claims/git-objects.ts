// The commits and stashes that a document's text refers to, and where it calls work pushed.
import { matchesOf, type Span } from '../base/text.ts';
import { words } from '../language/languages.ts';
import { codeIn } from '../markdown/code.ts';
import { spanOf } from '../markdown/entries.ts';
import type { Document } from '../read/document.ts';
import { assertionsOf } from './assertions.ts';
import { coverOf } from './citations.ts';
import { type Recorded, recordedCommit } from './recorded.ts';
import { clauseAround, SPAN, wordsAround } from './wording.ts';

export interface PushClaim {
  span: Span;
  /** The commits, branches or remotes that its sentence names. */
  names: string[];
}

/** With a digit and a letter: a number or a word is more often just that. */
const COMMIT_ID = /(?<![\w./@#=-])(?=[a-f]*\d)(?=\d*[a-f])(?:[\da-f]{40}|[\da-f]{7,12})(?![\w/-]|\.\w)/g;
const STASH = /stash@\{(\d{1,4})\}/g;
const MOST_IDS = 500;

const commit = words('claims.commit');
const commitBefore = commit.within(
  (any) => `${any}(?:[\\s*:：(（[,、]|${SPAN}|${words('evidence.and').source}){0,12}$`,
);
const commitAfter = commit.within((any) => `^ ?${words('mentions.particles').source}? ?${any}`);

/** The ids that are called commits of this repository, but for the one that the document records as its own. */
export function citedCommits(document: Document): Recorded<string>[] {
  const { markdown } = document;
  const own = recordedCommit(document)?.value;
  const isInBlock = coverOf(markdown.codeBlocks.map(spanOf));
  return matchesOf(COMMIT_ID, markdown.text)
    .slice(0, MOST_IDS)
    .flatMap(({ 0: value, index }) => {
      const span = { start: index, end: index + value.length };
      const marks = markdown.text[index - 1] === '`' && markdown.text[span.end] === '`' ? 1 : 0;
      if (value === own || isInBlock(index) || (!marks && markdown.isVerbatim(index))) return [];
      const { before, rest, leads, isStruck } = wordsAround(document, { start: index - marks, end: span.end + marks });
      const opensEntry = !/\p{L}/u.test(before) && commit.isIn(leads.split('\n').at(-1)!);
      if (isStruck || !(commitBefore.isIn(before) || commitAfter.isIn(rest) || opensEntry)) return [];
      const all = `${before} ${rest}\n${leads}`;
      return words('mentions.elsewhere').isIn(all) || words('claims.foreignCommit').isIn(all) ? [] : { value, span };
    });
}

/** Each stash that is said to hold something, by its place in the list. "It is stashed" needs at least the first. */
export function citedStashes(document: Document): Recorded<number>[] {
  const { text } = document.markdown;
  const numbered = matchesOf(STASH, text)
    .slice(0, MOST_IDS)
    .map(({ 0: name, 1: place, index }) => ({
      value: Number(place),
      span: { start: index, end: index + name.length },
    }));
  const unnumbered = numbered.length > 0 ? [] : assertionsOf(document, words('claims.stashed'));
  return [...numbered, ...unnumbered.map((span) => ({ value: 0, span }))].filter(({ span }) => {
    const { sentence, isStruck } = clauseAround(document, span);
    const line = document.markdown.source.slice(document.markdown.source.lineAt(span.start));
    const isTicked = /^\W*\[x\]/i.test(line);
    return (
      !isStruck && !isTicked && !words('claims.unstashed').isIn(sentence) && !words('mentions.elsewhere').isIn(sentence)
    );
  });
}

export function pushClaims(document: Document): PushClaim[] {
  const { markdown } = document;
  const isInField = coverOf(document.withRole('remote').map(({ span }) => span));
  return assertionsOf(document, words('claims.pushed')).flatMap((span) => {
    const { before, after, sentence } = clauseAround(document, span);
    // Rows are pushed to queues too.
    const isOfGit =
      isInField(span.start) || !/[\p{L}\ufffc]/u.test(before + after) || words('claims.ofGit').isIn(sentence);
    const line = markdown.source.slice(markdown.source.lineAt(span.start)).slice(0, 1000);
    if (!(isOfGit || /\borigin\b/.test(line)) || words('claims.partly').isIn(sentence)) return [];
    const names = [...codeIn(line).map(({ value }) => value), ...(line.match(COMMIT_ID) ?? [])];
    return { span, names };
  });
}
