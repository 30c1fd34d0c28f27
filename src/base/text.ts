import type { Words } from '../generated/annotations.ts';

/** A stretch of text, by UTF-16 offsets; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export function inAnyLanguage(words: Words | undefined): string[] {
  return Object.values(words ?? {}).flat();
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

/** The matches of a global pattern that never matches the empty string. `matchAll` would copy the pattern each time. */
export function matchesOf(pattern: RegExp, text: string, most = Infinity): RegExpExecArray[] {
  const matches = [];
  pattern.lastIndex = 0;
  for (let match; matches.length < most && (match = pattern.exec(text));) matches.push(match);
  return matches;
}

export function spanOfMatch({ index, 0: text }: RegExpExecArray): Span {
  return { start: index, end: index + text.length };
}

export function byStart(one: { span: Span }, other: { span: Span }): number {
  return one.span.start - other.span.start;
}

/** Document text as a message cites it: in quotes, on one line and short. */
export function quote(text: string): string {
  return `"${shorten(text, 60)}"`;
}

export function shorten(text: string, length: number): string {
  const start = text.slice(0, length * 8);
  const characters = [...start.trim().replace(/\s+/g, ' ')];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** Fills a phrase's {slots}. */
export function fillSlots(phrase: string, values: Record<string, string | number>): string {
  return phrase.replace(/\{(\w+)\}/g, (whole, slot: string) =>
    Object.hasOwn(values, slot) ? String(values[slot]) : whole,
  );
}

/** "a, b or c" */
export function listed<Item>(all: Item[], conjunction: 'and' | 'or', show: (item: Item) => string = String): string {
  const items = all.map((it) => show(it));
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

/** The first few, and then a word on how many are left. */
export function firstFew(items: string[], most: number, rest: (count: number) => string): string[] {
  return items.length > most ? [...items.slice(0, most), rest(items.length - most)] : items;
}

/** The spans are in order. One that starts inside another is passed over. */
export function replaceSpans<Place extends Span>(
  text: string,
  spans: readonly Place[],
  by: (old: string, span: Place) => string,
): string {
  let [result, from] = ['', 0];
  for (const span of spans) {
    if (span.start < from) continue;
    result += text.slice(from, span.start) + by(text.slice(span.start, span.end), span);
    from = span.end;
  }
  return result + text.slice(from);
}

export function inOrder<Place extends Span>(spans: Place[]): Place[] {
  return spans.toSorted((a, b) => a.start - b.start || b.end - a.end);
}

/** The index of the last of the sorted numbers that is at most `value`, or -1. */
export function lastAtOrBefore(sorted: number[], value: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle]! <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Spaces in place of everything but line ends, so that positions stay as they are. */
export function blankOut(text: string): string {
  return text.replace(/[^\n]+/g, (line) => ' '.repeat(line.length));
}

/** One word for a POSIX shell, whatever it holds. */
export function shellQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** The same for a command that is there to be pasted, and without quotes where it needs none. */
export function asArgument(text: string): string {
  return /^[\p{L}\p{N}_./][\p{L}\p{N}_./-]*$/u.test(text) ? text : shellQuoted(text);
}

/** A short name for a text. */
export function digest(text: string, length = 16): string {
  // Loaded only here, since it takes longer than most rules do.
  return process.getBuiltinModule('node:crypto').createHash('sha256').update(text).digest('hex').slice(0, length);
}

export function startsOf(spans: Span[]): number[] {
  return spans.map(({ start }) => start);
}

/** Makes a test of whether an offset is in one of the spans, which do not nest. */
export function coverOf(given: Span[]): (offset: number) => boolean {
  const spans = given.toSorted((a, b) => a.start - b.start);
  const starts = startsOf(spans);
  return (offset) => offset < (spans[lastAtOrBefore(starts, offset)]?.end ?? 0);
}

/** UTF-8, or UTF-16 after its byte order mark, as PowerShell 5 writes it. The mark is kept. With `fatal`, bad bytes throw. */
export function decodeBytes(bytes: Uint8Array, fatal = false): string {
  const encoding = { 0xfffe: 'utf-16le', 0xfeff: 'utf-16be' }[bytes[0]! * 256 + bytes[1]!] ?? 'utf-8';
  return new TextDecoder(encoding, { fatal, ignoreBOM: true }).decode(bytes);
}

export function asJsonEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

export function joinLines(...parts: (string | false | undefined)[]): string | undefined {
  return parts.filter(Boolean).join('\n') || undefined;
}
