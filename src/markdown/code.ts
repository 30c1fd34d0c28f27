// The code in a piece of Markdown, as the parser sees it: spans in any number of backticks, and fenced blocks.
import type { Nodes } from 'mdast';
import { matchesOf, replaceSpans, type Span, spanOfMatch } from '../base/text.ts';
import { spanOf, trimmed } from './entries.ts';
import { parseTree } from './parser.ts';

export interface Code extends Span {
  /** Without its backticks or fences. */
  value: string;
  isBlock: boolean;
}

/** Stands for code in a text. */
export const CODE = '\ufffc';

/** In a piece cut from its document, these could open HTML, a table or nested blocks, and hide the code behind them. */
const OTHER_MARKS = /[<>[|]|[-*+.)](?=[ \t]+(?:[-*+]|\d+[.)])[ \t])/g;

let last = { text: '', code: [] as readonly Code[] };

export function codeIn(text: string): readonly Code[] {
  if (!/`|~~~/.test(text)) return [];
  // Most code is in single backticks on one line, which takes no parser to find.
  if (!/``|~~~|[\\\n]/.test(text))
    return matchesOf(/`([^`]+)`/g, text).map((it) => ({ ...spanOfMatch(it), value: it[1]!.trim(), isBlock: false }));
  // One text is often asked about several times in a row.
  if (text !== last.text) last = { text, code: codeBelow(parseTree(text.replace(OTHER_MARKS, '%')), text) };
  return last.code;
}

function codeBelow(node: Nodes, text: string): Code[] {
  if ('children' in node) return node.children.flatMap((child) => codeBelow(child, text));
  if (node.type !== 'inlineCode' && node.type !== 'code') return [];
  const span = trimmed(text, spanOf(node));
  const written = text.slice(span.start, span.end);
  // Indented lines are no code here, since a piece may have lost the bullet that they go on from.
  const opening = (node.type === 'code' ? /^(`{3,}|~{3,}).*/ : /^(`+)/).exec(written);
  if (!opening) return [];
  const inner = written.slice(opening[0].length);
  const value = inner.endsWith(opening[1]!) ? inner.slice(0, -opening[1]!.length) : inner;
  return [{ ...span, value: value.trim(), isBlock: node.type === 'code' }];
}

export function isInCode(text: string, offset: number): boolean {
  return codeIn(text).some(({ start, end }) => start < offset && offset < end);
}

/** Replaces each piece of code, with its backticks or fences. */
export function replaceCode(text: string, by: string | ((written: string, code: Code) => string)): string {
  return replaceSpans(text, codeIn(text), typeof by === 'string' ? () => by : by);
}

/** Fills the place of each piece of code, so that its words are not read as prose and positions stay as they are. */
export function maskCode(text: string, filler = CODE): string {
  return replaceCode(text, (written) => filler.repeat(written.length));
}

export function withoutFences(text: string): string {
  return replaceCode(text, (written, { isBlock, value }) => (isBlock ? value : written));
}

/** Changes all but the code. */
export function replaceProse(text: string, by: (prose: string) => string): string {
  const code = codeIn(text);
  const between = [...code, { start: text.length }].map(({ start }, at) => ({
    start: code[at - 1]?.end ?? 0,
    end: start,
  }));
  return replaceSpans(text, between, by);
}
