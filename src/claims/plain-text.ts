import { codeIn } from '../markdown/code.ts';
import { withoutComments } from '../markdown/entry-text.ts';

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
