// ajv's errors in our own words.
import type { ErrorObject } from 'ajv';
import type * as Jsonc from 'jsonc-parser';
import { loadDependency } from '../base/dependency.ts';
import { UsageError } from '../base/errors.ts';
import { counted, listed, quote } from '../base/text.ts';
import { redact } from '../secrets/redact.ts';
import type { Shape } from './shape.ts';

const TYPES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a set of fields',
  null: 'None',
};
const MEASURES: Record<string, string[]> = {
  Length: ['text', 'character'],
  Properties: ['a set', 'field'],
  Items: ['a list', 'item'],
};
const COMPARISONS: Record<string, string> = { '>=': 'of at least', '<=': 'of at most', '>': 'above', '<': 'below' };

/** A phrase that can follow "Write". A value of a config or a schema has no shape. */
export function expectation(shape: Shape | undefined, { keyword, params }: ErrorObject, language = 'en'): string {
  const { 'x-expected': expected, 'x-values': spellings, 'x-literal': isLiteral } = shape?.schema ?? {};
  if (expected) return expected;
  if (params.comparison) return `a number ${COMPARISONS[params.comparison as string]} ${params.limit}`;
  const [, end, measure = ''] = /^(min|max)(\w+)/.exec(keyword) ?? [];
  const [what, noun] = MEASURES[measure] ?? [];
  if (noun) return `${what} of at ${end === 'max' ? 'most' : 'least'} ${counted(Number(params.limit), noun)}`;
  const either = (values: unknown[]): string =>
    listed(values, 'or', (it) => (!isLiteral && spellings?.[String(it)]?.[language]?.[0]) || spelt(it));
  switch (keyword) {
    case 'enum':
      return either(params.allowedValues as unknown[]);
    case 'const':
      return either([params.allowedValue]);
    case 'type':
      return listed(String(params.type).split(','), 'or', (type) => TYPES[type]!);
    case 'format':
      if (shape?.isDate) return 'a date such as 2026-12-20 or 2026-12-20T18:20+08:00';
      if (params.format === 'dated-slug') return 'a date and a slug, such as 2026-12-20-fix-login';
      return params.format === 'regex' ? 'a regular expression' : `a valid ${params.format}`;
    case 'pattern':
      return `text of the form /${params.pattern}/`;
    case 'multipleOf':
      return `a multiple of ${params.multipleOf}`;
    case 'uniqueItems':
      return `a list in which items ${Math.min(params.i as number, params.j as number) + 1} and ${Math.max(params.i as number, params.j as number) + 1} differ`;
    case 'contains':
      return 'a list with the items that its schema asks for';
    case 'required':
    case 'dependentRequired':
    case 'dependencies':
      return `a text that also gives "${params.missingProperty}"`;
    case 'anyOf':
    case 'oneOf':
      return 'one of the forms that its schema allows';
    default:
      return 'a value that its schema allows';
  }
}

function spelt(value: unknown): string {
  return typeof value === 'string' ? value : value === null ? 'None' : JSON.stringify(value);
}

/** The parser's own message is left out, since it quotes a piece of the text, which may be a piece of a secret. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    // Node's own message often has no position.
    const errors: Jsonc.ParseError[] = [];
    loadDependency<typeof Jsonc>('jsonc-parser').parse(text.replace(/^\uFEFF/, ' '), errors, {
      disallowComments: true,
    });
    const { offset = text.length } = errors[0] ?? {};
    const cause = /^\/[/*]/.test(text.slice(offset, offset + 2)) ? ', where a comment stands' : '';
    throw new UsageError(`it is not valid JSON at line ${text.slice(0, offset).split('\n').length}${cause}`);
  }
}

/** One line about the first thing that is wrong with a config or a schema. */
export function describeSettingsError([error]: ErrorObject[]): string {
  const { keyword, instancePath, params, propertyName } = error!;
  const where = instancePath ? `"${instancePath.slice(1).replaceAll('/', '.')}"` : 'the top level';
  if (keyword === 'additionalProperties') {
    return `unknown key ${quote(redact(String(params.additionalProperty)))} in ${where}`;
  }
  if (propertyName !== undefined)
    return `the key ${quote(redact(propertyName))} in ${where} must be ${expectation(undefined, error!)}`;
  if (keyword === 'required') return `${where} needs the key "${params.missingProperty}"`;
  // JSON's own names say best what to type into a JSON file.
  if (keyword === 'type') return `${where} must be of type ${listed(String(params.type).split(','), 'or')}`;
  if (keyword === 'enum') return `${where} must be ${listed(params.allowedValues as unknown[], 'or', JSON.stringify)}`;
  return params.format === 'regex'
    ? `${where} is not a valid regular expression`
    : `${where} must be ${expectation(undefined, error!)}`;
}
