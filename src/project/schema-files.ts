import path from 'node:path';
import { UsageError } from '../base/errors.ts';
import { Markdown } from '../markdown/markdown.ts';
import type { Format } from '../schema/format.ts';
import { formatFromSchema } from '../schema/load.ts';
import { parseJson } from '../schema/settings-errors.ts';
import { deriveSchema } from '../template/derive.ts';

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
