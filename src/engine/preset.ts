import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { UsageError } from '../base/errors.ts';
import { oncePerObject } from '../base/memo.ts';
import { listed, quote } from '../base/text.ts';
import type { AnnotatedSchema } from '../generated/annotations.ts';
import { readSettings } from '../project/config.ts';
import { Formats, loadFormat } from '../project/formats.ts';
import { builtInNames, type Format } from '../schema/format.ts';
import { formatFromSchema } from '../schema/load.ts';
import type { Rule, RuleDefinition, RuleMeta } from './rule.ts';
import { optionsValidator } from './run-rule.ts';

export interface PresetDefinition {
  /**
   * Each the name of a built-in schema, the URL of a JSON Schema or Markdown template, or a schema itself.
   * The first serves a file that nothing else identifies.
   */
  schemas?: (string | URL | AnnotatedSchema)[];
  /** The preset's own rules, which run after the built-in ones. */
  rules?: Rule[];
}

/** A preset whose schemas are read and whose rules are found sound, as a Project takes it. */
export interface OpenPreset {
  formats: Formats;
  rules: RuleDefinition[];
}

const META_KEYS: Record<keyof RuleMeta, true> = {
  id: true,
  severity: true,
  summary: true,
  why: true,
  cannotKnow: true,
  fixable: true,
  unsilenceable: true,
  runsOnUnreadable: true,
  appliesTo: true,
  options: true,
  examples: true,
};
const SCOPED_ID = /^@?[\w.-]+(?:\/[\w.-]+)+$/;

/** Throws a UsageError that says what is wrong. */
export function openPresets(definitions: PresetDefinition[]): OpenPreset {
  const opened = definitions.map(open);
  const schemas = [...new Set(opened.flatMap((it) => it.schemas))];
  const rules = [...new Set(opened.flatMap((it) => it.rules))];
  const formats = new Formats(schemas);
  requireDistinct('schemas named', formats.preferred);
  requireDistinct('rules with the id', rules.map(idOf));
  return { formats, rules };
}

const open = oncePerObject(({ schemas = [], rules = [], ...others }: PresetDefinition) => {
  const unknown = Object.keys(others).find((key) => key !== 'plugins');
  if (unknown) throw new UsageError(`definePreset takes { schemas, rules }, and no key ${quote(unknown)}`);
  if (!Array.isArray(schemas) || !Array.isArray(rules)) throw new UsageError(`a preset's schemas and rules are lists`);
  rules.forEach(checkRule);
  requireDistinct('rules with the id', rules.map(idOf));
  return { schemas: schemas.map(openSchema), rules };
});

function openSchema(given: string | URL | AnnotatedSchema): string | Format {
  if (typeof given === 'string' && builtInNames.includes(given)) return given;
  if (typeof given === 'string' || given instanceof URL) {
    const file = String(given).startsWith('file:') ? fileURLToPath(given) : String(given);
    if (path.isAbsolute(file)) return readSettings(file, (text) => loadFormat(file, text));
    throw new UsageError(
      `the preset's schema ${quote(file)} must be new URL(FILE, import.meta.url), or ${listed(builtInNames, 'or')}`,
    );
  }
  const name = given?.['x-document']?.name;
  if (!name) throw new UsageError('a schema that stands in the preset itself needs "x-document": {"name": …}');
  return formatFromSchema(name, given);
}

function checkRule(rule: Partial<RuleDefinition> | undefined, index: number): void {
  const { id, severity, summary, options } = rule?.meta ?? {};
  const stray = Object.keys(rule?.meta ?? {}).find((key) => !Object.hasOwn(META_KEYS, key));
  const problem = [
    (typeof rule !== 'function' || !id) && 'must be made by defineRule, with an id',
    // The scope keeps a later release's rules from colliding with it.
    !SCOPED_ID.test(id ?? '') && 'needs an id of its own with a scope, such as "team/needs-ticket"',
    severity !== 'error' && severity !== 'warning' && 'needs the severity "error" or "warning"',
    stray !== undefined && `has the unknown key ${quote(stray)}`,
    typeof summary !== 'string' && 'needs a summary',
    typeof rule?.check !== 'function' && 'needs a function that checks',
  ].find(Boolean);
  if (problem) throw new UsageError(`the preset's rule ${id ?? index + 1} ${problem}`);
  if (options) optionsValidator(rule!.meta!);
}

function idOf({ meta }: RuleDefinition): string {
  return meta.id;
}

function requireDistinct(what: string, names: string[]): void {
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (repeated) throw new UsageError(`the preset has two ${what} ${repeated}`);
}
