// Some notes are logs, with an entry for each day.
import type { Entry } from '../../markdown/entries.ts';
import type { Markdown } from '../../markdown/markdown.ts';

export const DAY_IN_NAME = /(?<!\d)(20\d\d)[-_.]?([01]\d)[-_.]?([0-3]\d)(?:[-_T ]?([0-2]\d)[-_:h]?([0-5]\d))?/;

/** For each character, 1 if it stands under a heading whose date is not the latest. */
export function earlierEntries(markdown: Markdown, title: Entry | undefined): Uint8Array {
  const dated = markdown.headings
    .filter((heading) => heading !== title)
    .map((heading) => ({ heading, day: DAY_IN_NAME.exec(markdown.titleOf(heading))?.slice(1, 4).join('') ?? '' }))
    .filter(({ day }) => day);
  const latest = dated.reduce((most, { day }) => (day > most ? day : most), '');
  const marks = new Uint8Array(markdown.text.length);
  for (const { heading, day } of dated) marks.fill(Number(day < latest), heading.start, heading.end);
  return marks;
}
