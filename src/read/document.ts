import type { Role } from '../generated/annotations.ts';
import type { Format } from '../schema/format.ts';
import { readName } from '../schema/names.ts';
import type { Shape } from '../schema/shape.ts';
import { lastAtOrBefore, type Span } from '../base/text.ts';
import type { Entry } from '../markdown/entries.ts';
import { hasBody } from '../markdown/entry-text.ts';
import { claimFields, labelOf, type Occurrence } from './fields.ts';
import { findStrays } from './loose.ts';
import type { Markdown } from '../markdown/markdown.ts';
import { dataOf, fillObject, newPart, type Part, readPart } from './parts.ts';
import { isPlaceholder } from './placeholders.ts';
import { type Layout, layOut, type Section } from './sections.ts';
import { findTemplateText } from './template-text.ts';
import { findViolations, type Violations } from './violations.ts';

/** An item or a value of a document. */
export interface Item {
  /** Its own text, as Markdown: without its bullet, its label or its fields. */
  text: string;
  /** Where that text is written. */
  span: Span;
}

/** A file read against a schema. The data is partial where the file is invalid. */
export class Document {
  readonly markdown: Markdown;
  readonly format: Format;
  readonly layout: Layout;
  readonly root: Part;
  /** The root and every part below it. */
  readonly parts: Part[] = [];
  /** The sections, and the keys of the front matter, that the schema has no place for. */
  readonly unknownSections: Section[] = [];
  readonly unknownFrontMatter: Entry[];
  /** Where the text that the schema lists as its template's own is left in. */
  readonly templateText: Span[];
  #violations: Violations | undefined;
  #language: string | undefined;

  constructor(markdown: Markdown, format: Format) {
    this.markdown = markdown;
    this.format = format;
    this.layout = layOut(markdown, format);
    const top = markdown.source.lineAt(this.layout.title?.start ?? 0);
    this.root = newPart(format.root, undefined, { anchor: top, content: [] }, [], markdown.text);
    this.root.span = { start: 0, end: markdown.text.length };

    const outside = [this.#aboveSections(), markdown.frontMatter?.entries ?? []];
    const sections = format.sections.flatMap((shape) => this.#readSection(shape, outside) ?? []);
    const fields = this.#claimOutside(format.root, new Map(), outside);
    this.unknownFrontMatter = outside[1]!;
    fillObject(this.root, { fields, rest: outside[0]! }, markdown.text);
    this.root.children.push(...sections);
    if (format.traits.loose) this.#readStrays();
    this.root.value = dataOf(this.root);
    this.#list(this.root);
    this.templateText = format.traits.placeholders ? findTemplateText(markdown, format.traits.placeholders) : [];
    if (this.templateText.length > 0) this.#markTemplateText();
  }

  get data(): Record<string, unknown> {
    return this.root.value as Record<string, unknown>;
  }

  /** What ajv finds, in one validation for all rules. */
  get violations(): Violations {
    return (this.#violations ??= findViolations(this.root, this.format));
  }

  /** Whether the file shows nothing, or nothing but headings where they alone say nothing. */
  get isEmpty(): boolean {
    const { outline, text, frontMatter, notes } = this.markdown;
    if (frontMatter ?? (notes.content && this.markdown.source.slice(notes.content).trim())) return false;
    return this.layout.sections.length === 0 && !outline.some((entry) => hasBody(entry, text));
  }

  /** The language that most of its names are in. */
  get language(): string {
    if (this.#language) return this.#language;
    const counts = new Map<string, number>();
    for (const { language } of this.parts) if (language) counts.set(language, (counts.get(language) ?? 0) + 1);
    return (this.#language = [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? this.format.language);
  }

  /** Front matter that cannot be read has its own finding, so what it may hold is not reported as missing. */
  mayBeInBrokenFrontMatter({ schema, parent, from }: Shape): boolean {
    const isMetadata = schema['x-metadata'] ?? parent?.schema['x-metadata'] ?? (from === 'field' && !parent?.parent);
    return isMetadata && this.markdown.frontMatter?.problem !== undefined;
  }

  /** The parts with the role that hold something: not blank, None or template text. A list gives its items. */
  withRole(role: Role, within: Part = this.root): Part[] {
    const found: Part[] = [];
    const search = (part: Part, hasRole: boolean): void => {
      if (part.placeholder) return;
      const isList = part.shape.kind === 'array' && part.shape.role === role;
      if (isList || !hasRole) for (const child of part.children) search(child, isList || child.shape.role === role);
      else if (part.value !== undefined && !part.saysNone) found.push(part);
    };
    if (this.format.withRole(role)) search(within, within.shape.role === role);
    return found;
  }

  /**
   * Each item or value that the schema gives the role, such as `next-action`. What is blank, says None or is still
   * template text is left out.
   */
  items(role: Role): Item[] {
    return this.withRole(role).map((part) => ({ text: ownText(part), span: { ...(textPart(part) ?? part).span } }));
  }

  /** The text of the first part with the role. For an item with fields, its own text. */
  textOf(role: Role, within: Part = this.root): string | undefined {
    const [part] = this.withRole(role, within);
    return part && ownText(part);
  }

  /** The preamble, and the unknown sections that are really fields or the root's own text. */
  #aboveSections(): Entry[] {
    const { format, layout, markdown } = this;
    const holders = [format.root, ...format.sections.filter((shape) => shape.schema['x-metadata'])];
    const entries = [...layout.preamble];
    for (const section of layout.sections) {
      const heading = { ...section.heading, children: [section.heading.children[0]!, ...section.content] };
      heading.end = section.content.at(-1)?.end ?? markdown.headingSpan(heading).end;
      const isField = holders.some((shape) => labelOf(heading, shape, markdown.text));
      if (!section.shape && (isField || format.root.text)) entries.push(heading);
      else if (!section.shape || section.use === 'duplicate') this.unknownSections.push(section);
    }
    return entries;
  }

  #readSection(shape: Shape, outside: Entry[][]): Part | undefined {
    const { markdown } = this;
    const occurrences = this.layout.sections
      .filter((section) => section.shape === shape && section.use !== 'duplicate')
      .map(({ heading, content, language }): Occurrence => {
        const title = markdown.titleOf(heading);
        const remark = this.format.root.findSection(title)?.open ? title : readName(title).remark;
        return { anchor: markdown.headingSpan(heading), content, language, remark };
      });
    const inSection = occurrences[0] && readPart(shape, occurrences, this.root, markdown.text);
    if (!shape.schema['x-metadata'] || inSection?.placeholder) return inSection;

    const content = occurrences.flatMap((it) => it.content);
    const { fields, rest } = claimFields(shape, content, markdown.text);
    const ownCount = fields.size;
    if (this.#claimOutside(shape, fields, outside).size === ownCount) return inSection;
    const part = newPart(shape, this.root, occurrences[0] ?? [...fields.values()][0]![0]!, content, markdown.text);
    fillObject(part, { fields, rest }, markdown.text);
    return part;
  }

  /** Adds the fields that stand above the sections or in front matter, and leaves the rest in `outside`. */
  #claimOutside(shape: Shape, fields: Map<Shape, Occurrence[]>, outside: Entry[][]): Map<Shape, Occurrence[]> {
    if (!shape.properties.some((property) => property.from === 'field')) return fields;
    for (const [index, entries] of outside.entries()) {
      const claims = claimFields(shape, entries, this.markdown.text, [...fields.keys()]);
      for (const [field, occurrences] of claims.fields) fields.set(field, occurrences);
      outside[index] = claims.rest;
    }
    return fields;
  }

  /** A value that holds template text gets no other finding, and no rule takes it for a fact. */
  #markTemplateText(): void {
    const starts = this.templateText.map(({ start }) => start);
    for (const part of this.parts) {
      const last = this.templateText[lastAtOrBefore(starts, part.span.end - 1)];
      if (!last || last.end <= part.span.start || part.value === undefined) continue;
      const isWhole = last.start <= part.span.start && last.end >= part.span.end;
      if (part.shape.kind === 'scalar' || (isWhole && part.parent)) part.placeholder ??= last;
      // An item whose own text is unfilled is no item yet.
      if (isWhole && part.shape.from === 'text' && part.parent?.parent?.shape.items) part.parent.placeholder ??= last;
    }
  }

  #readStrays(): void {
    const { root, layout, markdown } = this;
    const wanted = root.shape.properties.filter((shape) => !root.children.some((part) => part.shape === shape));
    for (const [shape, occurrences] of findStrays(wanted, root.shape, layout, markdown)) {
      const part = readPart(shape, occurrences, root, markdown.text);
      // `Branch: fix/<issue>` in the body of a note states a convention.
      if (!part.placeholder || isPlaceholder(part.text)) root.children.push(part);
    }
  }

  #list(part: Part): void {
    this.parts.push(part);
    for (const child of part.children) this.#list(child);
  }
}

/** The part that holds an item's own text, as opposed to its fields; any other part is its own. */
export function textPart(part: Part): Part | undefined {
  return part.shape.kind === 'object' ? part.children.find((child) => child.shape.from === 'text') : part;
}

export function ownText(part: Part): string {
  const value = textPart(part)?.value;
  return typeof value === 'string' ? value : part.text;
}
