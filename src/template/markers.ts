import { lastAtOrBefore } from '../base/text.ts';
import type { AnnotatedSchema } from '../generated/annotations.ts';
import { type Entry, spanOf } from '../markdown/entries.ts';
import { commentsIn } from '../markdown/entry-text.ts';
import type { Markdown } from '../markdown/markdown.ts';
import { BARE_SLOT } from './template.ts';
import { isNamed, mentions } from './wording.ts';

type Markers = NonNullable<AnnotatedSchema['x-markers']>;

const SHAPES = [
  // handoff:summary:start, /summary, AUTO_START
  /^\/[\w:.-]+$|^[\w.]+(?:[:/=_-][\w.]+)+$/,
  // section: summary
  /^(?:[a-z_-]+|[A-Z_-]+): [\w.-]+$/,
  // BEGIN GENERATED STATUS, end summary
  /^(?:BEGIN|START|END)\b:?(?: [\w:.-]+){0,4}$|^(?:[\w:.-]+ ){1,4}(?:BEGIN|START|END)$/,
  /^(?:begin|start|end):? [\w:.-]+$|^[\w:.-]+ (?:begin|start|end)$/i,
];
const DELIMITS = /^\/|\w:\w|start|begin|end/i;
const CLOSES = /^\/|(?:^|[^a-z])end(?:$|[^a-z])/i;

/** Whether a comment is there for a program to find, and not for the writer to read. */
export function isMarker(comment: string): boolean {
  if (comment.length > 100 || !SHAPES.some((shape) => shape.test(comment))) return false;
  const isForTool = /^(?:\w*lint|prettier|cspell|vale|vim)\b/i.test(comment);
  const isForWriter =
    isNamed(comment.split(':')[0]!, 'guidanceLabels') ||
    mentions(comment, 'optional') ||
    /^[a-z]+\/[a-z/]+$/i.test(comment);
  return !isForTool && !isForWriter && !BARE_SLOT.test(comment);
}

/** Each marker with the section that it goes with, or else with the top of the file. */
export function findMarkers(markdown: Markdown, sections: Entry[]): { top: string[]; bySection: Map<Entry, Markers> } {
  const top: string[] = [];
  const bySection = new Map<Entry, Markers>();
  const starts = sections.map(({ start }) => start);
  const isBare = (start: number, end: number): boolean =>
    end - start < 1000 &&
    markdown.text
      .slice(start, end)
      .replace(/<!--[^>]*>/g, '')
      .trim() === '';

  for (const node of markdown.comments) {
    const { start, end } = spanOf(node);
    const index = lastAtOrBefore(starts, start);
    const [section, next] = [sections[index], sections[index + 1]];
    // As a field's value, or as all that a section holds, `<!-- short_name -->` asks for something.
    const isInline = !isBare(markdown.source.lineAt(start).start, start);
    const opensSection = section && isBare(markdown.headingSpan(section).end, start);
    const mayAsk = isInline || (opensSection && isBare(end, next?.start ?? markdown.text.length));
    for (const marker of commentsIn(markdown.slice({ start, end })).filter(isMarker)) {
      if (mayAsk && !DELIMITS.test(marker)) continue;
      const add = (heading: Entry, place: keyof Markers): void => {
        if (!bySection.has(heading)) bySection.set(heading, {});
        (bySection.get(heading)![place] ??= []).push(marker);
      };
      const closes = CLOSES.test(marker);
      const leadsNext = next && isBare(end, next.start) && (next.start - end < 2 || (section && !opensSection));
      if (leadsNext && !closes) add(next, 'above');
      else if (section) add(section, closes ? 'end' : 'start');
      else top.push(marker);
    }
  }
  return { top, bySection };
}
