// The traces that each kind of garbling leaves.
import data from '../../schemas/data/damage.json' with { type: 'json' };
import { once } from '../../src/base/memo.ts';
import { matchesOf, type Span } from '../../src/base/text.ts';
import type { Markdown } from '../../src/markdown/markdown.ts';
import { findInProse } from '../../src/markdown/prose.ts';

/** A byte from 80 to BF, read as Windows-1252 or Latin-1. A0 has become a space, and is not trusted. */
const NEXT = '[\\x80-\\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]';
/** One accented letter before a quotation mark is real text, so most first bytes count only in a row. */
const WESTERN = `â€${NEXT}?|(?:â|ï|ðŸ)${NEXT}{2}|(?<![A-Z])[ÃÂ]${NEXT}|(?:[Î-Ù]${NEXT}|[ã-í]${NEXT}{2}){2,}`;

const western = once(() => new RegExp(`${WESTERN}|${data.misread.join('|')}`, 'g'));
const eastern = once(() => {
  const rare = `[${data.misreadFirstBytes}]`;
  return new RegExp(`${rare}(?:[^\\s]{0,3}?${rare}){2,}|鈥[^\\s]?|锟斤拷`, 'g');
});

export function misdecoded(markdown: Markdown): Span[] {
  const { text } = markdown;
  const spans = /[\xc2-\xf0\u0393\u0432\u201a]/.test(text) ? findInProse(markdown, western()) : [];
  const inHan = /[\u4e00-\u9fff]/.test(text) ? findInProse(markdown, eastern()) : [];
  return [...spans, ...inHan].sort((a, b) => a.start - b.start);
}

/** A code page that lacks a script writes a question mark for each of its letters. */
export function lostCharacters(markdown: Markdown): Span[] {
  // Wrongly decoded text has these too, and its own finding.
  const spans = findInProse(markdown, /\ufffd+|(?<![\w?])\?{4,}/g);
  const lost = spans.filter(({ text }) => text[0] !== '?');
  const found = spans.length - lost.length > 2 ? spans : lost;
  return found.length > 0 && misdecoded(markdown).length > 0 ? [] : found;
}

/** An escape that is spoken of stands between spaces. One that was meant as a break has the next line right after it. */
export function escapedLines(markdown: Markdown): Span[] {
  if (!markdown.text.includes('\\n') && !markdown.text.includes('\\u')) return [];
  const escapes = /(?<=[^\s"'(\\])\\n(?:[-*] |#{1,4} |\d\. |\\n(?=[\w*[`]))|(?<=[。！？])\\n|(?:\\u[\da-f]{4}){3,}/g;
  const top = markdown.frontMatter?.span.end ?? 0;
  return findInProse(markdown, escapes).filter(({ start }) => start >= top);
}

/* eslint-disable no-control-regex */
const REMOVABLE = /(\x1b\[[\d;?]{0,20}[A-HJKfhlm])|[\xad\u200b-\u200f\u2060\ufeff]+/g;
const CONTROL = /[\x01-\x08\x0b\x0c\x0e-\x1a\x1c-\x1f]+|\x1b(?!\[[\d;?]{0,20}[A-HJKfhlm])/g;
/* eslint-enable no-control-regex */
/** Longer runs are hidden text. */
const LONGEST_RUN = 7;

/** What is left of an emoji cut to one byte, or of a backslash and a letter that a shell took for an escape. */
export function controlCharacters({ text }: Markdown): Span[] {
  return matchesOf(CONTROL, text).map(({ 0: found, index }) => ({ start: index, end: index + found.length }));
}

/** Terminal codes, and zero-width characters in a name or a command. Elsewhere those have work to do. */
export function strayCharacters(markdown: Markdown): Span[] {
  const { text } = markdown;
  return matchesOf(REMOVABLE, text).flatMap(({ 0: found, 1: isTerminalCode, index: start }) => {
    const end = start + found.length;
    const around = text.charAt(start - 1) + text.charAt(end);
    // One before a fence keeps it from closing the block that it is in.
    const isInName = markdown.isVerbatim(start)
      ? /^[ -~]{2}$/.test(around) && around !== '``' && !text.startsWith('``', end)
      : /^[\w./-]{2}$/.test(around) && found !== '\xad';
    return isTerminalCode || (isInName && found.length <= LONGEST_RUN) ? { start, end } : [];
  });
}
