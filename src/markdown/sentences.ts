// Where a sentence ends, and whether a line says that it is done. The reader and the rules both ask here.
import { words } from '../language/languages.ts';
import { isMadeOf, WordPattern } from '../language/words.ts';
import { codeIn, replaceCode } from './code.ts';
import { withoutComments } from './entry-text.ts';

const SENTENCE_END = String.raw`(?<!\b[a-z]\.[a-z]|\bvs|\betc)[.!?][*_)]*(?:\s+|$)|[。！？]`;
const STATEMENT_END = String.raw`${SENTENCE_END}|[;；|\n]`;
/** Each ends where the one before it does too. */
export const ENDS = {
  sentence: new RegExp(SENTENCE_END, 'g'),
  statement: new RegExp(STATEMENT_END, 'g'),
  clause: new RegExp(String.raw`${STATEMENT_END}|[,，、()（）—]|\s[-–]\s`, 'g'),
};

export const TICK = /[✅✔✓☑]/;
const SEGMENT_END = /[()（）[\]【】|｜:：→—]|\*\*|\s[-–]+\s/;
const OUTER_TICK = new RegExp(`^[*_]*${TICK.source}|${TICK.source}\ufe0f?[*_.。]*$`);
const STRUCK = /~~(?:(?!~~)[^])*~~/g;
/** As in "**Complete** the parser". */
const BOLD_VERB = /^\*\*([A-Z]?[a-z]+)\*\*(?= [\w`])/;
const settled = words('freeform.settled');
const doneMark = new WordPattern(
  () => `^(?:${TICK.source}\\W?|(?:${TICK.source}\\W*)?${settled.source}[.。!]?)$`,
  (text) => TICK.test(text) || settled.isIn(text),
);

export function cut(text: string, unit: keyof typeof ENDS): string[] {
  return text.split(ENDS[unit]);
}

/** Whether all of an item is done: ticked, struck out, or marked so in words that nothing takes back. */
export function saysDone(text: string): boolean {
  const isTakenBack = (rest: string): boolean => words('claims.partly').isIn(rest) || words('claims.denied').isIn(rest);
  if (OUTER_TICK.test(text)) return true;
  if (/^[*_]*~~/.test(text)) {
    const rest = text.replace(STRUCK, '').replace(/^[\s*_(（:：,.。→—–-]+/, '');
    return isMadeOf(rest, []) || ((TICK.test(rest[0]!) || settled.starts(rest)) && !isTakenBack(rest));
  }
  if (!TICK.test(text) && !settled.isIn(text)) return false;
  const segments = segmentsOf(text.replace(BOLD_VERB, '$1'));
  // Right after a label, a tick needs no known word beside it.
  const mark = segments.findIndex((it, at) => doneMark.isIn(it) || (at === 1 && TICK.test(it[0]!) && !isTakenBack(it)));
  return (
    mark === 0 || (mark > 0 && !words('claims.partly').isIn(cut(segments.slice(mark + 1).join(' '), 'statement')[0]!))
  );
}

/** The stretches of a line between its brackets, dashes, colons, cells and bold marks. Code counts only as a label. */
export function segmentsOf(text: string): string[] {
  return replaceCode(text, (_, { value, start, end }) => (start === 0 && text[end] === ':' ? value : 'code'))
    .split(SEGMENT_END)
    .flatMap((it) => it.trim() || []);
}

/** What an item says comes early, and reading no further bounds the work on it. */
const LONGEST_ITEM = 1000;

/** The start of an item, in narrow characters and lower case, without comments, bold marks and line wrapping. */
export function plainText(markdown: string): string {
  return withoutComments(markdown)
    .slice(0, LONGEST_ITEM)
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('’', "'")
    .replaceAll('**', '')
    .replace(/\s+/g, (gap, at: number, text: string) => {
      if (!gap.includes('\n')) return ' ';
      const end = at + gap.length;
      const isAtFence = codeIn(text).some((code) => code.isBlock && code.start <= end && at <= code.end);
      return isAtFence || /^(?:[-*+]|\d+[.)]) /.test(text.slice(end, end + 6)) ? '\n' : ' ';
    })
    .trim();
}
