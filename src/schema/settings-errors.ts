import type { ErrorObject } from 'ajv';
import { UsageError } from '../base/errors.ts';
import { listed, quote } from '../base/text.ts';
import { redact } from '../secrets/redact.ts';
import { expectation } from './expectations.ts';

/** The parser's own message is left out, since it quotes a piece of the text, which may be a piece of a secret. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch (error) {
    const position = / at position (\d+)/.exec((error as Error).message)?.[1];
    const where = position ? ` at line ${text.slice(0, Number(position)).split('\n').length}` : '';
    throw new UsageError(`it is not valid JSON${where}`);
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
