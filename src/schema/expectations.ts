// What a schema's keyword asks of a value, in our own words.
import type { ErrorObject } from 'ajv';
import { counted, listed } from '../base/text.ts';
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
const COMPARISONS: Record<string, string> = { '>=': 'of at least', '<=': 'of at most', '>': 'above', '<': 'below' };

/** A phrase that can follow "Write". A value of a config or a schema has no shape. */
export function expectation(shape: Shape | undefined, { keyword, params }: ErrorObject, language = 'en'): string {
  const { 'x-expected': expected, 'x-values': spellings, 'x-literal': isLiteral } = shape?.schema ?? {};
  if (expected) return expected;
  if (params.comparison) return `a number ${COMPARISONS[params.comparison as string]} ${params.limit}`;
  const bound = (noun: string): string =>
    `at ${keyword.startsWith('max') ? 'most' : 'least'} ${counted(Number(params.limit), noun)}`;
  const either = (values: unknown[]): string =>
    listed(
      values.map((it) => (!isLiteral && spellings?.[String(it)]?.[language]?.[0]) || spelt(it)),
      'or',
    );

  switch (keyword) {
    case 'enum':
      return either(params.allowedValues as unknown[]);
    case 'const':
      return either([params.allowedValue]);
    case 'type':
      return listed(
        String(params.type)
          .split(',')
          .map((type) => TYPES[type]!),
        'or',
      );
    case 'format':
      if (shape?.isDate) return 'a date such as 2026-12-20 or 2026-12-20T18:20+08:00';
      if (params.format === 'dated-slug') return 'a date and a slug, such as 2026-12-20-fix-login';
      return params.format === 'regex' ? 'a regular expression' : `a valid ${params.format}`;
    case 'pattern':
      return `text of the form /${params.pattern}/`;
    case 'minLength':
    case 'maxLength':
      return `text of ${bound('character')}`;
    case 'minProperties':
    case 'maxProperties':
      return `a set of ${bound('field')}`;
    case 'minItems':
    case 'maxItems':
      return `a list of ${bound('item')}`;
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
