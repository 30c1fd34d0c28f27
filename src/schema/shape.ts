import { UsageError } from '../base/errors.ts';
import { inAnyLanguage } from '../base/text.ts';
import type { AnnotatedSchema, Role } from '../generated/annotations.ts';
import { WordList } from '../language/words.ts';
import { DATE_FORMATS } from './compile.ts';
import { fitsOpenName, isOpenName, NameIndex } from './names.ts';

export interface NameMatch {
  shape: Shape;
  /** Absent when the name is the same in every language. */
  language?: string;
  weak: boolean;
  /** The name has a slot, which the heading fills. */
  open?: boolean;
}

const DEEPEST_SCHEMA = 16;

/** One place in a schema, ready for reading and writing: references resolved, defaults applied and names indexed. */
export class Shape {
  readonly key: string;
  readonly schema: AnnotatedSchema;
  readonly rootSchema: AnnotatedSchema;
  readonly parent: Shape | undefined;
  readonly from: NonNullable<AnnotatedSchema['x-from']>;
  readonly kind: 'object' | 'array' | 'scalar';
  /** In the schema's order, which is the document's. */
  readonly properties: Shape[];
  readonly items: Shape | undefined;
  readonly role: Role | undefined;
  /** The property that takes whatever text no field claims. */
  readonly text: Shape | undefined;
  readonly isDate: boolean;
  readonly isNumber: boolean;
  /** Whether the value is one word, date or choice, and not prose. */
  readonly isFixed: boolean;
  #all: Shape[] | undefined;
  #cue: WordList | undefined;
  #sections: NameIndex<NameMatch> | undefined;
  #openNames: [string, Shape][] | undefined;
  #fields: NameIndex<NameMatch> | undefined;
  #values: NameIndex<string> | undefined;

  constructor(written: AnnotatedSchema, root = written, key = '', parent?: Shape, depth = 0) {
    if (depth > DEEPEST_SCHEMA) throw new UsageError(`"${key}" refers to itself, or is nested too deeply`);
    const schema = (this.schema = resolved(written, root));
    const types = [schema.type].flat();
    this.key = key;
    this.rootSchema = root;
    this.parent = parent;
    this.from = schema['x-from'] ?? (depth === 1 ? 'section' : 'field');
    this.kind = schema.properties ? 'object' : types.includes('array') || schema.items ? 'array' : 'scalar';
    this.role = schema['x-role'];
    this.isDate = DATE_FORMATS.includes(schema.format as string);
    this.isNumber = types.includes('number') || types.includes('integer');
    this.isFixed = Boolean(schema['x-token'] ?? schema.format ?? schema.enum ?? schema.pattern) || this.isNumber;
    this.properties = Object.entries(schema.properties ?? {}).map(
      ([name, property]) => new Shape(property, root, name, this, depth + 1),
    );
    this.items = this.kind === 'array' ? new Shape(schema.items ?? {}, root, key, this, depth + 1) : undefined;
    this.text = this.properties.find((property) => property.from === 'text');
  }

  /** The words that introduce this field in a sentence. */
  get cue(): WordList | undefined {
    if (this.#cue) return this.#cue;
    const cues = this.schema['x-cues'];
    return cues && (this.#cue = new WordList(() => inAnyLanguage(cues)));
  }

  hasCueIn(text: string): boolean {
    return this.cue?.isIn(text) ?? false;
  }

  get isRequired(): boolean {
    return (this.parent?.schema.required as string[] | undefined)?.includes(this.key) ?? false;
  }

  get isRecommended(): boolean {
    return this.parent?.schema['x-recommended']?.includes(this.key) ?? false;
  }

  get isFrontMatter(): boolean {
    return this.schema['x-front-matter'] ?? this.parent?.schema['x-front-matter'] ?? false;
  }

  get isLenient(): boolean {
    return this.rootSchema['x-document']?.lenient ?? false;
  }

  /** Whether it, or the section that holds it, may stand more than once. */
  get repeats(): boolean {
    return this.schema['x-repeats'] ?? this.parent?.repeats ?? this.isLenient;
  }

  get names(): string[] {
    const { 'x-names': names, title } = this.schema;
    return names ? inAnyLanguage(names) : this.from === 'text' ? [] : [title ?? this.key];
  }

  /** The name to write. */
  nameIn(language: string): string {
    return this.schema['x-names']?.[language]?.[0] ?? this.names[0] ?? this.key;
  }

  /** This shape and all below it. */
  all(): Shape[] {
    return (this.#all ??= [this, ...(this.items ? [this.items] : this.properties).flatMap((shape) => shape.all())]);
  }

  findSection(heading: string): NameMatch | undefined {
    const sections = (): Shape[] => this.properties.filter((it) => it.from === 'section');
    const match = (this.#sections ??= indexNames(sections())).find(heading);
    this.#openNames ??= sections().flatMap((it) =>
      it.names.filter(isOpenName).map((name): [string, Shape] => [name, it]),
    );
    const open = match ? undefined : this.#openNames.find(([name]) => fitsOpenName(name, heading));
    return open ? { shape: open[1], weak: true, open: true } : match;
  }

  /** Below the root a section is just a field with a subheading for its label. */
  findField(label: string): NameMatch | undefined {
    this.#fields ??= indexNames(this.properties.filter((it) => it.from !== 'section' || this.parent));
    return this.#fields.find(label);
  }

  /** The `enum` value that the text spells. */
  findValue(text: string): string | undefined {
    if (!this.#values) {
      this.#values = new NameIndex();
      for (const value of (this.schema.enum as unknown[] | undefined) ?? []) {
        if (typeof value !== 'string') continue;
        for (const name of [value, ...inAnyLanguage(this.schema['x-values']?.[value])]) this.#values.add(name, value);
      }
    }
    return this.#values.find(text);
  }
}

function indexNames(siblings: Shape[]): NameIndex<NameMatch> {
  const index = new NameIndex<NameMatch>();
  for (const weak of [false, true]) {
    for (const shape of siblings) {
      const byLanguage = shape.schema[weak ? 'x-weak-names' : 'x-names'] ?? (weak ? {} : { '': shape.names });
      const isTranslated = Object.keys(byLanguage).length > 1;
      for (const [language, names] of Object.entries(byLanguage)) {
        for (const name of names.filter((it) => !isOpenName(it))) {
          const holder = index.add(name, { shape, weak, language: isTranslated ? language : undefined });
          if (holder && holder.shape !== shape) {
            throw new UsageError(`"${holder.shape.key}" and "${shape.key}" share the name "${name}"`);
          }
        }
      }
    }
  }
  return index;
}

function resolved(schema: AnnotatedSchema, root: AnnotatedSchema): AnnotatedSchema {
  const { $ref, ...own } = schema;
  if (typeof $ref !== 'string') return schema;
  const target = $ref.startsWith('#/$defs/') ? root.$defs?.[$ref.slice('#/$defs/'.length)] : undefined;
  if (!target || target.$ref) throw new UsageError(`"$ref" must name a schema in this file's "$defs", not "${$ref}"`);
  return { ...target, ...own };
}
