import type { Fields } from '../base/fields.ts';
import { inAnyLanguage } from '../base/text.ts';
import { pointerTo, textOfItem } from '../read/presentation.ts';
import type { Shape } from '../schema/shape.ts';
import { asCell, asLine, Guard, opensBlock } from './escape.ts';
import { isNone, type ValueWriter } from './values.ts';

interface Boxed {
  box: string;
  value: unknown;
}

const ENDS_WIDE = /[\u3040-\u9fff）]$/;

/** Lays out what stands under a heading. Each block is a list of lines, and a blank line goes between blocks. */
export class BodyWriter {
  constructor(private readonly values: ValueWriter) {}

  /** `depth` is the level of the heading above. */
  blocks(shape: Shape, value: unknown, at: string, depth: number): string[][] {
    if (shape.kind === 'scalar' || isNone(value)) {
      return isNone(value) && shape.from === 'text' ? [] : [this.values.lines(shape, value, at, depth + 1)];
    }
    if (shape.kind === 'array') return [this.list(shape, value as unknown[], at)];

    const present = this.#present(shape, value as Fields, at);
    const isProse = (it: Shape): boolean => it.from === 'text' && !it.schema['x-labelled'];
    const below = (it: Shape, level = depth): string[][] =>
      this.blocks(it, (value as Fields)[it.key], pointerTo(at, it.key), level);
    const fields = present.filter((it) => it.from !== 'section' && !isProse(it));
    const subsections = shape.parent ? present.filter((it) => it.from === 'section') : [];
    return [
      ...present.filter(isProse).flatMap((it) => below(it)),
      this.#fields(fields, value as Fields, at),
      ...subsections.flatMap((it) => [
        [`${'#'.repeat(Math.min(depth + 1, 6))} ${this.#nameOf(it, pointerTo(at, it.key))}`],
        ...below(it, depth + 1),
      ]),
    ];
  }

  #present(shape: Shape, fields: Fields, at: string): Shape[] {
    return shape.properties.filter(
      ({ key }) => Object.hasOwn(fields, key) || this.values.remarks.has(pointerTo(at, key)),
    );
  }

  #nameOf(shape: Shape, at: string): string {
    return this.values.name(asLine(shape.nameIn(this.values.language)), at);
  }

  #fields(shapes: Shape[], fields: Fields, at: string): string[] {
    return shapes.flatMap((shape) => this.#field(shape, fields[shape.key], pointerTo(at, shape.key)));
  }

  #field(shape: Shape, value: unknown, at: string): string[] {
    const name = this.#nameOf(shape, at);
    const label = boxOf(this.values.takeBox(at)) + name + (ENDS_WIDE.test(name) ? '：' : ': ');
    const below = (lines: string[]): string[] => bullet('- ', [label.trim(), ...lines]);
    const beside = ([first = '', ...rest]: string[]): string[] => bullet('- ', [label + first, ...rest]);
    const style = shape.rootSchema['x-document']?.label;

    if (shape.kind === 'scalar' || isNone(value)) {
      const lines = this.values.lines(shape, value, at);
      if (style && lines.length === 1 && label.startsWith(name)) return [labelIn(style, name) + lines[0]!];
      return opensBlock(lines[0]!) && lines.length > 1 ? below(lines) : beside(lines);
    }
    if (shape.kind === 'object')
      return below(this.#fields(this.#present(shape, value as Fields, at), value as Fields, at));

    const boxed = (value as unknown[]).map((item) => this.#boxed(shape.items!, item, at));
    const items = boxed.map((it, index) => this.#boxedItem(shape.items!, it, pointerTo(at, index)));
    const hasBoxes = boxed.some(({ box }) => box);
    // A label is repeated for each short item that has fields, which is how people write "Ruled out".
    const fitsBeside = items.every((it) => it.length === 1) && (items.length === 1 || shape.items!.text !== undefined);
    return fitsBeside && !hasBoxes ? items.flatMap(beside) : below(items.flatMap((item) => bullet('- ', item)));
  }

  /** `first` is the index of the first item, where they are a part of the list. */
  list(shape: Shape, items: unknown[], at: string, first = 0): string[] {
    const layout = shape.schema['x-layout'];
    const { properties } = shape.items!;
    const fitsCell = ({ kind, key }: Shape): boolean =>
      kind === 'scalar' && !(items as Fields[]).some((item) => String(item[key]).includes('\n'));
    const boxed = items.map((item) => this.#boxed(shape.items!, item, at));
    if (layout === 'headings' && !boxed.some(({ box }) => box) && shape.items!.text) {
      const level = shape.from === 'text' && !shape.parent!.parent ? 2 : 3;
      const blocks = (items as Fields[]).flatMap((it, index) =>
        this.#headed(shape.items!, it, pointerTo(at, first + index), level),
      );
      return blocks.filter((lines) => lines.length > 0).flatMap((lines, index) => (index ? ['', ...lines] : lines));
    }
    if (layout === 'table' && !boxed.some(({ box }) => box) && properties.length > 0 && properties.every(fitsCell)) {
      return this.#table(properties, items as Fields[], at, first);
    }
    const markerOf = (index: number): string => (layout === 'numbered' ? `${index + 1}. ` : '- ');
    return boxed.flatMap((item, offset) =>
      bullet(markerOf(first + offset), this.#boxedItem(shape.items!, item, pointerTo(at, first + offset))),
    );
  }

  /** An item whose text opens with its heading. */
  #headed(shape: Shape, fields: Fields, at: string, level: number): string[][] {
    const { key } = shape.text!;
    const [title, ...text] = this.values.lines(shape.text!, fields[key], pointerTo(at, key), level + 1);
    const present = this.#present(shape, fields, at);
    const lists = present.filter((it) => it.schema['x-match'] && it.kind === 'array');
    const others = Object.fromEntries(
      Object.entries(fields).filter(([name]) => name !== key && !lists.some((it) => it.key === name)),
    );
    const items = lists.flatMap((it) => this.list(it, fields[it.key] as unknown[], pointerTo(at, it.key)));
    const [labelled = [], ...subsections] = this.blocks(shape, others, at, level);
    return [[`${'#'.repeat(level)} ${title}`], text.slice(text[0] ? 0 : 1), [...items, ...labelled], ...subsections];
  }

  #table(columns: Shape[], rows: Fields[], at: string, first: number): string[] {
    const cellsOf = (row: Fields, index: number): string[] =>
      columns.map((it) => this.values.cell(it, row[it.key], pointerTo(pointerTo(at, first + index), it.key)));
    const heads = columns.map((column) => asCell(column.nameIn(this.values.language)));
    return [heads, columns.map(() => '---'), ...rows.map(cellsOf)].map((cells) => `| ${cells.join(' | ')} |`);
  }

  /** An item's checkbox, and what that leaves to be written. Where it stands for a status, the status decides the tick. */
  #boxed(shape: Shape, value: unknown, list: string): Boxed {
    const usual = shape.parent!.schema['x-layout'] === 'checkboxes' ? false : undefined;
    const checked = this.values.takeBox(list, textOfItem(value, shape.text?.key)) ?? usual;
    const status = shape.properties.find(({ schema }) => schema['x-checkbox']);
    if (checked === undefined || !status) return { box: boxOf(checked), value };
    const { [status.key]: given, ...others } = value as Fields;
    const meanings = status.schema['x-checkbox']!;
    return {
      box: boxOf(given === meanings.checked),
      value: Object.values(meanings).includes(given as string) ? others : value,
    };
  }

  #boxedItem(shape: Shape, { box, value }: Boxed, at: string): string[] {
    return this.#item(shape, value, at).map((line, index) => (index === 0 ? box + line : line));
  }

  /** An item's lines, without its bullet. */
  #item(shape: Shape, value: unknown, at: string): string[] {
    if (shape.kind === 'array') return this.list(shape, value as unknown[], at);
    if (shape.kind === 'scalar') return this.values.itemLines(shape, value, at);

    const fields = value as Fields;
    const present = this.#present(shape, fields, at);
    const text = present.find((it) => it.from === 'text');
    if (!text) return this.#fields(present, fields, at).map((line, index) => (index ? line : line.replace(/^- /, '')));

    const lines = this.values.itemLines(text, fields[text.key], pointerTo(at, text.key));
    const isPlain = present.every((it) => this.values.guardAt(pointerTo(at, it.key)) === Guard.structure);
    const labelled: Shape[] = [];
    for (const field of present.toReversed()) {
      if (field === text) continue;
      const mayJoin = isPlain && lines.length === 1 && !this.values.remarks.has(pointerTo(at, field.key));
      const joined = mayJoin ? this.#joined(lines[0]!, field, fields[field.key]) : undefined;
      if (joined) lines[0] = joined;
      else labelled.unshift(field);
    }
    return [...lines, ...this.#fields(labelled, fields, at)];
  }

  /** The item's sentence with a field that needs no label of its own. */
  #joined(sentence: string, field: Shape, value: unknown): string | undefined {
    if (typeof value !== 'string' || value.includes('\n')) return undefined;
    const { 'x-lead': lead, 'x-trailing': trailing, 'x-cues': cues } = field.schema;
    const name = field.nameIn(this.values.language);
    const line = asLine(value);
    if (lead) return lead === 'date' ? `${line} ${sentence}` : `[${line}] ${sentence}`;
    if (trailing) return ENDS_WIDE.test(name) ? `${sentence}（${line}）` : `${sentence} (${line})`;
    return inAnyLanguage(cues).includes(name) ? `${sentence} ${name} ${line}` : undefined;
  }
}

function labelIn(style: string, name: string): string {
  return (ENDS_WIDE.test(name) ? style.replace(':', '：') : style).replace('{name}', () => name);
}

function boxOf(checked: boolean | undefined): string {
  return checked === undefined ? '' : checked ? '[x] ' : '[ ] ';
}

function bullet(marker: string, lines: string[]): string[] {
  const indent = ' '.repeat(marker.length);
  return lines.map((line, index) => (index === 0 ? marker + line : line && indent + line));
}
