// Which of a document's code spans and links are written like the path of a file.
import tools from '../../schemas/data/tools.json' with { type: 'json' };
import type { Document } from '../read/document.ts';
import { spanOf } from '../markdown/entries.ts';
import { oncePerObject } from '../base/memo.ts';
import { lastAtOrBefore, type Span } from '../base/text.ts';
import { linkedFiles } from './file-references.ts';

export interface Citation {
  /** As written, with forward slashes and without a line number or an anchor. */
  path: string;
  span: Span;
  /** `named` is the value of a field that must name a file. */
  kind: 'span' | 'link' | 'named';
}

const LONGEST_PATH = 300;
/** A line, an anchor or a symbol after the extension. */
const POSITION = /(?<=\.\w{1,10})(?:[:：#].*|\(\d[\d,]*\))$/;
/** A glob, a variable, a slot, an elision, a range, a URL, a home folder or a masked secret. */
const NOT_LITERAL = /[*?<>{}$%|=,;:"'`…→]|\.{3}|\d(?:\.\.|~)\d|^[~@-]|\/\//;
const STAND_IN = new RegExp(`(?:^|[/_.-])(?:${tools.standInNames.join('|')})(?=[/_.-])`, 'i');

/** In the document's order. */
export const citationsOf = oncePerObject((document: Document): Citation[] => {
  const { codeSpans, links } = document.markdown;
  const citations: Citation[] = [];
  const add = (kind: Citation['kind'], path: string, span: Span): void => {
    const isLiteral = !NOT_LITERAL.test(path) && (kind === 'named' || !STAND_IN.test(path));
    if (isLiteral) citations.push({ path: path.replace(/^(?:\.\/)+/, ''), span, kind });
  };

  for (const { text, span } of document.withRole('know-how-file'))
    add('named', text.replace(/^(?:@|\*\*(?!\/))/, ''), span);
  for (const { path, span } of linkedFiles(document.markdown)) {
    const isFile = path.length <= LONGEST_PATH && /\/|\.\w+$/.test(path) && !path.startsWith('www.');
    if (isFile) add('link', path.replace(POSITION, ''), span);
  }
  const linkStarts = links.map((node) => spanOf(node).start);
  for (const node of codeSpans) {
    if (node.value.length > LONGEST_PATH || !/[/\\]/.test(node.value)) continue;
    // A span inside a link is the link's text, and only its target counts.
    const link = links[lastAtOrBefore(linkStarts, spanOf(node).start)];
    if (link && spanOf(link).end > spanOf(node).start) continue;
    const path = node.value.trim().replace(POSITION, '').replaceAll('\\', '/');
    if (/^[^\s/]+\/\S*\.[a-zA-Z]\w{0,9}$/.test(path)) add('span', path, spanOf(node));
  }

  // A named file is often written as a span or a link too.
  let coveredTo = 0;
  return citations
    .sort((a, b) => a.span.start - b.span.start)
    .filter(({ span }) => span.start >= coveredTo && (coveredTo = span.end));
});
