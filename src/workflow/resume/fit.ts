// As much of a note as there is room for, in whole sections, with the names of the rest.
import { distinct, partition } from '../../base/groups.ts';
import { oncePerObject } from '../../base/memo.ts';
import { blankOut, inAnyLanguage, lastAtOrBefore, replaceSpans, shorten, type Span } from '../../base/text.ts';
import { openItems } from '../../claims/steps.ts';
import type { Role } from '../../generated/annotations.ts';
import { WordList } from '../../language/words.ts';
import { spanOf } from '../../markdown/entries.ts';
import { COMMENT } from '../../markdown/entry-text.ts';
import type { Markdown } from '../../markdown/markdown.ts';
import type { Note } from '../../project/note.ts';
import { dayDigitsIn, namesEntry } from '../../read/freeform/log.ts';
import { fallbackFormat } from '../../schema/format.ts';
import { defused, nameOfFile } from '../excerpts.ts';
import type { Phrase, Phrases } from '../phrases.ts';
import { readersOf } from './brief-work.ts';

export interface Room {
  most: number;
  sizeOf: (text: string) => number;
}

/** From a heading to the next one, of any level. Lines count from 0, and `to` is the first of the next section. */
interface Stretch {
  name: string;
  from: number;
  to: number;
  /** The headings that it stands under, its own last. */
  path: Span[];
}

const ROLES: Role[] = [
  'constraint',
  'next-action',
  'step',
  'in-progress',
  'blocked',
  'failed',
  'ruled-out',
  'task',
  'decision',
];
/** Of the rest, those come first whose heading has a word for one of these. */
const HINTS: (Role | undefined)[] = ['next-action', 'planned', 'blocked', 'ruled-out', 'open-question'];

const hints = new WordList(() =>
  fallbackFormat()
    .sections.filter(({ role }) => HINTS.includes(role))
    .flatMap(({ schema }) => [schema['x-names'], schema['x-weak-names'], schema['x-cues']].flatMap(inAnyLanguage)),
);
const LONGEST_NAME = 50;
const ENTRY_OPENING = 25;
/** Of the room: for the names of what is left out, for a section that does not fit, and too little to begin one in. */
const [NAMES_SHARE, CUT_SHARE, SCRAP_SHARE] = [0.15, 0.3, 0.1];

/** Each line is quoted, and is inert once the whole has been scanned for secrets again. */
export function fitNote(note: Note, { most, sizeOf }: Room, phrases: Phrases): string[] {
  const { markdown } = note.document;
  const lines = linesToGive(markdown);
  const sizes = lines.map((line) => (line === undefined ? 0 : sizeOf(line) + 1));
  const sum = (all: number[]): number => all.reduce((total, it) => total + it, 0);
  if (sum(sizes) <= most) return lines.filter((line) => line !== undefined);

  const stretches = stretchesOf(markdown, lines.length).filter(({ from, to }) => sum(sizes.slice(from, to)) > 0);
  const { wanted, rest } = inOrderOfNeed(note, stretches);
  const within = (limit: number): { given: string[]; names: string[] } => {
    const unpaid = [...sizes];
    let room = limit;
    const missing = ({ from, to }: Stretch): number => sum(unpaid.slice(from, to));
    const give = (from: number, to: number, share = Infinity): void => {
      for (let at = from, left = Math.min(room, share); at < to && (left -= unpaid[at]!) >= 0; at++)
        [room, unpaid[at]] = [room - unpaid[at]!, 0];
    };
    for (const { stretch, line } of wanted) {
      if (missing(stretch) <= room) give(stretch.from, stretch.to);
      else if (unpaid[line]! < room / 2) {
        give(stretch.from, stretch.from + 1);
        give(line, stretch.to, most * CUT_SHARE);
      }
    }
    for (const stretch of rest) if (missing(stretch) <= room) give(stretch.from, stretch.to);
    const isBegun = (it: Stretch): boolean => missing(it) < sum(sizes.slice(it.from, it.to));
    for (const { from, to } of [...rest.filter(isBegun), ...rest]) if (room > most * SCRAP_SHARE) give(from, to);

    const left = stretches.filter((it) => missing(it) > 0);
    const [begun, untouched] = partition(left, isBegun);
    const named = (label: Phrase, all: Stretch[], share: number): string[] =>
      all.length > 0 ? [phrases.line(label, listWithin(all, most * share, sizeOf, phrases))] : [];
    const names = [
      ...named('cut', begun, NAMES_SHARE / 2),
      ...named('leftOut', untouched, NAMES_SHARE),
      phrases.say('readRest', { file: nameOfFile(note) }),
    ];
    const given = lines.flatMap((line, at) => (unpaid[at] ? [] : (line ?? [])));
    return { given, names: names.map((it) => `> ${it}`) };
  };
  // The names take room too, and how much shows only once the sections are chosen.
  for (let limit = most; ;) {
    const { given, names } = within(limit);
    const excess = sizeOf([...given, ...names, ''].join('\n')) - most;
    if (excess <= 0 || limit <= 0) return [...given, ...names];
    limit = Math.min(limit, sizeOf(given.join('\n'))) - excess;
  }
}

/** By their number in the file. Undefined stands for a comment, a manual note or a further blank line. */
function linesToGive({ text, comments }: Markdown): (string | undefined)[] {
  const shown = replaceSpans(text, comments.map(spanOf), (html) => html.replace(COMMENT, blankOut));
  const lines = shown.split('\n').map((line) => defused(line).trimEnd());
  const last = lines.findLastIndex(Boolean);
  return lines.map((line, at) => (line || (lines[at - 1] && at < last) ? `> ${line}`.trimEnd() : undefined));
}

/** A log may open each entry with a plain line. */
function stretchesOf(markdown: Markdown, count: number): Stretch[] {
  const { headings, source, text } = markdown;
  const entries = markdown
    .findInProse(/(?<=\n[-=─═ ]*\n)(?![#|>]|[-*+] |\d+[.)] ).{1,100}$/gm)
    .filter((line) => namesEntry(markdown.slice(line).slice(0, ENTRY_OPENING)));
  const path: Span[] = [];
  const starts = [...headings, ...entries]
    .sort((a, b) => a.start - b.start)
    .map((span) => {
      while (path.length > 0 && path.at(-1)!.end <= span.start) path.pop();
      path.push(span);
      return { name: nameOf(span, text), from: source.lineOf(span) - 1, path: [...path] };
    });
  const all = [{ name: nameOf({ start: 0 }, text), from: 0, path: [] }, ...starts];
  return all.map((it, at) => ({ ...it, to: all[at + 1]?.from ?? count }));
}

function nameOf({ start }: { start: number }, text: string): string {
  return /[^\s#-].*/.exec(text.slice(start, start + 1000))?.[0] ?? '';
}

/** The sections that hold a role, each with the line where that begins, and then all in a log's order: the latest first. */
function inOrderOfNeed({ document }: Note, stretches: Stretch[]) {
  const { markdown } = document;
  const readerOf = readersOf(document);
  const starts = stretches.map(({ from }) => from);
  const found = ROLES.flatMap((role) =>
    openItems(readerOf(role), role).flatMap(({ span }) => {
      const [first, last] = [markdown.source.lineOf(span) - 1, markdown.source.point(span.end).line - 1];
      const within = stretches.slice(Math.max(lastAtOrBefore(starts, first), 0), lastAtOrBefore(starts, last) + 1);
      return within.map((stretch) => ({ stretch, line: Math.max(first, stretch.from), role }));
    }),
  );
  const isLog = stretches.filter(({ name }) => namesEntry(name)).length > 2;
  const dayOf = oncePerObject(({ path }: Stretch) => {
    const days = path.flatMap((it) => dayDigitsIn(nameOf(it, markdown.text)) ?? []);
    return Number((isLog && days.at(-1)) || 0);
  });
  const lastDay = Math.max(...new Set(stretches.map(dayOf)));
  const isOld = (it: Stretch): boolean => dayOf(it) > 0 && dayOf(it) < lastDay;
  // The latest entry is the one with the next step, or else at the end towards which the log grows.
  const [first, last] = [stretches.find(dayOf), stretches.findLast(dayOf)].map((it) => (it ? dayOf(it) : 0));
  const step = found.find(({ role, stretch }) => role === 'next-action' && !isOld(stretch))?.stretch.from;
  const centre = isLog ? (step ?? (first! > last! ? 0 : starts.at(-1)!)) : 0;
  const isHinted = oncePerObject(({ name }: Stretch) => hints.isIn(name));
  const rest = stretches.toSorted(
    (a, b) =>
      (dayOf(b) || lastDay) - (dayOf(a) || lastDay) ||
      Number(isHinted(b) && !isLog) - Number(isHinted(a) && !isLog) ||
      Math.abs(a.from - centre) - Math.abs(b.from - centre),
  );
  const once = distinct(found, (it) => it.stretch);
  const latest = rest.filter((it) => dayOf(it) > 0 && !isOld(it)).map((stretch) => ({ stretch, line: stretch.from }));
  const [old, current] = partition(once, (it) => isOld(it.stretch));
  return { wanted: [...current, ...latest, ...old], rest };
}

/** A section's name stands for those below it too. Where there are still too many, so do the ends of each run. */
function listWithin(all: Stretch[], length: number, sizeOf: Room['sizeOf'], phrases: Phrases): string {
  const joined = (joins: (run: Stretch, next: Stretch) => boolean, isRange: boolean): Stretch[] =>
    all.reduce<Stretch[]>((runs, next) => {
      const run = runs.at(-1);
      const name = shorten(next.name, LONGEST_NAME);
      if (!run || run.to !== next.from || !joins(run, next)) runs.push({ ...next, name });
      else Object.assign(run, { to: next.to }, isRange && { name: `${run.name.split(' … ')[0]} … ${name}` });
      return runs;
    }, []);
  const lists = [
    joined(() => false, false),
    joined((run, next) => next.path.includes(run.path.at(-1)!), false),
    joined(() => true, true),
  ];
  const describe = ({ name, from, to }: Stretch) => phrases.say('lines', { name: defused(name), from: from + 1, to });
  const texts = lists.map((list) => list.map(describe));
  const fitting = texts.find((it) => sizeOf(it.join(phrases.say('separator'))) <= length);
  // No character takes more than three bytes for each that it counts.
  return fitting?.join(phrases.say('separator')) ?? phrases.list(texts.at(-1)!, length / (sizeOf('…') * 1.2));
}
