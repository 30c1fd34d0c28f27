import { COMMENT } from '../markdown/entry-text.ts';
import type { Shape } from '../schema/shape.ts';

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

/** The comments that go with a section, in order. */
export function markersOf(section: Shape): string[] {
  const { above = [], start = [], end = [] } = section.schema['x-markers'] ?? {};
  return [...above, ...start, ...end];
}
