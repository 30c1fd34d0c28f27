// Where a document names a file or a folder: in a code span, a link, a listing or prose.
import tools from '../../schemas/data/tools.json' with { type: 'json' };
import { byStart, coverOf, matchesOf, type Span } from '../base/text.ts';
import { spanOf } from '../markdown/entries.ts';
import type { Markdown } from '../markdown/markdown.ts';
import type { Document } from '../read/document.ts';
import { linkedFiles } from './file-references.ts';

export interface PathClaim {
  /** As written, with forward slashes and without a line number or an anchor. A folder's ends in a slash. */
  path: string;
  span: Span;
  /**
   * `named` is the value of a field that must name a file, and `span` a code span with a folder and an extension.
   * A `mention` only looks like a path, and is one where the project has or had it: a bare name, a folder, or prose.
   */
  kind: 'span' | 'link' | 'named' | 'mention';
  /** The line that it points to, or the first of a range. */
  line?: number;
}

const LONGEST_PATH = 300;
/** A line, an anchor or a symbol after the extension. */
const POSITION = /(?<=\.\w{1,10})(?:[:：#].*|\(\d[\d,]*\))$/;
const LINE = /^(?:[:：]L?|#L)(\d{1,7})(?![\d.]?\d|[a-z/])/;
/** A glob, a variable, a slot, an elision, a range, a URL, a home folder or a masked secret. */
const NOT_LITERAL = /[*?<>{}$%|=,;:"'`…→]|\.{3}|\d(?:\.\.|~)\d|^[~@-]|\/\//;
const STAND_IN = new RegExp(`(?:^|[/_.-])(?:${tools.standInNames.join('|')})(?=[/_.-])`, 'i');
/** Where a path in running text may end: an extension, or a folder's slash. */
const ENDING = /\w(?:\.([a-z][a-z\d]{0,9})(?![\w/(-]|\.\w)|\/(?=[\s,;)）。、，]|\.(?!\S)|$))/g;
const IN_PATH = /[\w./\\-]/;
/** What stands before the tail of a URL, an address, a glob or a path outside the project. */
const LEADS_IN = /[~@$%}>\]]|\w[:*]|\/\*/;
/** Node.js, Next.js */
const PRODUCT = /^[A-Z]\w*\.js$/;
const EXTENSIONS = new Set([...tools.extensions, ...tools.sourceExtensions]);
const LISTING_LANGUAGES = new Set(['', 'text', 'txt', 'plain', 'plaintext', 'tree', ...tools.shellLanguages]);

/** In the document's order. */
export function pathsIn(document: Document): PathClaim[] {
  const { markdown } = document;
  const citations: PathClaim[] = [];
  const add = (kind: PathClaim['kind'], path: string, span: Span, position = ''): void => {
    if (NOT_LITERAL.test(path) || (kind !== 'named' && STAND_IN.test(path))) return;
    const line = Number(LINE.exec(position)?.[1]) || undefined;
    citations.push({ path: path.replace(/^(?:\.\/)+(?=.)/, ''), span, kind, line });
  };
  const textAfter = ({ end }: Span): string => markdown.text.slice(end, end + 12);

  for (const { text, span } of document.withRole('know-how-file'))
    add('named', text.replace(/^(?:@|\*\*(?!\/))/, ''), span);
  for (const { value, span } of document.withRole('file'))
    if (typeof value === 'string' && /\/|\.\w+$/.test(value)) add('named', value.replace(/^@/, ''), span);
  // The links of an index are its entries, whatever the words around them say.
  const linkKind = document.format.withRole('topic') ? 'named' : 'link';
  for (const { path, span } of linkedFiles(markdown)) {
    const isFile = path.length <= LONGEST_PATH && /\/|\.\w+$/.test(path) && !path.startsWith('www.');
    if (isFile) add(linkKind, path.replace(POSITION, ''), span, POSITION.exec(path)?.[0] ?? textAfter(span));
  }
  // What stands inside a link is the link's text, and only its target counts.
  const isInLink = coverOf(markdown.links.map(spanOf));
  for (const node of markdown.codeSpans) {
    if (node.value.length > LONGEST_PATH || !/[./\\]/.test(node.value) || isInLink(spanOf(node).start)) continue;
    const written = node.value.trim();
    const path = written.replace(POSITION, '').replaceAll('\\', '/');
    const kind = kindOfSpan(path);
    if (kind) add(kind, path, spanOf(node), written.slice(path.length) || textAfter(spanOf(node)));
  }
  for (const span of pathsInText(markdown)) {
    if (!isInLink(span.start)) add('mention', markdown.slice(span).replaceAll('\\', '/'), span, textAfter(span));
  }

  // A named file is often written as a span or a link too.
  let coveredTo = 0;
  return citations.sort(byStart).filter(({ span }) => span.start >= coveredTo && (coveredTo = span.end));
}

function kindOfSpan(path: string): 'span' | 'mention' | undefined {
  if (/^[^\s/]+\/\S*\.[a-zA-Z]\w{0,9}$/.test(path)) return 'span';
  const isFile = EXTENSIONS.has(/^[^\s/]+\.(\w+)$/.exec(path)?.[1] ?? '');
  return isFile || /^[^\s/()]+\/[^\s()]*$/.test(path) ? 'mention' : undefined;
}

/** In prose, in a command, and in a block that may list files. Source code names files by rules of its own. */
function pathsInText(markdown: Markdown): Span[] {
  const { text, codeBlocks, comments } = markdown;
  const isInSource = coverOf(codeBlocks.filter(({ lang }) => !LISTING_LANGUAGES.has(lang ?? '')).map(spanOf));
  const isInComment = coverOf(comments.map(spanOf));
  return matchesOf(ENDING, text).flatMap(({ 0: ending, 1: extension, index }) => {
    if ((extension && !EXTENSIONS.has(extension)) || isInSource(index) || isInComment(index)) return [];
    const end = index + ending.length;
    let start = index;
    while (start > 0 && end - start <= LONGEST_PATH && IN_PATH.test(text[start - 1]!)) start--;
    const path = text.slice(start, end);
    const isTail = /^[/\\]/.test(path) || LEADS_IN.test(text.slice(Math.max(start - 2, 0), start).replace(/.\s$/s, ''));
    return isTail || path.length > LONGEST_PATH || PRODUCT.test(path) ? [] : { start, end };
  });
}
