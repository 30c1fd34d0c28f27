// Some notes are logs, with an entry for each day or session.
import { groupBy } from '../../base/groups.ts';
import { matchesOf } from '../../base/text.ts';
import { words } from '../../language/languages.ts';
import { WordPattern } from '../../language/words.ts';
import type { Entry } from '../../markdown/entries.ts';
import type { Markdown } from '../../markdown/markdown.ts';
import { readDate } from '../../schema/dates.ts';
import type { Block } from './blocks.ts';

export const DAY_IN_NAME = /(?<!\d)(20\d\d)[-_.]?([01]\d)[-_.]?([0-3]\d)(?:[-_T ]?([0-2]\d)[-_:h]?([0-5]\d))?/;
const WORD_START = /(?<![\w/.-])\w/g;
const MOST_WORDS = 12;

const numbered = new WordPattern(
  () =>
    `${words('freeform.entryWords').source} ?#?(\\d{1,4})(?![\\d/.年-]\\d)|${words('freeform.ordinalMarks').source} ?(\\d{1,4}) ?${words('freeform.entryCounters').source}`,
  (text) => words('freeform.entryWords').isIn(text) || words('freeform.ordinalMarks').isIn(text),
);

/** When an entry was written, as far as its name says. */
interface Stamp {
  block: Block;
  day?: number;
  minute?: number;
  number?: number;
}

/**
 * Of sibling blocks, the entries of a log: true for the latest, false for the others. Only blocks of one `kindOf` compete,
 * so a deadline in "Next steps (by 2026-12-20)" outdates nothing.
 */
export function entriesAmong(blocks: Block[], kindOf: (block: Block) => unknown): Map<Block, boolean> {
  const stamped = blocks.flatMap((block) => stampOf(block) ?? []);
  const kinds = groupBy(stamped, ({ block }) => kindOf(block));
  const isLatest = new Map<Block, boolean>();
  if (kinds.size === 0) return isLatest;
  for (const stamps of kinds.values()) {
    const latest = new Set(latestOf(stamps));
    for (const stamp of stamps) isLatest.set(stamp.block, latest.has(stamp));
  }

  // In a flat log, an entry's sections are its siblings, and so come again and again.
  const nameOf = ({ heading, text, name }: Block): string => (heading ? text : (name ?? ''));
  const namesakes = groupBy(blocks, nameOf);
  let state: boolean | undefined;
  for (const block of blocks) {
    if (isLatest.has(block)) state = isLatest.get(block);
    else if (state !== undefined && nameOf(block) && namesakes.get(nameOf(block))![1]) isLatest.set(block, state);
  }
  return isLatest;
}

/** Whether the text dates or numbers an entry, as "Session 3" does. */
export function namesEntry(text: string): boolean {
  return DAY_IN_NAME.test(text) || numbered.isIn(text);
}

/** The day that a name holds, as YYYYMMDD, which sorts by time. */
export function dayDigitsIn(name: string): string | undefined {
  return DAY_IN_NAME.exec(name)?.slice(1, 4).join('');
}

function stampOf(block: Block): Stamp | undefined {
  const { heading, name, value, body, text } = block;
  if (!(heading ?? (name && !value && (body.length > 0 || text.startsWith('[')))) || !/\d/.test(text)) return undefined;
  const starts = matchesOf(WORD_START, text).slice(0, MOST_WORDS);
  const date = starts.map(({ index }) => readDate(text.slice(index))?.date).find(Boolean);
  const [match] = numbered.matchesIn(text);
  if (!date && !match) return undefined;
  const time = /(?<![\d:+])([0-2]?\d):([0-5]\d)/.exec(text);
  return {
    block,
    day: date && Date.parse(date.day),
    minute: time ? Number(time[1]) * 60 + Number(time[2]) : undefined,
    number: match && Number(match[1] ?? match[2]),
  };
}

function latestOf(stamps: Stamp[]): Stamp[] {
  let latest = stamps;
  for (const key of ['day', 'minute', 'number'] as const) {
    const most = latest.reduce((highest, it) => Math.max(highest, it[key] ?? -1), -1);
    // An entry that leaves this out may still be the latest.
    latest = latest.filter((it) => (it[key] ?? most) === most);
  }
  // Of one day's entries, the latest is at the end towards which the log grows.
  const days = stamps.flatMap(({ day }) => day ?? []);
  const steps = new Set(days.slice(1).flatMap((day, index) => Math.sign(day - days[index]!) || []));
  return steps.size === 1 && days.length === stamps.length ? [latest.at(steps.has(1) ? -1 : 0)!] : latest;
}

/** For each character, 1 if it stands under a heading whose date is not the latest: all that may be out of date. */
export function earlierEntries(markdown: Markdown, title: Entry | undefined): Uint8Array {
  const dated = markdown.headings
    .filter((heading) => heading !== title)
    .map((heading) => ({ heading, day: dayDigitsIn(markdown.titleOf(heading)) ?? '' }))
    .filter(({ day }) => day);
  const latest = dated.reduce((most, { day }) => (day > most ? day : most), '');
  const marks = new Uint8Array(markdown.text.length);
  for (const { heading, day } of dated) marks.fill(Number(day < latest), heading.start, heading.end);
  return marks;
}
