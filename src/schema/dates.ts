import { once } from '../base/memo.ts';
import { escapeRegExp, fillSlots } from '../base/text.ts';
import { words } from '../language/languages.ts';
import { anyWord } from '../language/words.ts';

export const DAY_MS = 24 * 60 * 60 * 1000;

export interface WrittenDate {
  /** The day as written, as YYYY-MM-DD. */
  day: string;
  /** In the written zone, or else the local one; midnight when no time is written. */
  time: Date;
  hasTime: boolean;
}

/** `length` is how much of the text the date takes, or tries to. */
export type DateReading =
  | { length: number; date: WrittenDate; problem?: undefined }
  | { length: number; date?: undefined; problem: 'ambiguous' | 'impossible' };

const ORDINAL = '(?:st|nd|rd|th)?';
const DAY_FORMS = [
  /^(?<year>\d{4})[-/.](?<month>\d{1,2})[-/.](?<day>\d{1,2})(?!\d)/,
  /^(?<first>\d{1,2})[-/.](?<second>\d{1,2})[-/.](?<year>\d{4})(?!\d)/,
  new RegExp(`^(?:[a-z]{3,9},? )??(?<name>[a-z]{3,9})\\.? (?<day>\\d{1,2})${ORDINAL},? (?<year>\\d{4})(?!\\d)`, 'i'),
  new RegExp(
    `^(?:[a-z]{3,9},? )?(?<day>\\d{1,2})${ORDINAL}[ -](?<name>[a-z]{3,9})\\.?,?[ -](?<year>\\d{4})(?!\\d)`,
    'i',
  ),
];
const SLOTS = {
  year: '(?<year>\\d{4})(?!\\d)',
  month: '(?<month>\\d{1,2})',
  day: '(?<day>\\d{1,2})(?!\\d)',
  monthName: '(?<name>[^\\s\\d.,]{3,12})\\.?',
};

const dayForms = once(() => [...DAY_FORMS, ...[...new Set(words('dates.forms').all)].map(patternOf)]);
const timePattern = once(() => {
  const mark = (name: 'hour' | 'minute'): string => anyWord(words(`dates.${name}`).all, { edge: 'anywhere' });
  const clock = `(?<hour>\\d{1,2})(?::|${mark('hour')} ?)(?<minute>\\d{2})${mark('minute')}?(?::(?<second>\\d{2})(?:\\.\\d+)?)?`;
  const zone = 'Z\\b|(?:UTC|GMT)(?:[+-]\\d{1,2}(?::?\\d{2})?)?|[+-]\\d{2}(?::?\\d{2})?(?![\\d:])';
  return new RegExp(`^(?:T|,? +(?:at )?|)${clock}(?: ?(?<half>[ap])m\\b)?(?<zone> ?(?:${zone}))?`, 'i');
});

function patternOf(form: string): RegExp {
  const pieces = form.match(/\{\w+\}|[^\s{]+/g)!.map((it) => (it[0] === '{' ? fillSlots(it, SLOTS) : escapeRegExp(it)));
  return new RegExp(`^${pieces.join(' ?')}`, 'i');
}

/** Reads the date that the text starts with, if it starts with one. */
export function readDate(text: string): DateReading | undefined {
  const narrow = text
    .slice(0, 80)
    .replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0));
  // Every form has a year, and most texts then need none of them compiled.
  if (!/\d{4}/.test(narrow)) return undefined;
  for (const form of dayForms()) {
    const match = form.exec(narrow);
    if (!match?.groups) continue;
    const { year, name, first, second } = match.groups;
    let [month, day] = [Number(match.groups.month), Number(match.groups.day)];
    if (name)
      month = (words('dates.months').all.findIndex((it) => it.toLowerCase().startsWith(name.toLowerCase())) % 12) + 1;
    if (month === 0 && name) continue;

    const time = timePattern().exec(narrow.slice(match[0].length));
    const length = match[0].length + (time?.[0].length ?? 0);
    if (first) {
      [month, day] = [Number(first), Number(second)].sort((a, b) => a - b) as [number, number];
      if (day <= 12 && day !== month) return { length, problem: 'ambiguous' };
    }
    const date = onCalendar(Number(year), month, day, time?.groups);
    return date ? { length, date } : { length, problem: 'impossible' };
  }
  return undefined;
}

function onCalendar(year: number, month: number, day: number, time?: Record<string, string>): WrittenDate | undefined {
  const midnight = new Date(Date.UTC(year, month - 1, day));
  if (midnight.getUTCMonth() !== month - 1 || midnight.getUTCFullYear() !== year) return undefined;
  const [minute, second] = [Number(time?.minute ?? 0), Number(time?.second ?? 0)];
  let hour = Number(time?.hour ?? 0);
  if (hour > 23 || minute > 59 || second > 60) return undefined;
  if (time?.half) hour = (hour % 12) + (time.half.toLowerCase() === 'p' ? 12 : 0);

  const instant = time?.zone
    ? new Date(Date.UTC(year, month - 1, day, hour, minute - offsetMinutes(time.zone), second))
    : new Date(year, month - 1, day, hour, minute, second);
  return { day: midnight.toISOString().slice(0, 10), time: instant, hasTime: time !== undefined };
}

function offsetMinutes(zone: string): number {
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d{1,2}):?(\d{2})?$/.exec(zone) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}

/** The local day, as YYYY-MM-DD. */
export function localDay(time: Date): string {
  return localTimestamp(time).slice(0, 10);
}

/** ISO 8601 with the local offset. */
export function localTimestamp(time: Date): string {
  const offset = -time.getTimezoneOffset();
  const clock = (milliseconds: number): string => new Date(milliseconds).toISOString();
  const zone = (offset < 0 ? '-' : '+') + clock(Math.abs(offset) * 60_000).slice(11, 16);
  return clock(time.getTime() + offset * 60_000).slice(0, 19) + zone;
}
