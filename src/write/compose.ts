import { Refusal } from '../base/errors.ts';
import { asComment, commentText } from '../markdown/entry-text.ts';
import { NOTES_END, NOTES_START } from '../markdown/manual-notes.ts';
import type { DocumentData } from '../read/data.ts';
import { pointerTo } from '../read/presentation.ts';
import type { Format } from '../schema/format.ts';
import type { Shape } from '../schema/shape.ts';
import { BodyWriter } from './body.ts';
import { asCarriedLines, asInline, asLine, Guard, withoutMarkers } from './escape.ts';
import { splitFrontMatter } from './front-matter.ts';
import { ValueWriter } from './values.ts';

const SECTION_LEVEL = 2;

/** Puts a document together from clean data. `guards` says, by JSON pointer, which values need more escaping. */
export function compose(format: Format, whole: DocumentData, language: string, guards: Map<string, number>): string {
  const values = new ValueWriter(language, whole.$remarks ?? [], guards, whole.$checkboxes);
  const { lines: frontMatter, rest: data } = splitFrontMatter(format, whole, values);
  const body = new BodyWriter(values);
  const { $title, $notes, $sections = [] } = data;
  const others = new Set(data.$other?.entries());
  const hasNotes = $notes !== undefined || format.traits.notesRequired;
  const notesSection = format.sections.find((shape) => shape.role === 'notes');
  const notes = hasNotes ? [[NOTES_START, ...notesLines($notes), NOTES_END]] : [];
  const markers = new Set([...(format.traits.markers ?? []), ...format.sections.flatMap(markersOf)].map(commentText));

  const carried = (text = '', at: string): string[] => {
    const guard = values.guardAt(at);
    return guard === Guard.structure ? asCarriedLines(text, SECTION_LEVEL + 1) : [asLine(text, guard)];
  };
  const heading = (level: number, text = '', at: string): string[] => [
    `${'#'.repeat(level)} ${asInline(text, values.guardAt(at)).replace(/#$/, '&#x0023;')}`,
  ];

  function takeOtherText(at: string): { lines: string[]; after: number }[] {
    return [...others].flatMap((entry) => {
      const [index, other] = entry;
      if ((other.at ?? '') !== at) return [];
      others.delete(entry);
      // The schema's markers are written in their own places.
      const text = other.text
        ?.split('\n')
        .filter((line) => !(line.startsWith('<!--') && markers.has(commentText(line))));
      return { lines: carried(text?.join('\n').trim(), `/$other/${index}/text`), after: other.after ?? 0 };
    });
  }

  /** An introduction goes above the fields, and further bullets, definitions and a footer below them. */
  function withOtherText(blocks: string[][], at: string): string[][] {
    const texts = takeOtherText(at).map(({ lines }) => lines);
    const below = texts.filter((lines) => /^(?:[-*+] |\[[^\]]+\]:|[-*_ ]{3,}$)/.test(lines[0]!));
    return [...texts.filter((lines) => !below.includes(lines)), ...blocks, ...below];
  }

  /** A list, cut wherever other text stands between its items. */
  function listWithOtherText(shape: Shape, items: unknown[], at: string): string[][] {
    let written = 0;
    const itemsUpTo = (end: number): string[] => {
      const part = items.slice(written, Math.max(written, end));
      written += part.length;
      return part.length > 0 ? body.list(shape, part, at, written - part.length) : [];
    };
    return [...takeOtherText(at).flatMap(({ lines, after }) => [itemsUpTo(after), lines]), itemsUpTo(items.length)];
  }

  function unknownAfter(shape: Shape | undefined): string[][] {
    return $sections.flatMap((section, index) =>
      format.sections.find(({ key }) => key === section.after) === shape
        ? [
            heading(SECTION_LEVEL, section.heading, `/$sections/${index}/heading`),
            carried(section.text, `/$sections/${index}/text`),
          ]
        : [],
    );
  }

  function section(shape: Shape): string[][] {
    const at = pointerTo('', shape.key);
    const isGiven = Object.hasOwn(data, shape.key);
    const saysNone = !isGiven && values.remarks.get(at)?.value !== undefined;
    const name = values.name(asLine(format.headingOf(shape, language)), at);
    const value = data[shape.key];
    const own =
      Array.isArray(value) && value.length > 0
        ? listWithOtherText(shape, value, at)
        : withOtherText(isGiven || saysNone ? body.blocks(shape, value, at, SECTION_LEVEL) : [], at);
    const blocks = shape === notesSection ? [...own, ...notes] : own;
    const { above, start, end } = shape.schema['x-markers'] ?? {};
    if (blocks.every((lines) => lines.length === 0) && (blocks.length === 0 || frontMatter.length > 0)) return [];
    const tag = shape.schema['x-tag'] && shape.names[0];
    const [opening, closing] = tag ? [`<${tag}>`, `</${tag}>`] : [`${'#'.repeat(SECTION_LEVEL)} ${name}`, ''];
    return [[...comments(above), opening], comments(start), ...blocks, comments(end), [closing]];
  }

  const blocks = [
    frontMatter.length === 0 ? [] : ['---', ...frontMatter, '---'],
    $title === undefined ? [] : heading(1, $title, '/$title'),
    comments(format.traits.markers),
    ...withOtherText(body.blocks(format.root, data, '', format.sections.length > 0 ? SECTION_LEVEL : 1), ''),
    ...unknownAfter(undefined),
    ...format.sections.flatMap((shape) => [...section(shape), ...unknownAfter(shape)]),
    ...(notesSection ? [] : notes),
  ];

  const [stray] = [...values.remarks.values(), ...[...others].map(([, other]) => other)];
  if (stray) throw new Refusal(`"$remarks" or "$other" holds text for ${stray.at}, where there is no place for it`);
  return `${blocks.flatMap((lines) => lines.join('\n') || []).join('\n\n')}\n`;
}

function comments(markers: string[] = []): string[] {
  return markers.map(asComment);
}

function notesLines(notes = ''): string[] {
  return notes ? [withoutMarkers(notes.replace(/\r\n?/g, '\n').replace(/\n$/, ''))] : [];
}

/** The comments that go with a section, in order. */
function markersOf(section: Shape): string[] {
  const { above = [], start = [], end = [] } = section.schema['x-markers'] ?? {};
  return [...above, ...start, ...end];
}
