import type { Fields } from '../base/fields.ts';
import { escapeEscapes } from '../markdown/entry-text.ts';
import type { DocumentData } from '../read/data.ts';
import { isPlaceholder } from '../read/placeholders.ts';
import { pointerTo } from '../read/presentation.ts';
import type { Format } from '../schema/format.ts';
import type { Shape } from '../schema/shape.ts';
import { Guard, withoutMarkers } from './escape.ts';
import type { ValueWriter } from './values.ts';

/** Text that every YAML reader takes for what it says. */
const PLAIN = /^(?!(?:true|false|null|yes|no|on|off|[\d.e]+)$)[\p{L}\d](?:[\p{L}\d ./@+_-]|:(?=\S))*$/iu;
const KEY = /^(.+?):(?:\s+|$)([^]*)/;

/**
 * The front matter's lines, and the data that is left for the body. A field keeps the lines that it had while they
 * read back as its value. If its value written afresh does not either, it goes to the body.
 */
export function splitFrontMatter(
  format: Format,
  data: DocumentData,
  values: ValueWriter,
): { lines: string[]; rest: DocumentData } {
  const rest = { ...data };
  const written = data.$frontMatterFields ?? [];
  const placed: { yaml: string; after: number; order: number }[] = [];

  for (const holder of [format.root, ...format.sections.filter((it) => it.schema['x-metadata'])]) {
    const fields: Fields = holder.parent ? { ...(data[holder.key] as Fields | undefined) } : rest;
    for (const shape of holder.properties.filter((it) => it.from === 'field')) {
      const at = pointerTo(holder.parent ? pointerTo('', holder.key) : '', shape.key);
      const order = written.findIndex((it) => it.at === at);
      const { yaml: old, after = 0 } = written[order] ?? {};
      if (order < 0 && !shape.isFrontMatter) continue;
      const yaml = linesOf(shape, fields[shape.key], at, old, values);
      if (yaml === undefined) continue;
      placed.push({ yaml, after, order: order < 0 ? written.length : order });
      for (const place of values.remarks.keys()) if (`${place}/`.startsWith(`${at}/`)) values.remarks.delete(place);
      delete fields[shape.key];
    }
    if (holder.parent && rest[holder.key]) rest[holder.key] = fields;
  }

  const lines = data.$frontMatter?.split('\n') ?? [];
  for (const { yaml, after } of placed.sort((a, b) => a.after - b.after || a.order - b.order).reverse()) {
    // Never between a key and the lines that go on with it.
    const place = lines.findIndex((line, index) => index >= after && /^[^\s-]/.test(line));
    lines.splice(place < 0 ? lines.length : place, 0, yaml);
  }
  return { lines: lines.map(withoutMarkers), rest };
}

function linesOf(shape: Shape, value: unknown, at: string, old = '', values: ValueWriter): string | undefined {
  const [, key = scalar(shape.nameIn(values.language)), oldValue] = KEY.exec(old) ?? [];
  const guard = values.guardWithin(at);
  if (value === undefined) return oldValue === '' ? old : undefined;
  // Template text passes for any value when it is read back, so it has to be looked for here.
  const isOutdated = typeof value === 'string' && isPlaceholder(value) && !old.includes(value);
  if (oldValue && guard === Guard.structure && !isOutdated) return old;
  if (guard > Guard.lineBreaks || (shape.items ?? shape).kind !== 'scalar') return undefined;

  const items = [value ?? []].flat().map(scalar);
  if (items.length === 0) return `${key}: ${scalar(values.none(at))}`;
  if (shape.kind === 'array') return [`${key}:`, ...items.map((item) => `  - ${item}`)].join('\n');
  const remark = values.remarks.get(at)?.value;
  return `${key}: ${remark ? scalar(`${value as string} ${remark}`) : items[0]}`;
}

function scalar(value: unknown): string {
  return typeof value === 'string' && PLAIN.test(value) ? value : escapeEscapes(JSON.stringify(value));
}
