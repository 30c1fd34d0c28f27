import type { Span } from '../base/text.ts';

/** A secret's place in a text. `kind` is a fixed phrase and never holds any of the text. */
export interface Secret extends Span {
  kind: string;
}

/** The span of a capture group that ends its match. */
export function spanAtEnd(match: RegExpExecArray, group: string, offset = 0): Span {
  const end = offset + match.index + match[0].length;
  return { start: end - group.length, end };
}

/** What a sticky pattern matches at a position, or the empty string. */
export function matchAt(pattern: RegExp, text: string, position: number): string {
  pattern.lastIndex = position;
  return pattern.test(text) ? text.slice(position, pattern.lastIndex) : '';
}

/** Up to `length` characters before a position, within its line. */
export function lineBefore(text: string, position: number, length: number): string {
  const before = text.slice(Math.max(0, position - length), position);
  return before.slice(before.lastIndexOf('\n') + 1);
}
