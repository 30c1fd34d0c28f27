// A user's schema. One that extends a built-in schema is made whole, so that nothing else needs to know of extending.
import { UsageError } from '../base/errors.ts';
import { listed } from '../base/text.ts';
import { withinTime } from '../base/time-limit.ts';
import type { AnnotatedSchema, Words } from '../generated/annotations.ts';
import { annotationsValidator } from '../generated/validators.js';
import { compileSchema, stringFormats } from './compile.ts';
import { describeSettingsError } from './errors.ts';
import { builtInFormat, builtInNames, errorsOf, Format } from './format.ts';
import { keyOf } from './names.ts';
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

type Properties = NonNullable<AnnotatedSchema['properties']>;

const BUILT_IN = /(?:^|\/)handoff-lint\/schemas\/([\w-]+)\.schema\.json#?$/;
const LISTS = ['required', 'x-recommended', 'x-any-required'] as const;
const WORDS = ['x-names', 'x-weak-names', 'x-cues'] as const;

function withBase({ $ref, ...own }: AnnotatedSchema): AnnotatedSchema {
  if (typeof $ref !== 'string') return own;
  if ($ref.startsWith('#')) return { $ref, ...own };
  const name = BUILT_IN.exec($ref)?.[1] ?? '';
  if (!builtInNames.includes(name)) {
    throw new UsageError(
      `"$ref" must be "handoff-lint/schemas/NAME.schema.json", where NAME is ${listed(builtInNames, 'or')}`,
    );
  }
  const { schema: base, traits } = builtInFormat(name);
  const $defs = { ...base.$defs, ...own.$defs };
  return { ...merge(base, own, $defs), $defs, 'x-document': { ...traits, name: undefined, ...own['x-document'] } };
}

/** Demands and names add up. Of any other keyword, the extension's holds. */
function merge({ $ref, ...written }: AnnotatedSchema, own: AnnotatedSchema, $defs: Properties): AnnotatedSchema {
  const base = { ...(typeof $ref === 'string' && $defs[$ref.split('/').at(-1)!]), ...written };
  const merged = { ...base, ...own };
  for (const key of LISTS) {
    const lists = [base[key], own[key]];
    if (lists.every(Array.isArray)) merged[key] = [...new Set(lists.flat() as string[])];
  }
  for (const key of WORDS) if (base[key] && own[key]) merged[key] = mergeWords(base[key], own[key]);
  if (base.items && own.items) merged.items = merge(base.items, own.items, $defs);
  if (base.properties && own.properties) merged.properties = mergeProperties(base.properties, own.properties, $defs);
  return merged;
}

function mergeWords(base: Words, own: Words): Words {
  const languages = Object.keys({ ...base, ...own });
  return Object.fromEntries(languages.map((it) => [it, [...new Set([...(own[it] ?? []), ...(base[it] ?? [])])]]));
}

function mergeProperties(base: Properties, own: Properties, $defs: Properties): Properties {
  const all = { ...base };
  const order = Object.keys(base);
  const placed = new Map<string, string>();
  for (const [key, { 'x-after': after, ...property }] of Object.entries(own)) {
    const isNew = !Object.hasOwn(base, key);
    all[key] = isNew ? { 'x-anywhere': after === undefined, ...property } : merge(base[key]!, property, $defs);
    if (after === undefined) {
      // A person's notes stay last.
      if (isNew) order.splice(all[order.at(-1)!]?.['x-role'] === 'notes' ? -1 : order.length, 0, key);
      continue;
    }
    if (!isNew) order.splice(order.indexOf(key), 1);
    if (!order.includes(after)) throw new UsageError(`"x-after" of "${key}" must be ${listed(order, 'or')}`);
    // Several that name one place keep their own order.
    order.splice(order.indexOf(placed.get(after) ?? after) + 1, 0, key);
    placed.set(after, key);
  }
  return Object.fromEntries(order.map((key) => [key, all[key]!]));
}
