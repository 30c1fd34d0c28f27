// Some tools mark a note's sections with tags, as in `<next_action>…</next_action>`.
import type { Shape } from '../../schema/shape.ts';
import type { Entry } from '../../markdown/entries.ts';
import type { Occurrence } from '../fields.ts';
import type { Markdown } from '../../markdown/markdown.ts';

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
