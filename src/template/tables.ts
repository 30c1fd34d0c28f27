import { words } from '../language/languages.ts';
import type { Entry } from '../markdown/entries.ts';
import { keyOf } from '../schema/names.ts';
import { type Body, fieldForm, type Form } from './form.ts';
import { isLabel, nameOf } from './labels.ts';
import type { Template } from './template.ts';
import { isNamed, mentions, seriesAmong } from './wording.ts';

/** A table is either a list with a field for each column, or has a field in each row. */
export function readTable(table: Entry, template: Template): Body {
  const [heads, ...rows] = cellsOf(table, template) as [string[], ...string[][]];
  const fieldRows = rowsAsFields(heads, rows, template);
  if (fieldRows) return { sample: '', parts: fieldRows.map(([label = '', value = '']) => fieldForm({ label, value })) };
  const isBlank = rows.flat().every((cell) => /^\d*$/.test(cell));
  const keys = heads.map((head) => keyOf(nameOf(head)));
  const columns = heads.flatMap((label, column): Form | [] => {
    if (!isLabel(label, template) || keys.indexOf(keys[column]!) < column) return [];
    const cells = rows.map((row) => row[column] ?? '');
    const isOptional = isNamed(label, 'remarkColumns') || (!isBlank && cells.includes(''));
    return { label, from: 'field', sample: cells[0] ?? '', parts: [], isOptional };
  });
  const counters = words('reading.indexColumns').all.map(keyOf);
  const text = columns.find(({ label }) => !counters.includes(keyOf(label)) && !mentions(label, 'dates'));
  if (text) text.from = 'text';
  // The reader takes a number in the first column for the row's own, and with no example one may belong there.
  if (text && text.label === heads[0] && /^[\d-]+$/.test(text.sample)) text.isOptional = true;
  return { sample: '', layout: 'table', parts: columns };
}

export function cellsOf(table: Entry, template: Template): string[][] {
  return table.children.map((row) => row.children.map((cell) => template.textOf(cell)));
}

/** Two columns, names down the first and something to fill in down the second. The header may be such a row too. */
export function rowsAsFields(heads: string[], rows: string[][], template: Template): string[][] | undefined {
  const pairs = template.slotsIn(heads[1] ?? '').length > 0 ? [heads, ...rows] : rows;
  const labels = pairs.map(([label = '']) => label);
  const holdsFields =
    heads.length === 2 &&
    labels.every((label) => isLabel(label, template)) &&
    seriesAmong(labels).size === 0 &&
    pairs.some(([, value = '']) => template.isOpen(value));
  return holdsFields ? pairs : undefined;
}
