import path from 'node:path';
import type picomatch from 'picomatch';
import { loadDependency } from '../base/dependency.ts';
import { UsageError } from '../base/errors.ts';
import { asFields } from '../base/fields.ts';
import { relativePath, withForwardSlashes } from '../base/paths.ts';
import { listed, quote } from '../base/text.ts';
import type { ConfigFile } from '../generated/config.ts';
import type { Severity } from '../generated/report.ts';
import { configValidator } from '../generated/validators.js';
import { decode, Unreadable } from '../markdown/limits.ts';
import { pointerTo } from '../read/presentation.ts';
import { stringFormats } from '../schema/compile.ts';
import { describeSettingsError, parseJson } from '../schema/errors.ts';
import { redact } from '../secrets/redact.ts';
import { readFile, statOf } from './files.ts';

export interface RuleSetting {
  severity: 'off' | 'warning' | 'error';
  options?: object;
}

/** A checked .handoff-lint.json, or the defaults where there is none. */
export class Config {
  /** What its globs and paths are relative to. */
  readonly folder: string;
  readonly rules = new Map<string, RuleSetting>();
  /** Values that the project declares not to be secrets, and that are therefore not masked. */
  readonly allowedSecrets: RegExp[];
  /** The keys of `files`. */
  readonly fileGlobs: string[];
  /** Whether the stop hook says when code has changed and the handoff has not. */
  readonly reminds: boolean;
  /** Whether the start hook gives the short brief in place of the note. */
  readonly isBriefShort: boolean;
  readonly customRules: NonNullable<ConfigFile['customRules']>;
  /** The values of `files`. */
  readonly schemas: string[];
  readonly #files: [matches: (file: string) => boolean, schema: string][];
  readonly #ignore: ((file: string) => boolean)[];

  constructor(
    folder: string,
    { files = {}, ignore = [], rules = {}, reminder = true, brief, customRules = {} }: ConfigFile = {},
  ) {
    this.folder = folder;
    this.fileGlobs = Object.keys(files).map(withForwardSlashes);
    this.reminds = reminder;
    this.customRules = customRules;
    this.schemas = Object.values(files);
    this.isBriefShort = brief === 'short';
    this.#files = Object.entries(files).map(([glob, schema]) => [matcher([glob]), schema]);
    // A pattern for a folder covers what is in it.
    this.#ignore = ignore.map((glob) => matcher([glob, path.posix.join(glob, '**')]));
    for (const [id, setting] of Object.entries(rules)) {
      const [severity, options] = [setting].flat() as [RuleSetting['severity'] | 'warn', object?];
      this.rules.set(id, { severity: severity === 'warn' ? 'warning' : severity, options });
    }
    const { allow = [] }: { allow?: string[] } = this.rules.get('no-secrets')?.options ?? {};
    this.allowedSecrets = allow.map((pattern) => new RegExp(pattern));
  }

  severityOf({ id, severity }: { id: string; severity: Severity }): RuleSetting['severity'] {
    return this.rules.get(id)?.severity ?? severity;
  }

  isError(rule: { id: string; severity: Severity }): boolean {
    return this.severityOf(rule) === 'error';
  }

  isOff(id: string): boolean {
    return this.rules.get(id)?.severity === 'off';
  }

  /** The schema that `files` gives a path: a name, or a path from this config's folder. */
  schemaFor(file: string): string | undefined {
    return this.#files.find(([matches]) => matches(relativePath(this.folder, file)))?.[1];
  }

  /** Whether `files` names this file as a schema. */
  namesSchema(file: string): boolean {
    return this.#files.some(([, schema]) => path.resolve(this.folder, schema) === file);
  }

  ignores(file: string): boolean {
    return this.#ignore.some((matches) => matches(relativePath(this.folder, file)));
  }
}

export function readConfig(file: string, schemaNames: string[]): Config {
  return readSettings(file, (text) => {
    const settings = parseJson(text);
    const validate = configValidator(stringFormats);
    const isValid = validate(settings);
    for (const [id, rule] of Object.entries(asFields(asFields(settings).customRules))) {
      const { in: role, require, forbid } = asFields(rule);
      if (validate.errors?.[0]?.instancePath === pointerTo(pointerTo('/customRules', id), 'in'))
        throw new UsageError(
          `the rule ${id} is "in" ${quote(redact(String(role)))}, which is no role, as next-action is`,
        );
      if (isValid && (require === undefined) === (forbid === undefined))
        throw new UsageError(`the rule ${id} needs one of "require" and "forbid"`);
    }
    if (!isValid) throw new UsageError(describeSettingsError(validate.errors!).replaceAll('~1', '/'));
    const folder = path.dirname(file);
    // Found now, and not on the day that a file first matches.
    for (const schema of Object.values((settings as ConfigFile).files ?? {})) {
      if (schemaNames.includes(schema) || statOf(path.resolve(folder, schema))?.isDirectory() === false) continue;
      throw new UsageError(`there is no schema "${schema}": give a file, or ${listed(schemaNames, 'or')}`);
    }
    return new Config(folder, settings as ConfigFile);
  });
}

/** Reads a config, schema or template, and names the file in any error about it. */
export function readSettings<Settings>(file: string, interpret: (text: string) => Settings): Settings {
  try {
    return interpret(decode(readFile(file, { followLink: true })));
  } catch (error) {
    if (!(error instanceof UsageError || error instanceof Unreadable)) throw error;
    throw new UsageError(`${relativePath(process.cwd(), file) || '.'}: ${error.message}`);
  }
}

function matcher(globs: string[]): (file: string) => boolean {
  return loadDependency<typeof picomatch>('picomatch')(globs.map(withForwardSlashes), { dot: true, nocase: true });
}
