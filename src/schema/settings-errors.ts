import type { ErrorObject } from 'ajv';
import type * as Jsonc from 'jsonc-parser';
import { loadDependency } from '../base/dependency.ts';
import { UsageError } from '../base/errors.ts';
import { listed, quote } from '../base/text.ts';
import { redact } from '../secrets/redact.ts';
import { expectation } from './expectations.ts';

/** The parser's own message is left out, since it quotes a piece of the text, which may be a piece of a secret. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    // Node's own message often has no position, and may quote a secret.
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
  if (keyword === 'enum') {
    const allowed = (params.allowedValues as unknown[]).map((value) => JSON.stringify(value));
    return `${where} must be ${listed(allowed, 'or')}`;
  }
  return params.format === 'regex'
    ? `${where} is not a valid regular expression`
    : `${where} must be ${expectation(undefined, error!)}`;
}
