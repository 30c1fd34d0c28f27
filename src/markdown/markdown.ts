import type { Code, Definition, Heading, Html, Image, InlineCode, Link, Nodes, Root } from 'mdast';
import { blankOut, lastAtOrBefore, matchesOf, type Span, spanOfMatch } from '../base/text.ts';
import { type Entry, outlineOf, spanOf } from './entries.ts';
import { type FrontMatter, readFrontMatter } from './front-matter.ts';
import { decode, MAX_NESTING, nestedTooDeeply } from './limits.ts';
import { findNotes, type Notes } from './manual-notes.ts';
import { parseTree } from './parser.ts';
import { Source } from './source.ts';

/** A lint comment, and the block that `<!--lint ignore-->` would cover. */
export interface LintComment {
  node: Html;
  next: Nodes | undefined;
}

const LINT_COMMENT = /^\s*<!--\s*lint\s+(?:(?:disable|enable|ignore)(?:\s+[\w@./-]+)*\s*-->\s*$)?/;
const WIDE_SPACE_AFTER_MARKER = /^([ \t]*(?:#{1,6}|[-*+]|\d{1,9}[.)]))\u3000/gm;

/** A parsed file, before any schema is applied. Throws Unreadable. */
export class Markdown {
  readonly source: Source;
  readonly notes: Notes;
  /** The source's text with the notes blanked out. */
  readonly text: string;
  readonly tree: Root;
  readonly frontMatter: FrontMatter | undefined;
  readonly outline: Entry[];
  /** The outline's headings, in order. */
  readonly headings: Entry[] = [];
  // Gathered in one walk, so that no rule needs its own.
  readonly codeSpans: InlineCode[] = [];
  readonly codeBlocks: Code[] = [];
  readonly links: (Link | Image | Definition)[] = [];
  readonly comments: Html[] = [];
  readonly lintComments: LintComment[] = [];
  hasHtml = false;
  readonly #headingNodes = new Map<number, Heading>();
  readonly #verbatimStarts: number[] = [];
  readonly #verbatimEnds: number[] = [];

  constructor(content: string | Uint8Array, allowedSecrets: RegExp[] = []) {
    this.source = new Source(decode(content), allowedSecrets);
    const { text } = this.source;
    this.notes = findNotes(text);
    const { start, end } = this.notes.hidden ?? { start: 0, end: 0 };
    this.text = end ? text.slice(0, start) + blankOut(text.slice(start, end)) + text.slice(end) : text;
    this.frontMatter = readFrontMatter(this.text);

    let parsed = this.text.includes('\u3000') ? this.text.replace(WIDE_SPACE_AFTER_MARKER, '$1 ') : this.text;
    // The same rule, in a spelling that no parser takes for front matter.
    if (!this.frontMatter) parsed = parsed.replace(/^---(?=[ \t]*\n)/, '***');
    this.tree = parseTree(parsed);
    this.#walk(this.tree.children, 1);
    this.outline = outlineOf(this.tree.children, this.text);
    this.#listHeadings(this.outline);
  }

  slice({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  /** A heading's text, without its marks. */
  titleOf(heading: Entry): string {
    return this.slice(heading.children[0]!);
  }

  /** A heading's own line or lines, without what stands under it. */
  headingSpan(heading: Entry): Span {
    const node = this.#headingNodes.get(heading.start);
    // A tag that a schema takes for a heading has no node.
    return node ? spanOf(node) : { start: heading.start, end: this.source.lineAt(heading.start).end };
  }

  /** The matches of a global pattern that start outside code and comments. */
  findInProse(pattern: RegExp): Span[] {
    return matchesOf(pattern, this.text)
      .map(spanOfMatch)
      .filter(({ start }) => !this.isVerbatim(start));
  }

  /** Whether the offset is in code or a comment. */
  isVerbatim(offset: number): boolean {
    return offset < (this.#verbatimEnds[lastAtOrBefore(this.#verbatimStarts, offset)] ?? 0);
  }

  /** A comment that ends a list's item is about the item `after` it. */
  #walk(nodes: Nodes[], depth: number, after?: Nodes): void {
    for (let index = 0; index < nodes.length; index++) {
      const node = nodes[index]!;
      if (node.type === 'text') continue;
      this.#gather(node, nodes[index + 1] ?? after);
      if (!('children' in node)) continue;
      // A list and its item are one level, and a paragraph is none.
      const inner = node.type === 'list' || node.type === 'paragraph' ? depth : depth + 1;
      if (inner > MAX_NESTING + 1) throw nestedTooDeeply();
      this.#walk(node.children, inner, node.type === 'listItem' ? nodes[index + 1] : undefined);
    }
  }

  #gather(node: Nodes, next: Nodes | undefined): void {
    this.hasHtml ||= node.type === 'html';
    if (node.type === 'heading') this.#headingNodes.set(spanOf(node).start, node);
    else if (node.type === 'link' || node.type === 'image' || node.type === 'definition') this.links.push(node);
    else if (node.type === 'inlineCode') this.#addVerbatim(this.codeSpans, node);
    else if (node.type === 'code') this.#addVerbatim(this.codeBlocks, node);
    else if (node.type === 'html' && node.value.trimStart().startsWith('<!--')) {
      this.#addVerbatim(this.comments, node);
      const lint = LINT_COMMENT.exec(node.value)?.[0];
      if (lint === node.value) this.lintComments.push({ node, next });
      // remark-lint would fail on an unknown keyword, and print it.
      else if (lint) node.value = '<!-- -->';
    }
  }

  #addVerbatim<Node extends Nodes>(list: Node[], node: Node): void {
    const { start, end } = spanOf(node);
    list.push(node);
    this.#verbatimStarts.push(start);
    this.#verbatimEnds.push(end);
  }

  #listHeadings(entries: Entry[]): void {
    for (const entry of entries) {
      if (entry.kind !== 'heading') continue;
      this.headings.push(entry);
      this.#listHeadings(entry.children);
    }
  }
}
