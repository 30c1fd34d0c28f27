import { UsageError } from '../base/errors.ts';
import { withinTime } from '../base/time-limit.ts';
import type { AnnotatedSchema } from '../generated/annotations.ts';
import { annotationsValidator } from '../generated/validators.js';
import { compileSchema, stringFormats } from './compile.ts';
import { withBase } from './extend.ts';
import { errorsOf, Format } from './format.ts';
import { keyOf } from './names.ts';
import { describeSettingsError } from './settings-errors.ts';
import type { Shape } from './shape.ts';

export function formatFromSchema(name: string, written: unknown): Format {
  const checkAnnotations = annotationsValidator(stringFormats);
  if (!checkAnnotations(written)) throw new UsageError(describeSettingsError(checkAnnotations.errors!));

  const schema = withBase(written as AnnotatedSchema);
  const validator = compileSchema(schema);
  const what = `a "pattern" of the schema ${name}`;
  const format = new Format(name, schema, (data) => withinTime(what, () => errorsOf(validator, data)));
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
    schema['x-after'] &&
      `"x-after" of "${key}" needs a "$ref" to a built-in schema: otherwise the order is that of "properties"`,
    key in Object.prototype && `"${key}" cannot be a key: choose another, and give the name in "x-names"`,
  ].find(Boolean);
  if (problem) throw new UsageError(problem);
}
