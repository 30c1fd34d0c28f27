import extrasSchema from '../../schemas/tooling/extras.schema.json' with { type: 'json' };
import { Refusal } from '../base/errors.ts';
import { isFields } from '../base/fields.ts';
import { listed, quote } from '../base/text.ts';
import type { Extras } from '../generated/extras.ts';
import type { DocumentData } from '../read/data.ts';
import { isPlaceholder } from '../read/placeholders.ts';
import { pointerTo } from '../read/presentation.ts';
import type { Format } from '../schema/format.ts';
import { Shape } from '../schema/shape.ts';
import { redact } from '../secrets/redact.ts';

/**
 * The data as a document can hold it: no outer space, no blank values, and extras in the order of their places.
 * Refuses what has no place in the schema, since it would be lost.
 */
export function cleanData(format: Format, data: unknown): DocumentData {
  const entries = Object.entries(requireObject(data, '')).filter(([key]) => key !== '$schema');
  const extrasShape = new Shape(extrasSchema);
  const isExtra = ([key]: [string, unknown]): boolean => extrasShape.properties.some((it) => it.key === key);
  const own = clean(format.root, Object.fromEntries(entries.filter((entry) => !isExtra(entry))), '') as object;
  const extras = clean(extrasShape, Object.fromEntries(entries.filter(isExtra)), '') as Extras;

  const rank = (key?: string): number => format.sections.findIndex((shape) => shape.key === key);
  extras.$sections?.sort((a, b) => rank(a.after) - rank(b.after));
  // Indentation and blank lines are part of a person's notes.
  const { $notes } = data as Extras;
  return { ...own, ...extras, ...(typeof $notes === 'string' && { $notes }) };
}

function clean(shape: Shape, value: unknown, at: string): unknown {
  if (value === undefined) return undefined;
  if (value === null) return shape.schema['x-none'] ? (shape.kind === 'array' ? [] : null) : undefined;
  if (shape.kind === 'object') return cleanObject(shape, requireObject(value, at), at);
  if (shape.kind === 'array') {
    if (!Array.isArray(value)) throw wrongType(at, 'a list');
    return value.flatMap((item, index) => [clean(shape.items!, item, pointerTo(at, index))].filter(isFilled));
  }

  const type = shape.isNumber ? 'number' : [shape.schema.type].flat().includes('boolean') ? 'boolean' : 'string';
  if (typeof value !== type && !(typeof value === 'string' && isPlaceholder(value))) throw wrongType(at, `a ${type}`);
  if (typeof value !== 'string') return value;
  const lines = value.trim().split(/\r\n|\n|\r/);
  return lines.map((line) => line.trimEnd()).join('\n') || undefined;
}

function cleanObject(shape: Shape, object: Record<string, unknown>, at: string): object {
  const keys = shape.properties.map(({ key }) => key);
  const unknown = Object.keys(object).find((key) => !keys.includes(key));
  if (unknown !== undefined) {
    throw new Refusal(
      `${placeOf(at)} has the key ${quote(redact(unknown))}, but has room only for ${listed(keys, 'and')}`,
    );
  }
  const entries = shape.properties
    // A match is found in the text, and not written.
    .filter(({ key, from }) => from !== 'match' && Object.hasOwn(object, key))
    .map((property) => [property.key, clean(property, object[property.key], pointerTo(at, property.key))]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as object;
}

function isFilled(item: unknown): boolean {
  return typeof item === 'object' ? item !== null && Object.keys(item).length > 0 : item !== undefined;
}

function requireObject(value: unknown, at: string): Record<string, unknown> {
  if (!isFields(value)) throw wrongType(at, 'an object');
  return value;
}

function wrongType(at: string, expected: string): Refusal {
  return new Refusal(`${placeOf(at)} must be ${expected}`);
}

export function placeOf(at: string): string {
  return at ? `The data at ${at}` : 'The data';
}
