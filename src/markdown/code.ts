// The code in a piece of Markdown, as the parser sees it: spans in any number of backticks, and fenced blocks.
import type { Nodes } from 'mdast';
import type { Span } from '../base/text.ts';
import { spanOf } from './entries.ts';
import { parseTree } from './parser.ts';

export interface Code extends Span {
  /** Without its backticks or fences. */
  value: string;
  isBlock: boolean;
}

/** In a piece cut from its document, these could open HTML, a table or nested blocks, and hide the code behind them. */
const OTHER_MARKS = /[<>[|]|[-*+.)](?=[ \t]+(?:[-*+]|\d+[.)])[ \t])/g;
const OPENING = /^(?:`+|~+)/;

export function codeIn(text: string): Code[] {
  if (!/`|~~~/.test(text)) return [];
  const search = (node: Nodes): Code[] => {
    if ('children' in node) return node.children.flatMap(search);
    const span = spanOf(node);
    const written = text.slice(span.start, span.end).trimStart();
    const mark = (node.type === 'inlineCode' || node.type === 'code') && OPENING.exec(written)?.[0];
    if (!mark) return [];
    const inner = written.slice(mark.length, written.endsWith(mark) ? -mark.length : undefined);
    return [{ ...span, value: inner.trim(), isBlock: node.type === 'code' }];
  };
  return search(parseTree(text.replace(OTHER_MARKS, '%')));
}

export function isInCode(text: string, offset: number): boolean {
  return codeIn(text).some(({ start, end }) => start < offset && offset < end);
}

/** Replaces each piece of code, with its backticks or fences. `prose` may change what lies between. */
export function replaceCode(
  text: string,
  by: string | ((written: string, code: Code) => string),
  prose = (between: string): string => between,
): string {
  let [result, from] = ['', 0];
  for (const code of codeIn(text)) {
    result += prose(text.slice(from, code.start));
    result += typeof by === 'string' ? by : by(text.slice(code.start, code.end), code);
    from = code.end;
  }
  return result + prose(text.slice(from));
}

/** Changes all but the code. */
export function replaceProse(text: string, by: (prose: string) => string): string {
  return replaceCode(text, (written) => written, by);
}
