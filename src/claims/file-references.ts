import path from 'node:path';
import type { Definition, Image, Link } from 'mdast';
import { attempt } from '../base/errors.ts';
import { withSlashes } from '../base/paths.ts';
import { byStart, lastAtOrBefore, matchesOf, type Span } from '../base/text.ts';
import { codeIn } from '../markdown/code.ts';
import { spanOf } from '../markdown/entries.ts';
import { unescapeText } from '../markdown/entry-text.ts';
import type { Markdown } from '../markdown/markdown.ts';
import type { Part } from '../read/parts.ts';
import { MASK } from '../secrets/redact.ts';

/** A place where a document names a file by a relative path. */
export interface FileReference {
  /** The path as it is written, without a `#fragment`. */
  span: Span;
  /** Decoded, with forward slashes. */
  path: string;
  /** Whether it is written as a URL, in which a space needs an escape. */
  isLink: boolean;
}

const LONGEST_PATH = 1000;
const NOT_RELATIVE = /^(?:[a-z][a-z\d+.-]*:|[/\\~]|$)/i;
const DESTINATION = /^(\s*<)([^<>#?\n]*)|^(\s*)((?:\\.|\([^\s()]*\)|[^\s()#?\\])*)/;
const HTML_ATTRIBUTE = /<(?:a|img|source|video)\s[^<>]{0,500}?\b(?:href|src)=["']([^"'#?<>\n]{1,1000})/gi;
const MARKDOWN_PATH = /[^\s`*"'<>|[\]()（）「」：，、]+\.md(?![\w-])/i;

/** The links, images and link definitions that lead to a relative path, in the document's order. */
export function linkedFiles(markdown: Markdown): FileReference[] {
  const links = markdown.links.flatMap((node) => destinationOf(node, markdown) ?? []);
  for (const { 0: whole, 1: url = '', index } of markdown.hasHtml ? matchesOf(HTML_ATTRIBUTE, markdown.text) : []) {
    const end = index + whole.length;
    const link = markdown.isVerbatim(index) ? undefined : linkAt({ start: end - url.length, end }, url);
    if (link) links.push(link);
  }
  return links.sort(byStart);
}

/** Gives, for a part, the file that it names: by a link, or else by a plain path to a Markdown file. */
export function referenceReader(markdown: Markdown): (part: Part) => FileReference | undefined {
  const links = linkedFiles(markdown);
  const starts = links.map(({ span }) => span.start);
  const definitions = new Map(markdown.links.flatMap((it) => (it.type === 'definition' ? [[it.identifier, it]] : [])));

  return ({ span }) => {
    const link = links[lastAtOrBefore(starts, span.start - 1) + 1];
    if (link && link.span.end <= span.end) return link;
    const text = markdown.slice(span).slice(0, LONGEST_PATH);
    const label = /\[([^[\]]+)\](?:\[\])?$/.exec(text)?.[1];
    const definition = label && definitions.get(label.toLowerCase());
    if (definition) return destinationOf(definition, markdown);
    if (text.includes('](') || text.includes('://')) return undefined;

    // A name with a space in it is known by its backticks, or by its folder opening the value.
    const inCode = codeIn(text)
      .map(({ value }) => /^.+\.md(?=#|$)/i.exec(value))
      .find(Boolean);
    const [name] = inCode ?? /^[\w.-]+[/\\][^`*]*?\.md$/i.exec(text) ?? MARKDOWN_PATH.exec(text) ?? [];
    if (!name) return undefined;
    const start = span.start + text.indexOf(name);
    const written = unescapeText(name).replaceAll('\\_', '_').replaceAll('\\', '/');
    return referenceTo(written, { start, end: start + name.length }, false);
  };
}

/** How the reference is written from `folder` to `file`. */
export function spellPath({ isLink }: FileReference, folder: string, file: string): string {
  const relative = withSlashes(path.relative(folder, file));
  const encode = (character: string): string =>
    `%${character.charCodeAt(0).toString(16).padStart(2, '0').toUpperCase()}`;
  return isLink ? relative.replace(/[\0- "#%&'():<>?\\|]/g, encode) : relative;
}

function destinationOf(node: Link | Image | Definition, markdown: Markdown): FileReference | undefined {
  const { start, end } = spanOf(node);
  const last = node.type === 'link' ? node.children.at(-1) : undefined;
  const from = last ? spanOf(last).end : start;
  const text = markdown.slice({ start: from, end });
  const opening = text.indexOf(node.type === 'definition' ? ']:' : '](');
  if (opening < 0) return undefined;
  const match = DESTINATION.exec(text.slice(opening + 2, opening + 2 + LONGEST_PATH))!;
  const at = from + opening + 2 + (match[1] ?? match[3]!).length;
  return linkAt({ start: at, end: at + (match[2] ?? match[4]!).length }, node.url.replace(/[#?][^]*/, ''));
}

function linkAt(span: Span, url: string): FileReference | undefined {
  // A percent sign may just be part of the name.
  return referenceTo(attempt(() => decodeURIComponent(url).replaceAll('\\', '/')) ?? url, span, true);
}

function referenceTo(written: string, span: Span, isLink: boolean): FileReference | undefined {
  const isUsable = !NOT_RELATIVE.test(written) && !written.includes(MASK) && !written.includes('\0');
  return isUsable ? { span, path: written, isLink } : undefined;
}
