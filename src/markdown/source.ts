import { maskSecrets } from '../secrets/redact.ts';
import type { Secret } from '../secrets/scan.ts';
import { lastAtOrBefore, type Span } from '../base/text.ts';

export interface Point {
  line: number;
  column: number;
}

/** A file's text in the one form that everything reads, and the way back to the text as it was saved. */
export class Source {
  /** As saved. Only for writing back: it may hold secrets. */
  readonly raw: string;
  /** With no BOM, LF line ends, plain spaces for no-break ones, and secrets masked. Every Span counts in this. */
  readonly text: string;
  readonly secrets: Secret[];
  /** The line end that new lines should get. */
  readonly lineEnd: string;
  #lineStarts: number[] | undefined;
  #rawLineStarts: number[] | undefined;

  constructor(raw: string, allowedSecrets: RegExp[] = []) {
    const plain = raw
      .replace(/^\uFEFF/, '')
      .replace(/\r\n?/g, '\n')
      .replaceAll('\u00a0', ' ')
      .replaceAll('\u202f', ' ');
    this.raw = raw;
    ({ text: this.text, secrets: this.secrets } = maskSecrets(plain, allowedSecrets));
    this.lineEnd = /\r\n|\n|\r/.exec(raw)?.[0] ?? '\n';
  }

  point(offset: number): Point {
    const starts = (this.#lineStarts ??= lineStarts(this.text));
    const index = lastAtOrBefore(starts, offset);
    return { line: index + 1, column: offset - starts[index]! + 1 };
  }

  /** The number of the line that a span starts on. */
  lineOf({ start }: Span): number {
    return this.point(start).line;
  }

  /** The line that holds the offset, without its line end. */
  lineAt(offset: number): Span {
    return this.line(this.point(offset).line);
  }

  /** A line by its number, from 1. */
  line(number: number): Span {
    const starts = (this.#lineStarts ??= lineStarts(this.text));
    return { start: starts[number - 1]!, end: (starts[number] ?? this.text.length + 1) - 1 };
  }

  /** The last line that holds anything: where something that is missing at the end is reported. */
  lastLine(): Span {
    const end = this.text.trimEnd().length;
    return { start: this.lineAt(end).start, end };
  }

  slice({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  rawOffset(offset: number): number {
    if (this.raw.length === this.text.length) return offset;
    const { line, column } = this.point(offset);
    return (this.#rawLineStarts ??= lineStarts(this.raw))[line - 1]! + column - 1;
  }

  rawSlice({ start, end }: Span): string {
    return this.raw.slice(this.rawOffset(start), this.rawOffset(end));
  }
}

function lineStarts(text: string): number[] {
  const starts = [text.startsWith('\uFEFF') ? 1 : 0];
  const lineEnd = /\r\n|\n|\r/g;
  while (lineEnd.test(text)) starts.push(lineEnd.lastIndex);
  return starts;
}
