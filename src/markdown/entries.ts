import type { Nodes, RootContent, Table } from 'mdast';
import type { Span } from '../base/text.ts';

/**
 * A piece of a document that may be a field or an item. Lists, headings, tables and front matter all reduce to
 * entries, so that one reader serves every layout. An item's or heading's own first line is its first child.
 */
export interface Entry extends Span {
  kind: 'line' | 'item' | 'heading' | 'quote' | 'table' | 'row' | 'labelled' | 'code' | 'html' | 'rule';
  children: Entry[];
  /** A heading's level. */
  depth?: number;
  checked?: boolean;
  /** A line that goes on the paragraph of the line before. */
  continues?: boolean;
  /** Code with nothing between its fences. */
  isBlank?: boolean;
  /** For a table cell, its column head; for front matter, its key. */
  label?: string;
  /** A line's text where it differs from the source, as in a quoted YAML string. */
  literal?: string;
}

/** How lists are typed in Chinese and Japanese, and Markdown sees none: `1、`, `1.补`, `①` and `・`. */
export const TYPED_BULLET = /(?:[\d０-９]{1,3}(?:[、．）](?![\d０-９])|\.(?=[\u3040-\ud7ff]))|[①-⑳・•])[ \u3000]*/y;

export function newEntry(kind: Entry['kind'], { start, end }: Span, children: Entry[] = []): Entry {
  return { kind, start, end, children };
}

export function spanOf(node: Nodes): Span {
  return { start: node.position!.start.offset!, end: node.position!.end.offset! };
}

/** The line that a label would stand on. */
export function firstLine(entry: Entry): Entry | undefined {
  if (entry.kind === 'line') return entry;
  const [first] = entry.children;
  return (entry.kind === 'item' || entry.kind === 'heading') && first?.kind === 'line' ? first : undefined;
}

export function trimmed(text: string, { start, end }: Span): Span {
  while (start < end && /\s/.test(text[start]!)) start++;
  while (end > start && /\s/.test(text[end - 1]!)) end--;
  return { start, end };
}

/** The top-level blocks as a tree in which each heading holds what stands under it. */
export function outlineOf(nodes: RootContent[], text: string): Entry[] {
  const outline: Entry[] = [];
  const open: Entry[] = [];
  // A definition shows as little as a comment does, but a section may hold nothing else on purpose.
  let hasText = false;
  for (const node of nodes) {
    // Several lines above a --- are a paragraph and a rule to their writer, whatever Markdown makes of them.
    const isHeading = node.type === 'heading' && node.position!.end.line - node.position!.start.line < 2;
    while (isHeading && (open.at(-1)?.depth ?? 0) >= node.depth) open.pop();
    const siblings = open.at(-1)?.children ?? outline;
    if (isHeading) {
      const heading = newEntry('heading', spanOf(node), [newEntry('line', innerSpan(node, text))]);
      heading.depth = node.depth;
      siblings.push(heading);
      open.push(heading);
    } else if (isDefinition(node) && hasText) {
      siblings.push(newEntry('html', trimmed(text, spanOf(node))));
    } else {
      addEntries(siblings, node, text);
    }
    if (!isDefinition(node)) hasText = !isHeading;
    const end = siblings.at(-1)?.end ?? 0;
    for (const heading of open) heading.end = Math.max(heading.end, end);
  }
  return outline;
}

/** `[Phase 2]: blocked` is one to Markdown, but not to its writer. */
function isDefinition(node: RootContent): boolean {
  return node.type === 'footnoteDefinition' || (node.type === 'definition' && /[/#]|\.\w/.test(node.url));
}

function addEntries(entries: Entry[], node: RootContent, text: string): Entry[] {
  const childrenOf = (parent: { children: RootContent[] }): Entry[] =>
    parent.children.reduce<Entry[]>((all, child) => addEntries(all, child, text), []);
  const span = trimmed(text, spanOf(node));

  switch (node.type) {
    case 'paragraph':
      addLines(entries, span, text);
      break;
    case 'heading':
      addLines(entries, node.position!.end.line > node.position!.start.line ? innerSpan(node, text) : span, text);
      break;
    case 'list':
      for (const item of node.children) {
        const entry = newEntry('item', trimmed(text, spanOf(item)), childrenOf(item));
        takeCheckbox(entry, text);
        entries.push(entry);
      }
      break;
    case 'blockquote':
      entries.push(newEntry('quote', span, childrenOf(node)));
      break;
    case 'table':
      entries.push(newEntry('table', span, rowsOf(node, text)));
      break;
    case 'thematicBreak':
      entries.push(newEntry('rule', span));
      break;
    case 'html':
      addHtml(entries, span, text);
      break;
    case 'yaml':
      break;
    case 'code':
      entries.push({ ...newEntry('code', { start: spanOf(node).start, end: span.end }), isBlank: !node.value.trim() });
      break;
    default:
      entries.push(newEntry('line', span));
  }
  return entries;
}

function addLines(entries: Entry[], span: Span, text: string): void {
  const quoteMarks = /[ \t>]*/y;
  let item: Entry | undefined;
  for (let start = span.start; start < span.end;) {
    const lineEnd = text.indexOf('\n', start);
    const end = lineEnd < 0 || lineEnd > span.end ? span.end : lineEnd;
    const line = newEntry('line', trimmed(text, { start, end }));
    TYPED_BULLET.lastIndex = line.start;
    if (TYPED_BULLET.test(text)) {
      entries.push((item = newEntry('item', line)));
      line.start = Math.min(TYPED_BULLET.lastIndex, line.end);
    } else {
      line.continues = start > span.start;
    }
    (item?.children ?? entries).push(line);
    if (item) item.end = line.end;
    quoteMarks.lastIndex = end + 1;
    start = end + 1 + (quoteMarks.exec(text)?.[0].length ?? 0);
  }
}

/** Markdown gives a comment the rest of its line, and a lone `<slot>` the lines that follow. People do not. */
function addHtml(entries: Entry[], span: Span, text: string): void {
  const close = text.startsWith('<!--', span.start) ? text.indexOf('-->', span.start) + 3 : span.start;
  const commentEnd = close < span.start || close > span.end ? span.end : close;
  if (commentEnd > span.start) entries.push(newEntry('html', { start: span.start, end: commentEnd }));
  const rest = trimmed(text, { start: commentEnd, end: span.end });
  if (text.startsWith('<!--', rest.start) && text.endsWith('-->', rest.end)) {
    if (rest.end > rest.start) entries.push(newEntry('html', rest));
  } else {
    addLines(entries, rest, text);
  }
}

/** Read from the source, since parsers differ on whether the item's text starts before or after the box. */
function takeCheckbox(item: Entry, text: string): void {
  const match = /^\S+[ \t]+\[([ xX])\](?:[ \t]+|(?=\n)|$)/.exec(
    text.slice(item.start, Math.min(item.end, item.start + 24)),
  );
  const line = firstLine(item);
  if (!match || !line) return;
  item.checked = match[1] !== ' ';
  line.start = Math.min(line.end, Math.max(line.start, item.start + match[0].length));
}

/** The header is the first row. */
function rowsOf(table: Table, text: string): Entry[] {
  const heads = table.children[0]!.children.map((cell) => innerSpan(cell, text));
  const labels = heads.map(({ start, end }) => text.slice(start, end));
  return table.children.map((row) => {
    const cells = row.children.map((cell, column): Entry => {
      const line = newEntry('line', innerSpan(cell, text));
      const content = text.slice(line.start, line.end);
      if (content.includes('\\|')) line.literal = content.replaceAll('\\|', '|');
      const entry = newEntry('labelled', line, [line]);
      entry.label = labels[column] ?? '';
      return entry;
    });
    return newEntry('row', trimmed(text, spanOf(row)), cells);
  });
}

/** A heading's or cell's content, without its marks. */
function innerSpan(node: Nodes & { children: Nodes[] }, text: string): Span {
  const [first, last] = [node.children[0], node.children.at(-1)];
  if (!first || !last) return { start: spanOf(node).start, end: spanOf(node).start };
  let { start } = spanOf(first);
  // A parser may start the text after the backslash of an escape.
  if (text[start - 1] === '\\') start--;
  return trimmed(text, { start, end: spanOf(last).end });
}
