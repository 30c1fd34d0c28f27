import type { Hunk } from './changes.ts';

/** Codex's ways of comparing lines, strictest first. The first way that finds a hunk anywhere decides. */
const comparisons: ((line: string) => string)[] = [
  (line) => line,
  (line) => line.trimEnd(),
  (line) => line.trim(),
  (line) =>
    line
      .trim()
      .replace(/[\u2010-\u2015\u2212]/g, '-')
      .replace(/[\u2018-\u201b]/g, "'")
      .replace(/[\u201c-\u201f]/g, '"')
      .replace(/[\u00a0\u2002-\u200a\u202f\u205f\u3000]/g, ' '),
];

/** Searching is quadratic when most lines are alike; past this many comparisons the hunk counts as not found. */
const maxComparisons = 20_000_000;

class LineFinder {
  readonly #lines: string[];
  readonly #views: string[][] = [];
  #compared = 0;

  constructor(lines: string[]) {
    this.#lines = lines;
  }

  find(wanted: string[], from: number, atEnd = false): number | undefined {
    const last = this.#lines.length - wanted.length;
    for (const [level, simplify] of comparisons.entries()) {
      const view = (this.#views[level] ??= this.#lines.map(simplify));
      const pattern = wanted.map(simplify);
      for (let start = atEnd ? Math.max(from, last) : from; start <= last; start++) {
        const mismatch = pattern.findIndex((line, offset) => line !== view[start + offset]);
        if (mismatch < 0) return start;
        this.#compared += mismatch + 1;
        if (this.#compared > maxComparisons) return undefined;
      }
    }
    return undefined;
  }
}

/** Applies hunks as Codex does to a text with LF line ends. Gives `undefined` when one does not fit. */
export function applyHunks(text: string, hunks: Hunk[]): string | undefined {
  const source = text.split('\n');
  if (source.at(-1) === '') source.pop();
  const finder = new LineFinder(source);
  const result: string[][] = [];
  const appended: string[][] = [];

  let position = 0;
  for (const hunk of hunks) {
    const place = locate(hunk, finder, position);
    if (!place) return undefined;
    result.push(source.slice(position, place.start));
    position = place.start;

    const newLines: string[] = [];
    for (const line of place.lines) {
      if (line.sign === '+') newLines.push(line.text);
      else position++;
      // A context line may have matched loosely, and keeps the file's own spelling.
      if (line.sign === ' ') newLines.push(source[position - 1] ?? '');
    }
    // With no old line to go by, Codex appends to the file, even below an anchor.
    (position === place.start ? appended : result).push(newLines);
  }
  const lines = [...result, source.slice(position), ...appended].flat();
  return lines.map((line) => `${line}\n`).join('');
}

function locate(hunk: Hunk, finder: LineFinder, position: number): { start: number; lines: Hunk['lines'] } | undefined {
  let from = position;
  if (hunk.anchor !== undefined) {
    const anchor = finder.find([hunk.anchor], from);
    if (anchor === undefined) return undefined;
    from = anchor + 1;
  }

  // A last old line that is empty may only stand for the file's final line break.
  const lastOld = hunk.lines.findLastIndex(({ sign }) => sign !== '+');
  const readings = hunk.lines[lastOld]?.text === '' ? [hunk.lines, hunk.lines.toSpliced(lastOld, 1)] : [hunk.lines];
  for (const lines of readings) {
    const oldLines = lines.filter(({ sign }) => sign !== '+').map(({ text }) => text);
    const start = finder.find(oldLines, from, hunk.atEndOfFile);
    if (start !== undefined) return { start, lines };
  }
  return undefined;
}
