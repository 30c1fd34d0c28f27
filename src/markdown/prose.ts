// Searches of a file's text that pass over its code and comments.
import { matchesOf, type Span } from '../base/text.ts';
import type { Markdown } from './markdown.ts';

export interface ProseMatch extends Span {
  text: string;
}

/** The matches of a global pattern that start outside code and comments. */
export function findInProse(markdown: Markdown, pattern: RegExp): ProseMatch[] {
  return matchesOf(pattern, markdown.text)
    .filter(({ index }) => !markdown.isVerbatim(index))
    .map(({ index, 0: text }) => ({ start: index, end: index + text.length, text }));
}

/** Whether quotation marks stand directly around the span, which then is spoken of and not meant. */
export function isQuoted({ text }: Markdown, { start, end }: Span): boolean {
  return /["'“‘「«]$/.test(text.charAt(start - 1)) && /^\W?["'”’」»]/.test(text.slice(end, end + 2));
}
