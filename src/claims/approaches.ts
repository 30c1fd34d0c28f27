// What a document rules out, parted from why.
import { words } from '../language/languages.ts';
import { wordingOf } from '../language/similarity.ts';
import { LETTERS, WordPattern } from '../language/words.ts';
import { maskCode } from '../markdown/code.ts';
import { plainText } from '../markdown/sentences.ts';
import { type Document, ownText } from '../read/document.ts';
import type { Part } from '../read/parts.ts';
import { readDate } from '../schema/dates.ts';
import { openItems } from './steps.ts';

export interface Approach {
  part: Part;
  /** What was tried, as plain text. */
  what: string;
  /** All else that the item says. */
  why: string;
}

/** Fewer words than this before a comma are seldom the whole approach. */
const WORDS_BEFORE_COMMA = 3;

const prohibition = words('approaches.prohibition').within((any) => `^[^\\w${LETTERS}~\x60]{0,4}${any}`);
const reasonMark = new WordPattern(
  () =>
    `${words('approaches.outcome').source}|[.:!](?= |$)|:(?=[^ -~])|(?<=[^ -~]):|[。;\\n→—]|(?<![\\w\\]])\\(| [-–]+>? `,
);
const nextStep = words('approaches.then').within((any) => `^, ?${any}`);

export function approachesOf(document: Document, parts = openItems(document, 'ruled-out')): Approach[] {
  return parts.map((part) => {
    const text = prohibition.removeFrom(withoutDate(plainText(ownText(part)))).trim();
    const end = endOfApproach(text);
    const reason = plainText(document.textOf('reason', part) ?? '');
    return { part, what: text.slice(0, end), why: `${text.slice(end)} ${reason}` };
  });
}

function withoutDate(text: string): string {
  const date = readDate(text);
  return date ? text.slice(date.length).replace(/^[ :,—–-]+/, '') : text;
}

function endOfApproach(text: string): number {
  const prose = maskCode(text, 'x');
  let end = 0;
  // An opening such as "Tried:" or "❌ Failed:" says nothing yet.
  for (const piece of reasonMark.split(prose)) {
    end = prose.indexOf(piece, end) + piece.length;
    if (piece.trim() && wordingOf(piece).weight > 0) break;
  }
  const comma = prose.slice(0, end).indexOf(',');
  const isCut = comma > 0 && !/^,\d{3}/.test(prose.slice(comma)) && !nextStep.isIn(prose.slice(comma));
  return isCut && wordingOf(text.slice(0, comma)).weight >= WORDS_BEFORE_COMMA ? comma : end;
}
