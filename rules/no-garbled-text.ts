import damage from '../schemas/data/damage.json' with { type: 'json' };
import { matchesOf, type Span, spanOfMatch } from '../src/base/text.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { A_REASON, CONTINUE } from '../src/engine/examples.ts';
import { checkWords } from '../src/engine/word-rule.ts';
import { spanOf } from '../src/markdown/entries.ts';
import type { Document } from '../src/read/document.ts';

/** A byte from 80 to BF, read as Windows-1252 or Latin-1. A0 has become a space, and is not trusted. */
const NEXT = '[\\x80-\\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]';
/** One accented letter before a quotation mark is real text, so most first bytes count only in a row. */
const WESTERN = `â€${NEXT}?|(?:â|ï|ðŸ)${NEXT}{2}|(?<![A-Z])[ÃÂ]${NEXT}|(?:[Î-Ù]${NEXT}|[ã-í]${NEXT}{2}){2,}`;
const RARE = `[${damage.misreadFirstBytes}]`;
const EASTERN = `${RARE}(?:[^\\s]{0,3}?${RARE}){2,}|鈥[^\\s]?|锟斤拷`;
const MISDECODED = new RegExp([WESTERN, ...damage.misread, EASTERN].join('|'), 'g');
/** A code page that lacks a script writes a question mark for each of its letters. One or two short rows may be meant. */
const LOST = /\ufffd+|(?<![\w?])\?{4,}|\?{8,}/g;
const lost = {
  spansIn(text: string): Span[] {
    const all = matchesOf(LOST, text);
    const sure = all.filter(([found]) => !found.startsWith('?') || found.length >= 8);
    return (all.length - sure.length > 2 ? all : sure).map(spanOfMatch);
  },
};
/** An escape that is spoken of stands between spaces. One that was meant as a break has the next line right after it. */
const ESCAPES =
  /\\(?:n(?<=[^\s"'(\\]..)(?:[-*] |#{1,4} |\d\. |\\n(?=[\w*[`]))|n(?<=[。！？]..)|u[\da-f]{4}(?:\\u[\da-f]{4}){2,})/g;
/* eslint-disable no-control-regex */
/** What is left of an emoji cut to one byte, or of a backslash and a letter that a shell took for an escape. */
const CONTROL = /[\x01-\x08\x0b\x0c\x0e-\x1a\x1c-\x1f]+|\x1b(?!\[[\d;?]{0,20}[A-HJKfhlm])/g;
/** Terminal codes, and zero-width characters in a name. Elsewhere those have work to do, and a longer run is hidden text. */
const STRAY =
  /\x1b\[[\d;?]{0,20}[A-HJKfhlm]|[\xad\u200b-\u200f\u2060\ufeff](?<=[\w./-].)(?!(?<=\xad)[\w./-])[\xad\u200b-\u200f\u2060\ufeff]{0,6}(?=[\w./-])/g;
const ZERO_WIDTH_OR_ESCAPE = /[\x1b\xad\u200b-\u200f\u2060\ufeff]/;
/* eslint-enable no-control-regex */
/** One before a fence keeps it from closing the block that it is in. */
const STRAY_IN_CODE = /(?<=[ -~])(?<!`(?=[^ -~]+`))[\xad\u200b-\u200f\u2060\ufeff]{1,7}(?=[ -~])(?!``)/g;

/** A replacement that takes `$` for a pattern pastes the note's top into a line. At a line's start, a log may repeat its top. */
const copies = {
  spansIn(text: string): Span[] {
    const from = text.search(/\S/);
    const [title, top, page] = [text.indexOf('\n', from), from + 60, from + 400].map((end) => text.slice(from, end));
    const start = top!.includes('\n') && title!.startsWith('#') ? text.indexOf(top!, from + 1) : -1;
    const isCopy =
      start > 0 &&
      (text[start - 1] !== '\n' ||
        text.startsWith(page!, start) ||
        text.startsWith(text.slice(from, start).trim(), start));
    return isCopy ? [{ start, end: start + title!.length }] : [];
  },
};

const code = ({ markdown }: Document): Span[] =>
  [...markdown.codeSpans, ...markdown.codeBlocks, ...markdown.comments].map(spanOf);
const body = ({ markdown }: Document): Span[] => [
  { start: markdown.frontMatter?.span.end ?? 0, end: markdown.text.length },
];
// One cause garbles many lines, so each kind is told once.
const inProse = { isOnce: true, isProseOnly: true };
const stray = {
  onlyIf: ZERO_WIDTH_OR_ESCAPE,
  removes: true,
  message: 'An invisible character ({code}) stands in the text',
  hint: 'Remove it.',
};

export default defineRule(
  {
    id: 'no-garbled-text',
    severity: 'warning',
    summary: 'No text was garbled on its way to the disk.',
    why: 'This finds UTF-8 that was read as another encoding, replacement characters, `\\n` in place of line breaks, control characters, and an invisible character inside a word or a command. A sample in code or quotes is left alone. The fix removes terminal codes and zero-width characters.',
    fixable: true,
    examples: [
      CONTINUE.bad('the wrong encoding', '34:26-34:29', [A_REASON, 'The proxy won\u00e2\u20ac\u2122t take more.']),
      CONTINUE.bad('escaped line breaks', '34:20-34:24', [A_REASON, 'Limits:\\n- proxy\\n- server']),
      CONTINUE.good('an escape that is meant', [A_REASON, 'Chunks end in \\r\\n, not in \\n alone.']),
    ],
  },
  checkWords(
    {
      forbid: CONTROL,
      isOnce: true,
      message: 'A control character stands in place of text{more}',
      hint: 'Write what belongs there.',
    },
    {
      ...inProse,
      forbid: MISDECODED,
      onlyIf: /[\xb5\xc2-\xf0\u0393-\u03c6\u0432\u201a\u4e00-\u9fff]/,
      message: 'This text was read in the wrong encoding{more}',
      hint: 'Write it again, and read and save the file as UTF-8.',
    },
    {
      ...inProse,
      forbid: lost,
      onlyIf: /\ufffd|\?{4}/,
      unless: MISDECODED,
      message: 'Characters were lost here{more}',
      hint: 'Write the words again, and save the file as UTF-8.',
    },
    {
      ...inProse,
      in: body,
      forbid: ESCAPES,
      message: 'Escapes stand in place of line breaks or letters{more}',
      hint: 'Write the text itself, not its JSON or shell spelling.',
    },
    {
      forbid: copies,
      message: 'The note holds a copy of itself from here on',
      hint: 'Remove the copy, and mend the line that it broke.',
    },
    { ...stray, forbid: STRAY },
    { ...stray, in: code, forbid: STRAY_IN_CODE },
  ),
);
