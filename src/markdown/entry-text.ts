import type { Span } from '../base/text.ts';
import { type Entry, newEntry, trimmed } from './entries.ts';

/** The Markdown source of some entries, without the indentation that their place gave them. */
export function textOf(entries: Entry[], source: string): string {
  let text = '';
  for (const entry of entries) {
    const own = ownText(entry, source);
    if (own) text += (text && (followsBlankLine(entry, source) ? '\n\n' : '\n')) + own;
  }
  return text;
}

function ownText(entry: Entry, source: string): string {
  if (entry.literal !== undefined) return entry.literal;
  if (entry.kind === 'labelled') {
    const value = textOf(entry.children, source);
    return value && `- ${entry.label ? `${entry.label}: ` : ''}${value}`;
  }
  const text = source.slice(entry.start, entry.end);
  if (!text.includes('\n')) return text;
  const prefix = source.slice(source.lastIndexOf('\n', entry.start) + 1, entry.start);
  const indent = new RegExp(`^[ \\t${prefix.includes('>') ? '>' : ''}]{0,${prefix.length}}`);
  return text
    .split('\n')
    .map((line, index) => (index ? line.replace(indent, '') : line).trimEnd())
    .join('\n');
}

function followsBlankLine({ start, kind }: Entry, source: string): boolean {
  let lineEnds = 0;
  for (let at = start - 1; at >= 0 && lineEnds < 2 && ' \t\n>'.includes(source[at]!); at--) {
    if (source[at] === '\n') lineEnds++;
  }
  return lineEnds > 1 && kind !== 'labelled';
}

/** Spacers, and the link definition that serves as a comment. */
const INVISIBLE = /^(?:(?:&nbsp;|<br ?\/?>|[\s\u200b]){0,20}|\[\/\/\]: ?#.*)$/;

/** Whether a reader would see anything in it. Comments, rules, empty bullets and a table's header show nothing. */
export function hasContent(entry: Entry, source: string): boolean {
  switch (entry.kind) {
    case 'html':
    case 'rule':
      return false;
    case 'line':
      return !INVISIBLE.test(withoutComments(entry.literal ?? source.slice(entry.start, entry.end)));
    case 'code':
      return entry.isBlank !== true;
    case 'table':
      return entry.children.some((row, index) => index > 0 && hasContent(row, source));
    default:
      return entry.children.some((child) => hasContent(child, source));
  }
}

/** As `hasContent`, but subheadings with nothing under them count for nothing. */
export function hasBody(entry: Entry, source: string): boolean {
  if (entry.kind !== 'heading') return hasContent(entry, source);
  return entry.children.some((child, index) => index > 0 && hasBody(child, source));
}

export const COMMENT = /<!--(?:(?!<!--|-->)[^])*-->/g;

export function withoutComments(text: string): string {
  return text.includes('<!--') ? text.replace(COMMENT, '').trim() : text;
}

/** A piece of a line, by offsets into the document. */
export function pieceOf(line: Entry, piece: Span, source: string): Entry {
  const entry = newEntry('line', trimmed(source, piece));
  entry.continues = line.continues;
  if (line.literal !== undefined) entry.literal = source.slice(entry.start, entry.end).replaceAll('\\|', '|');
  return entry;
}

// The writer's escape is a character reference in a spelling that nobody types, so it is safe to undo everywhere.
const ESCAPE = /&#x([0-9A-F]{4});/g;

export function escapeCharacter(character: string): string {
  return `&#x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')};`;
}

export function unescapeText(text: string): string {
  return text.replace(ESCAPE, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

/** Keeps text that happens to look like an escape from being read as one. */
export function escapeEscapes(text: string): string {
  return text.replace(ESCAPE, (escape) => escapeCharacter('&') + escape.slice(1));
}

/** What stands between `<!--` and `-->`, in the form in which markers are listed and compared. */
export function commentText(comment: string): string {
  return comment
    .trim()
    .replace(/^<!--|-->$/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** The texts of the comments in a piece of HTML, which may hold several. */
export function commentsIn(html: string): string[] {
  return [...html.matchAll(COMMENT)].map(([comment]) => commentText(comment));
}

export function asComment(marker: string): string {
  return `<!-- ${marker} -->`;
}
