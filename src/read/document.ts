import { coverOf, inOrder, lastAtOrBefore, type Span, startsOf } from '../base/text.ts';
import type { Role } from '../generated/annotations.ts';
import { hasBody } from '../markdown/entry-text.ts';
import type { Markdown } from '../markdown/markdown.ts';
import type { Format } from '../schema/format.ts';
import type { Shape } from '../schema/shape.ts';
import { FreeformReading } from './freeform/index.ts';
import { dataOf, type Part } from './parts.ts';
import { readForm, type Reading } from './reading.ts';
import type { Layout, Section } from './sections.ts';
import { findBracketSlots, findTemplateText } from './template-text.ts';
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
  readonly layout: Layout;
  readonly root: Part;
  /** The root and every part below it. */
  readonly parts: Part[] = [];
  /** The sections that the schema has no place for. */
  readonly unknownSections: Section[];
  /** Where the text that the schema lists as its template's own is left in. */
  readonly templateText: Span[];
  /** Whether plans, history and other projects may stand anywhere in it, with no section to keep them apart. */
  readonly isFreeProse: boolean;
  readonly #reading: Reading;
  #violations: Violations | undefined;
  #language: string | undefined;

  constructor(
    readonly markdown: Markdown,
    readonly format: Format,
  ) {
    const reading = format.traits.loose ? new FreeformReading(markdown, format) : readForm(markdown, format);
    ({ layout: this.layout, root: this.root, isFreeProse: this.isFreeProse } = this.#reading = reading);
    this.unknownSections = reading.unknownSections;
    this.root.value = dataOf(this.root);
    this.#list(this.root);
    const listed = format.traits.placeholders ? findTemplateText(markdown, format.traits) : [];
    const bracketed = format.traits.bracketSlots ? findBracketSlots(markdown, this.layout, !format.traits.loose) : [];
    this.templateText = inOrder([...listed, ...bracketed]);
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

  /** Whether a part that was not found may yet be written: in front matter that cannot be read, or in unknown words. */
  mayHide(shape: Shape): boolean {
    return this.mayBeInBrokenFrontMatter(shape) || this.#reading.mayHide?.(shape) === true;
  }

  /** Front matter that cannot be read has its own finding, so what it may hold is not reported as missing. */
  mayBeInBrokenFrontMatter({ schema, parent, from }: Shape): boolean {
    const isMetadata = schema['x-metadata'] ?? parent?.schema['x-metadata'] ?? (from === 'field' && !parent?.parent);
    return isMetadata && this.markdown.frontMatter?.problem !== undefined;
  }

  /** Whether the place is in a log, under a heading whose date is not the latest. */
  isInEarlierEntry(offset: number): boolean {
    return this.#reading.isInEarlierEntry?.(offset) === true;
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

  /** Makes a test of whether an offset is in a part with one of the roles. */
  coverOf(...roles: Role[]): (offset: number) => boolean {
    return coverOf(roles.flatMap((role) => this.withRole(role).map(({ span }) => span)));
  }

  /** The text of the first part with the role. For an item with fields, its own text. */
  textOf(role: Role, within: Part = this.root): string | undefined {
    const [part] = this.withRole(role, within);
    return part && ownText(part);
  }

  /** A value that holds template text gets no other finding, and no rule takes it for a fact. */
  #markTemplateText(): void {
    const starts = startsOf(this.templateText);
    for (const part of this.parts) {
      const last = this.templateText[lastAtOrBefore(starts, part.span.end - 1)];
      if (!last || last.end <= part.span.start || part.value === undefined) continue;
      const isWhole = last.start <= part.span.start && last.end >= part.span.end;
      if (part.shape.kind === 'scalar' || (isWhole && part.parent)) part.placeholder ??= last;
      // An item whose own text is unfilled is no item yet.
      if (isWhole && part.shape.from === 'text' && part.parent?.parent?.shape.items) part.parent.placeholder ??= last;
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
