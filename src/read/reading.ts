import type { Entry } from '../markdown/entries.ts';
import type { Markdown } from '../markdown/markdown.ts';
import type { Format } from '../schema/format.ts';
import { readName } from '../schema/names.ts';
import type { Shape } from '../schema/shape.ts';
import { claimFields, labelOf, type Occurrence } from './fields.ts';
import { fillObject, newPart, type Part, readPart } from './parts.ts';
import type { Layout, Section } from './sections.ts';

/** The parts that a layout's sections and the lines above them hold. Each reader makes one, and a Document shows it. */
export class Reading {
  readonly markdown: Markdown;
  readonly format: Format;
  readonly layout: Layout;
  readonly root: Part;
  readonly unknownSections: Section[] = [];
  readonly unknownFrontMatter: Entry[];
  readonly isFreeProse: boolean;

  constructor(markdown: Markdown, format: Format, layout: Layout) {
    this.markdown = markdown;
    this.format = format;
    this.layout = layout;
    this.isFreeProse = format.traits.lenient ?? false;
    const top = markdown.source.lineAt(layout.title?.start ?? 0);
    this.root = newPart(format.root, undefined, { anchor: top, content: [] }, [], markdown.text);
    this.root.span = { start: 0, end: markdown.text.length };

    const outside = [this.#aboveSections(), markdown.frontMatter?.entries ?? []];
    const sections = format.sections.flatMap((shape) => this.#readSection(shape, outside) ?? []);
    const fields = this.#claimOutside(format.root, new Map(), outside);
    this.unknownFrontMatter = outside[1]!;
    fillObject(this.root, { fields, rest: outside[0]! }, markdown.text);
    this.root.children.push(...sections);
  }

  isInEarlierEntry?(offset: number): boolean;
  mayHide?(shape: Shape): boolean;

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
      // In free prose, "Type: bug" is no field of the front matter.
      const barred = index === 0 && shape.isLenient ? shape.properties.filter(isFrontMatter) : [];
      const claims = claimFields(shape, entries, this.markdown.text, [...fields.keys(), ...barred]);
      for (const [field, occurrences] of claims.fields) fields.set(field, occurrences);
      outside[index] = claims.rest;
    }
    return fields;
  }
}

function isFrontMatter({ schema, parent }: Shape): boolean {
  return schema['x-front-matter'] ?? parent?.schema['x-front-matter'] ?? false;
}
