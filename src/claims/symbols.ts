// Where a document names a function, a type, a constant or the like.
import { byStart, coverOf, type Span } from '../base/text.ts';
import { spanOf } from '../markdown/entries.ts';
import type { Markdown } from '../markdown/markdown.ts';
import type { PathClaim } from './paths.ts';

export interface SymbolClaim {
  name: string;
  span: Span;
  /** `word` is a name such as GitHub in prose, which is a symbol only where the sentence treats it as one. */
  kind: 'span' | 'prose' | 'word';
}

const SHORTEST = 5;
const LONGEST = 100;
/** A name, maybe qualified, as a call, an assignment or a component. */
const REFERENCE = /^<?((?:[A-Za-z_]\w*(?:\.|::|#|->))*[A-Za-z_]\w*)(\(.*\)| ?= ?[^=]+| ?\/?>)?$/;
/** What no plain word has. */
const COMPOUND = /[a-z\d][A-Z][a-z]|[A-Z]{2}[a-z]{2}|[a-z]{2}[A-Z]{2}|[a-zA-Z\d]_+[a-zA-Z]/;
/** The joint of a compound name, or the brackets of a call. Far quicker to find than the name's start. */
const JOINT = /[a-z][A-Z]|[A-Z][A-Z][a-z]|_[A-Za-z]|\w\(\)/g;
const IN_PROSE = /(?<![\w./\\@#$=:-])(?:[A-Za-z]\w*?(?:[a-z][A-Z]|[A-Z][A-Z][a-z]|_[A-Za-z])\w*|\w+(?=\(\)))/y;
/** The name goes on as a path, an address or a longer word. */
const GOES_ON = /^(?:[/\\@-]|\.)\w/;

/** In the document's order. */
export function symbolsIn(markdown: Markdown, paths: PathClaim[]): SymbolClaim[] {
  const isInPath = coverOf(paths.map(({ span }) => span));
  const isInLink = coverOf(markdown.links.map(spanOf));
  const symbols: SymbolClaim[] = [];
  for (const node of markdown.codeSpans) {
    const [, qualified = '', rest = ''] = (node.value.length <= LONGEST && REFERENCE.exec(node.value.trim())) || [];
    const span = spanOf(node);
    if (!qualified || isInPath(span.start)) continue;
    const names = qualified.split(/\W+/);
    const isPlain = (name: string): boolean => names.length > 1 || !(rest.startsWith('(') || /^[A-Z][a-z]/.test(name));
    for (const name of names)
      if (name.length >= SHORTEST && (COMPOUND.test(name) || !isPlain(name)))
        symbols.push({ name, span, kind: 'span' });
  }
  for (const { 0: name, index: start } of namesInProse(markdown)) {
    const end = start + name.length;
    if (name.length < SHORTEST || name.length > LONGEST || GOES_ON.test(markdown.text.slice(end, end + 2))) continue;
    if (isInPath(start) || isInLink(start)) continue;
    const isCode = /^[a-z]{2,}[A-Z][a-z]|_/.test(name) || markdown.text.startsWith('()', end);
    symbols.push({ name, span: { start, end }, kind: isCode ? 'prose' : 'word' });
  }
  return symbols.sort(byStart);
}

function namesInProse(markdown: Markdown): RegExpExecArray[] {
  const { text } = markdown;
  let end = 0;
  return markdown.findInProse(JOINT).flatMap(({ start }) => {
    if (start < end) return [];
    while (start > end && /\w/.test(text[start - 1]!)) start--;
    IN_PROSE.lastIndex = start;
    const name = IN_PROSE.exec(text);
    end = start + /^\w*/.exec(text.slice(start))![0].length;
    return name ? [name] : [];
  });
}
