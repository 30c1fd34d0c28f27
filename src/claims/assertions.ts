// Where a document says something outright, as opposed to denying it, supposing it or asking for it.
import type { Span } from '../base/text.ts';
import { words } from '../language/languages.ts';
import type { WordList } from '../language/words.ts';
import type { Document } from '../read/document.ts';
import { clauseAround, wordsAround } from './wording.ts';

/** More than any note has reason for. Each costs a reading of its sentence. */
const MOST_PHRASES = 200;

const and = words('evidence.and').within((any) => ` ${any} `);

/** The places outside code where one of the phrases stands in a clause that asserts it. */
export function assertionsOf(document: Document, phrases: WordList): Span[] {
  const { markdown } = document;
  return phrases
    .spansIn(markdown.text, MOST_PHRASES)
    .filter((span) => !markdown.isVerbatim(span.start) && isAsserted(document, span));
}

function isAsserted(document: Document, span: Span): boolean {
  const { before, after, sentence, isOpenBox, isStruck } = clauseAround(document, span);
  if (isOpenBox || isStruck || /[?？]/.test(sentence)) return false;
  // What follows an "and" is said of something else.
  const own = and.split(after)[0]!;
  const opening = wordsAround(document, span).before;
  return !words('claims.denied').isIn(`${before} ${own}`) && !words('claims.supposed').isIn(`${opening} ${own}`);
}
