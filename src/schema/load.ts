import type { ValidateFunction } from 'ajv';
import type * as Ajv from 'ajv/dist/2020.js';
import type { FormatsPlugin } from 'ajv-formats';
import annotations from '../../schemas/tooling/annotations.schema.json' with { type: 'json' };
import type { AnnotatedSchema } from '../generated/annotations.ts';
import { annotationsValidator } from '../generated/validators.js';
import { loadDependency } from '../base/dependency.ts';
import { UsageError } from '../base/errors.ts';
import { Format } from './format.ts';
import { keyOf } from './names.ts';
import { describeSettingsError } from './settings-errors.ts';
import type { Shape } from './shape.ts';
import { stringFormats } from './string-formats.ts';

export function formatFromSchema(name: string, schema: unknown): Format {
  const checkAnnotations = annotationsValidator(stringFormats);
  if (!checkAnnotations(schema)) throw new UsageError(describeSettingsError(checkAnnotations.errors!));

  const validator = compile(schema as AnnotatedSchema);
  const format = new Format(name, schema as AnnotatedSchema, () => validator);
  if (format.root.properties.length === 0) throw new UsageError('it needs "properties", one for each section or field');
  format.root.all().forEach(checkShape);
  return format;
}

/** Refuses what the meta-schema cannot, and what would otherwise be ignored in silence. */
function checkShape(shape: Shape): void {
  const { schema, key } = shape;
  // Looking a name up builds the index, which refuses a name that two siblings share.
  shape.findSection('');
  shape.findField('');
  const { required = [], 'x-recommended': recommended = [], 'x-any-required': anyRequired = [] } = schema;
  const absent = [...(required as string[]), ...recommended, ...anyRequired].find((it) => !schema.properties?.[it]);
  const stray = Object.keys(schema['x-values'] ?? {}).find(
    (it) => !(schema.enum as unknown[] | undefined)?.includes(it),
  );
  const problem = [
    absent !== undefined && `"${absent}" is asked for, but is not in "properties"`,
    stray !== undefined && `"${key}" has "x-values" for "${stray}", which is not in its "enum"`,
    shape.from === 'match' && !schema['x-match'] && `"${key}" needs "x-match"`,
    shape.kind === 'scalar' &&
      [schema.type].flat().includes('object') &&
      `"${key}" is an object, and needs "properties"`,
    shape.properties.filter(({ from }) => from === 'text').length > 1 &&
      'only one of an object\'s properties can be "x-from": "text"',
    shape.parent && schema['x-document'] && `"x-document" belongs at the top level, not in "${key}"`,
    schema['x-names'] && !shape.names.every((name) => keyOf(name)) && `"${key}" has a name with no letter or digit`,
    key in Object.prototype && `"${key}" cannot be a key: choose another, and give the name in "x-names"`,
  ].find(Boolean);
  if (problem) throw new UsageError(problem);
}

function compile(written: AnnotatedSchema): ValidateFunction {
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
