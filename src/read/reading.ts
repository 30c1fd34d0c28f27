// The parts that a layout holds, and the reader of a file that follows its schema.
import type { Entry } from '../markdown/entries.ts';
import type { Markdown } from '../markdown/markdown.ts';
import type { Format } from '../schema/format.ts';
import { keyOf, readName } from '../schema/names.ts';
import type { Shape } from '../schema/shape.ts';
import { claimFields, labelOf, type Occurrence } from './fields.ts';
import { fillObject, newPart, type Part, readPart } from './parts.ts';
import { bindMisspelt, type HeadingCandidate, type Layout, layOut, type Section, sectionNamed } from './sections.ts';
import { outlineWithTags } from './tags.ts';

/** The parts that a layout's sections and the lines above them hold. Each reader makes one, and a Document shows it. */
export class Reading {
  readonly root: Part;
  readonly unknownSections: Section[] = [];
  readonly isFreeProse: boolean;

  constructor(
    readonly markdown: Markdown,
    readonly format: Format,
    readonly layout: Layout,
  ) {
    this.isFreeProse = format.traits.lenient ?? false;
    const top = markdown.source.lineAt(layout.title?.start ?? 0);
    this.root = newPart(format.root, undefined, { anchor: top, content: [] }, [], markdown.text);
    this.root.span = { start: 0, end: markdown.text.length };

    const outside = [this.#aboveSections(), markdown.frontMatter?.entries ?? []];
    const sections = format.sections.flatMap((shape) => this.#readSection(shape, outside) ?? []);
    const fields = this.#claimOutside(format.root, new Map(), outside);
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
      const barred = index === 0 && shape.isLenient ? shape.properties.filter((it) => it.isFrontMatter) : [];
      const claims = claimFields(shape, entries, this.markdown.text, [...fields.keys(), ...barred]);
      for (const [field, occurrences] of claims.fields) fields.set(field, occurrences);
      outside[index] = claims.rest;
    }
    return fields;
  }
}

export function readForm(markdown: Markdown, format: Format): Reading {
  const { lenient } = format.traits;
  const hasTags = format.sections.some(({ schema }) => schema['x-tag']);
  const outline = hasTags
    ? outlineWithTags(markdown, (name) => format.root.findSection(name) !== undefined)
    : markdown.outline;
  const candidates = findCandidates(outline, markdown, format);
  const bindings = bindMisspelt(candidates, markdown, format);
  if (lenient) for (const binding of bindings.values()) binding.use = 'first';
  for (const shape of format.sections) {
    const seen = new Set<string>();
    for (const { heading, language, weak } of bestOf(candidates.filter((it) => it.shape === shape))) {
      const { keys, remark } = readName(markdown.titleOf(heading));
      const isTranslation = format.root.findSection(remark)?.shape === shape;
      const variant = weak ? keys[0]! : isTranslation || format.traits.exactHeadings ? '' : keyOf(remark);
      const use = seen.size === 0 ? 'first' : !lenient && (seen.has(variant) || shape.repeats) ? 'duplicate' : 'more';
      bindings.set(heading, { shape, language, use });
      seen.add(variant);
    }
  }
  return new Reading(markdown, format, layOut(markdown, bindings, outline));
}

function findCandidates(outline: Entry[], markdown: Markdown, format: Format): HeadingCandidate[] {
  const search = (heading: Entry, enclosing?: Shape): HeadingCandidate[] => {
    if (heading.kind !== 'heading') return [];
    if (enclosing && labelOf(heading, enclosing.items ?? enclosing, markdown.text)) return [];
    const match = sectionNamed(heading, markdown, format);
    const below = heading.children.flatMap((it) => search(it, match?.shape ?? enclosing));
    return match && !(match.weak && enclosing) ? [{ ...match, heading }, ...below] : below;
  };
  return outline.flatMap((it) => search(it));
}

/** A proper name beats a weak one, and a shallow heading a deep one. */
function bestOf(candidates: HeadingCandidate[]): HeadingCandidate[] {
  const rank = ({ weak, heading }: HeadingCandidate): number => heading.depth! + (weak ? 10 : 0);
  const best = candidates.reduce((least, it) => Math.min(least, rank(it)), Infinity);
  return candidates.filter((it) => rank(it) === best);
}
