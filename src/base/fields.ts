/** A JSON object from a client or from disk, of which nothing is certain. */
export type Fields = Record<string, unknown>;

export function parseFields(text: string | undefined): Fields {
  if (!text) return {};
  try {
    // Trimming also drops the BOM that PowerShell puts before piped text.
    return asFields(JSON.parse(text.trimStart()));
  } catch {
    return {};
  }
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
