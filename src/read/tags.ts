// Some tools set sections between tags, as in `<next_action>…</next_action>`.
import { replaceSpans, type Span } from '../base/text.ts';
import { type Entry, newEntry, outlineOf, spanOf } from '../markdown/entries.ts';
import type { Markdown } from '../markdown/markdown.ts';
import { parseTree } from '../markdown/parser.ts';
import type { Shape } from '../schema/shape.ts';
import type { Occurrence } from './fields.ts';

/** An opening tag that starts its line, or a closing one that ends it. */
const TAG = /(?<=^ {0,3})<([a-z][\w-]{0,40})>|<\/([a-z][\w-]{0,40})>(?=[ \t]*$)/gim;

interface Element {
  name: string;
  opening: Span;
  /** Empty where the tag is never closed. */
  closing: Span;
}

/** The outline, with each element as a heading above all others. A section's tag need not be closed. */
export function outlineWithTags(markdown: Markdown, isKnown: (name: string) => boolean): Entry[] {
  const { text } = markdown;
  const elements = findElements(markdown, isKnown);
  if (elements.length === 0) return markdown.outline;

  // Markdown reads a tag as part of the block beside it. An empty heading of the same length ends that block.
  const tags = elements.flatMap(({ opening, closing }) => [opening, closing]).filter((it) => it.end > it.start);
  const parsed = replaceSpans(text, tags, (tag) => '\n#'.padEnd(tag.length, '\n'));
  const nodes = parseTree(markdown.frontMatter ? parsed : parsed.replace(/^---/, '***')).children;

  let next = 0;
  /** What stands before a tag, which is passed too. */
  const upTo = ({ start, end }: Span): Entry[] => {
    const from = next;
    while (next < nodes.length && spanOf(nodes[next]!).start < start) next++;
    const outline = outlineOf(nodes.slice(from, next), text);
    if (end > start) next++;
    return outline;
  };
  const outline = elements.flatMap(({ opening, closing }) => {
    const above = upTo(opening);
    const name = newEntry('line', { start: opening.start + 1, end: opening.end - 1 });
    const heading = newEntry('heading', { start: opening.start, end: closing.end }, [name, ...upTo(closing)]);
    return [...above, { ...heading, depth: 0 }];
  });
  return [...outline, ...outlineOf(nodes.slice(next), text)];
}

function findElements(markdown: Markdown, isKnown: (name: string) => boolean): Element[] {
  const { text, frontMatter } = markdown;
  const tags = [...text.matchAll(TAG)]
    .filter(({ index }) => index >= (frontMatter?.span.end ?? 0) && !markdown.isVerbatim(index))
    .map(({ 0: tag, 1: opens, 2: closes, index }) => ({ opens, closes, start: index, end: index + tag.length }));
  const closed = new Set(tags.map(({ closes }) => closes));

  const elements: Element[] = [];
  let open: Element | undefined;
  for (const { opens, closes, start, end } of tags) {
    if (open && closes === open.name) {
      open.closing = { start, end };
      open = undefined;
    } else if (opens && (isKnown(opens) || (!open && closed.has(opens)))) {
      if (open) open.closing = { start, end: start };
      open = { name: opens, opening: { start, end }, closing: { start: text.length, end: text.length } };
      elements.push(open);
    }
  }
  return elements;
}

const OPENING_TAG = /^<([a-z][a-z_-]{2,40})>$/i;

/** The sections that stand between tags of their name. The last counts, since a list of work ends in its first step. */
export function findTagged(entries: Entry[], wanted: Shape[], root: Shape, { text }: Markdown): Map<Shape, Occurrence> {
  const found = new Map<Shape, Occurrence>();
  let open: { shape: Shape; closing: string; index: number } | undefined;
  for (const [index, entry] of entries.entries()) {
    const name = text[entry.start] === '<' && OPENING_TAG.exec(text.slice(entry.start, entry.end))?.[1];
    if (name) {
      const shape = root.findSection(name.replace(/[_-]/g, ' '))?.shape;
      if (shape && wanted.includes(shape)) open = { shape, closing: `</${name}>`, index };
    } else if (open && text.endsWith(open.closing, entry.end)) {
      const end = entry.end - open.closing.length;
      const content = entries.slice(open.index + 1, index + 1).flatMap((it) => cutAt(it, end));
      if (content.length > 0) found.set(open.shape, { anchor: entries[open.index]!, content });
      open = undefined;
    }
  }
  return found;
}

/** Markdown takes a closing tag right below a list for a part of the last item. */
function cutAt(entry: Entry, end: number): Entry[] {
  if (entry.end <= end) return [entry];
  if (entry.start >= end) return [];
  const children = entry.children.flatMap((child) => cutAt(child, end));
  return [{ ...entry, end: children.at(-1)?.end ?? end, children }];
}
