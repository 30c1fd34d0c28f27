import type { ValidateFunction } from 'ajv';
import type { FormatsPlugin } from 'ajv-formats';
import type * as Ajv from 'ajv/dist/2020.js';
import annotations from '../../schemas/tooling/annotations.schema.json' with { type: 'json' };
import { loadDependency } from '../base/dependency.ts';
import { attempt, UsageError } from '../base/errors.ts';
import { readDate } from './dates.ts';
import { describeSettingsError } from './errors.ts';

/** Compiles a schema that the build has not seen. Throws a UsageError that says what is wrong with it. */
export function compileSchema(written: Record<string, unknown>): ValidateFunction {
  const { Ajv2020 } = loadDependency<typeof Ajv>('ajv/dist/2020.js');
  const ajv = new Ajv2020({ allErrors: true, strictTypes: false, strictTuples: false, logger: false });
  loadDependency<FormatsPlugin>('ajv-formats')(ajv);
  for (const [name, check] of Object.entries(stringFormats)) ajv.addFormat(name, check);
  ajv.addVocabulary(Object.keys(annotations.properties).filter((keyword) => keyword.startsWith('x-')));
  if (written.$async) throw new UsageError('unknown keyword: "$async"');
  // Editors write an older dialect's address by habit. A keyword that has changed since is refused by name.
  const schema = { ...written, $schema: undefined };
  if (!ajv.validateSchema(schema)) throw new UsageError(describeSettingsError(ajv.errors!));
  try {
    return ajv.compile(schema);
  } catch (error) {
    throw new UsageError((error as Error).message.replace(/^strict mode: | ignored(?= in schema)| from id #$/g, ''));
  }
}

const isDate = (value: string): boolean => readDate(value)?.date !== undefined;

/** The `format`s that stand for a date. The standard two accept whatever people write, too. */
export const DATE_FORMATS = ['calendar-date', 'date', 'date-time'];

/** The values of `format` that we define for ajv. */
export const stringFormats: Record<string, (value: string) => boolean> = {
  ...Object.fromEntries(DATE_FORMATS.map((name) => [name, isDate])),
  'dated-slug': (value) => /^\d{4}-\d{2}-\d{2}-\S+$/.test(value) && isDate(value),
  regex: (value) => attempt(() => new RegExp(value)) !== undefined,
};
