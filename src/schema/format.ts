import type { ErrorObject, ValidateFunction } from 'ajv';
import { once, oncePerKey } from '../base/memo.ts';
import { listed } from '../base/text.ts';
import type { AnnotatedSchema, DocumentTraits, Role } from '../generated/annotations.ts';
import { roles, schemaReaders, traits } from '../generated/schemas.js';
import { formatValidators } from '../generated/validators.js';
import { LANGUAGES } from '../language/languages.ts';
import { stringFormats } from './compile.ts';
import { Shape } from './shape.ts';

/** A schema, as the reader, the rules and the writer use it. */
export class Format {
  readonly name: string;
  readonly traits: DocumentTraits;
  readonly root: Shape;
  constructor(
    name: string,
    readonly schema: AnnotatedSchema,
    readonly validate: (data: unknown) => ErrorObject[],
  ) {
    this.traits = schema['x-document'] ?? {};
    this.name = this.traits.name ?? name;
    this.root = new Shape(schema);
  }

  /** The language that is written unless another is asked for. */
  get language(): string {
    return this.traits.language ?? 'en';
  }

  /** The languages that it can be written in. A name that one of them lacks is written as it stands. */
  get languages(): string[] {
    const own = this.root.all().flatMap((shape) => Object.keys(shape.schema['x-names'] ?? {}));
    return [...new Set([...LANGUAGES, ...own])];
  }

  get sections(): Shape[] {
    return this.root.properties.filter((shape) => shape.from === 'section');
  }

  titleIn(language: string): string | undefined {
    return this.traits.title?.[language] ?? Object.values(this.traits.title ?? {})[0];
  }

  /** A section's heading, without its `## `. */
  headingOf(section: Shape, language: string): string {
    return section.nameIn(this.traits.exactHeadings ? this.language : language);
  }

  readonly withRole: (role: Role) => Shape | undefined = oncePerKey((role) => {
    // A rule in plain JavaScript that misspells a role would otherwise pass every file.
    if (!roles.some((it) => it === role))
      throw new TypeError(`there is no role "${role}": give ${listed(roles, 'or')}`);
    return this.root.all().find((shape) => shape.role === role);
  });
}

export function errorsOf(validator: ValidateFunction, data: unknown): ErrorObject[] {
  return validator(data) ? [] : (validator.errors ?? []);
}

const builtInSchemas = new WeakSet<AnnotatedSchema>();

export const builtInNames = Object.keys(traits);

export const builtInFormat = oncePerKey((name) => {
  const schema = schemaReaders[name]!();
  builtInSchemas.add(schema);
  const validator = once(() => formatValidators[name]!(stringFormats));
  return new Format(name, schema, (data) => errorsOf(validator(), data));
});

export function isBuiltIn(schema: AnnotatedSchema): boolean {
  return builtInSchemas.has(schema);
}

export const FALLBACK_NAME = builtInNames.find((name) => traits[name]!.loose)!;

/** Unlike a comparison with `fallbackFormat()`, this does not prepare that format. */
export function isFallback({ name, schema }: Format): boolean {
  return name === FALLBACK_NAME && isBuiltIn(schema);
}

/** The format of a note that no other claims. */
export function fallbackFormat(): Format {
  return builtInFormat(FALLBACK_NAME);
}
