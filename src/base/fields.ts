import { attempt } from './errors.ts';

/** A JSON object from a client or from disk, of which nothing is certain. */
export type Fields = Record<string, unknown>;

/** Undefined for text that is not JSON. Trimming also drops the BOM that PowerShell puts before piped text. */
export function fieldsIn(text: string | undefined): Fields | undefined {
  return text ? attempt(() => asFields(JSON.parse(text.trimStart()))) : undefined;
}

export function parseFields(text: string | undefined): Fields {
  return fieldsIn(text) ?? {};
}

export function asFields(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

export function asString(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
