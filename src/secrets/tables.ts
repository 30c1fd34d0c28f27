import type { Span } from '../base/text.ts';
import { labelledSecret, Tie } from './weigh.ts';
import { hasUser, type SecretLabel } from './labels.ts';
import { passwordAt } from './pairs.ts';
import { matchAt, type Secret } from './secret.ts';
import { readValue } from './value.ts';
import { aboutWords, links } from './vocabulary.ts';

const delimiterRow = /\n[ >|:]*-[ :-]*\|[ |:-]*(?=\n)/y;
const cellPadding = /[ \t]*(?:\*\*|<code>)?/y;
const userOfPair = /[`*]{0,2}[\w.@+-]{2,64}[`*]{0,2} ?[/:／] ?/y;

/** Values in a column whose heading is a label. A label at the start of a row is read like any sentence. */
export function findInColumns(text: string, labels: SecretLabel[]): Secret[] {
  const found: Secret[] = [];
  for (let first = 0, next = 0; first < labels.length; first = next) {
    const line = lineAround(text, labels[first]?.start ?? 0);
    do next++;
    while ((labels[next]?.start ?? Infinity) < line.end);
    const delimiter = matchAt(delimiterRow, text, line.end);
    if (!delimiter) continue;

    const columns = labelsByColumn(text, cellsOf(text, line), labels.slice(first, next));
    let cells = cellsOf(text, lineAround(text, line.end + delimiter.length + 1));
    while (cells.length > 1) {
      cells.forEach((cell, column) => {
        const label = columns[column];
        if (label) found.push(...findInCell(text, label, cell));
      });
      const rowEnd = cells.at(-1)?.end ?? text.length;
      // A table ends at a line without cells, and so do the labels that could head it.
      while ((labels[next]?.start ?? Infinity) < rowEnd) next++;
      cells = rowEnd < text.length ? cellsOf(text, lineAround(text, rowEnd + 1)) : [];
    }
  }
  return found;
}

/** How far above a cell its heading is looked for. */
const HEADING_REACH = 2000;

/** Whether the heading above a position names something else: "| Reset password | 07e17b4 |" under "Commit". */
export function isInOtherColumn(text: string, start: number): boolean {
  const above = text.slice(Math.max(0, start - HEADING_REACH), start);
  const row = lineAround(above, above.length);
  for (let line = row; line.start > 1;) {
    line = lineAround(above, line.start - 1);
    if (!above.slice(line.start, line.end).includes('|')) break;
    if (!matchAt(delimiterRow, above, line.end)) continue;
    const heading = cellsOf(above, line)[cellsOf(above, row).length - 1];
    const title = heading ? above.slice(heading.start, heading.end) : '';
    return aboutWords.occursIn(title) && !links.occursIn(title);
  }
  return false;
}

function labelsByColumn(text: string, headings: Span[], labels: SecretLabel[]): (SecretLabel | undefined)[] {
  let next = 0;
  return headings.map(({ end }) => {
    let label: SecretLabel | undefined;
    for (; (labels[next]?.start ?? Infinity) < end; next++) {
      if (!label || labels[next]?.family !== 'login') label = labels[next];
    }
    return label && !aboutWords.occursIn(text.slice(label.end, end)) ? label : undefined;
  });
}

function findInCell(text: string, label: SecretLabel, cell: Span): Secret[] {
  const start = cell.start + matchAt(cellPadding, text, cell.start).length;
  const user = label.family === 'password' || hasUser(label) ? matchAt(userOfPair, text, start) : '';
  const paired = user && (user.endsWith(' ') || hasUser(label));
  return paired
    ? passwordAt(text, start + user.length, true)
    : labelledSecret(text, label, readValue(text, start), Tie.assigned);
}

function lineAround(text: string, position: number): Span {
  const end = text.indexOf('\n', position);
  return { start: text.lastIndexOf('\n', position - 1) + 1, end: end < 0 ? text.length : end };
}

function cellsOf(text: string, line: Span): Span[] {
  let start = line.start;
  return text
    .slice(line.start, line.end)
    .split(/(?<!\\)\|/)
    .map((content) => {
      const cell = { start, end: start + content.length };
      start = cell.end + 1;
      return cell;
    });
}
