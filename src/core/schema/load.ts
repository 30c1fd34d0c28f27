import path from 'node:path';
import type { ValidateFunction } from 'ajv';
import type * as Ajv from 'ajv/dist/2020.js';
import type { FormatsPlugin } from 'ajv-formats';
import annotations from '../../../schemas/tooling/annotations.schema.json' with { type: 'json' };
import type { AnnotatedSchema } from '../../generated/annotations.ts';
import { annotationsValidator } from '../../generated/validators.js';
import { loadDependency } from '../dependency.ts';
import { Markdown } from '../document/markdown.ts';
import { UsageError } from '../errors.ts';
import { deriveSchema } from '../template/derive.ts';
import { Format } from './format.ts';
import { describeSettingsError, parseJson } from './settings-errors.ts';
import { stringFormats } from './string-formats.ts';

const TEMPLATE_NAME = /\.(?:md|markdown|mdx|txt)(?:\.(?!json$)\w+)?$/i;

/** Makes a format of a user's JSON Schema or Markdown template. Throws a UsageError that says what is wrong. */
export function loadFormat(file: string, text: string): Format {
  const name = path.basename(file);
  if (TEMPLATE_NAME.test(name)) return formatFromSchema(name, deriveSchema(new Markdown(text)).schema);
  if (!/\.json$/i.test(name) && !text.trimStart().startsWith('{')) {
    throw new UsageError('it is neither a JSON Schema nor a template, whose name ends in .md');
  }
  return formatFromSchema(name.replace(/(?:\.schema)?\.\w+$/, ''), parseJson(text));
}

export function formatFromSchema(name: string, schema: unknown): Format {
  const checkAnnotations = annotationsValidator(stringFormats);
  if (!checkAnnotations(schema)) throw new UsageError(describeSettingsError(checkAnnotations.errors!));

  const validator = compile(schema as AnnotatedSchema);
  const format = new Format(name, schema as AnnotatedSchema, () => validator);
  if (format.root.kind !== 'object') throw new UsageError('it needs "properties", one for each section or field');
  for (const shape of format.root.all()) {
    // Looking a name up builds the index, which refuses a name that two siblings share.
    shape.findSection('');
    shape.findField('');
    const { required = [], 'x-recommended': recommended = [], 'x-any-required': anyRequired = [] } = shape.schema;
    for (const key of [...(required as string[]), ...recommended, ...anyRequired]) {
      if (!shape.schema.properties?.[key]) throw new UsageError(`"${key}" is asked for, but is not in "properties"`);
    }
    if (shape.from === 'match' && !shape.schema['x-match']) throw new UsageError(`"${shape.key}" needs "x-match"`);
  }
  return format;
}

function compile(schema: AnnotatedSchema): ValidateFunction {
  const { Ajv2020 } = loadDependency<typeof Ajv>('ajv/dist/2020.js');
  const ajv = new Ajv2020({ allErrors: true, strictTypes: false, strictTuples: false, logger: false });
  loadDependency<FormatsPlugin>('ajv-formats')(ajv);
  for (const [name, check] of Object.entries(stringFormats)) ajv.addFormat(name, check);
  ajv.addVocabulary(Object.keys(annotations.properties).filter((keyword) => keyword.startsWith('x-')));
  try {
    return ajv.compile(schema);
  } catch (error) {
    throw new UsageError((error as Error).message.replace(/^strict mode: /, ''));
  }
}
