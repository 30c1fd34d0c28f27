import { addTo } from '../base/groups.ts';
import type { Span } from '../base/text.ts';
import { type Entry, firstLine, newEntry } from '../markdown/entries.ts';
import { textOf } from '../markdown/entry-text.ts';
import { readName } from '../schema/names.ts';
import type { NameMatch, Shape } from '../schema/shape.ts';
import { type Label, looksLabelled, readBareLabel, readLabel, splitAtLabels } from './labels.ts';

/** One place where a section, field or item is written. */
export interface Occurrence {
  /** The heading, or the line with the label. */
  anchor: Span;
  content: Entry[];
  /** What trails the name. */
  remark?: string;
  language?: string;
  checked?: boolean;
}

export interface FoundFields {
  fields: Map<Shape, Occurrence[]>;
  /** What no field claimed. */
  rest: Entry[];
}

/** Sorts entries into the shape's fields, except those `taken` elsewhere. */
export function claimFields(shape: Shape, entries: Entry[], source: string, taken: Shape[] = []): FoundFields {
  const open = shape.properties.filter((property) => !taken.includes(property));
  const claims = new FieldFinder(shape, new Set(open), new Set(), source).claim(entries);
  // A label in the middle of a line counts only for a field that has no line of its own.
  const lacksText = shape.parent?.kind === 'array' && claims.rest.length === 0;
  const missing = open.filter(
    (it) => (it.from === 'field' || (it.from === 'text' && lacksText)) && !claims.fields.has(it),
  );
  if (missing.length === 0 || entries.length === 0) return claims;
  return new FieldFinder(shape, new Set(open), new Set(missing), source).claim(entries);
}

/** The label that an entry opens with. */
export function labelOf(entry: Entry, shape: Shape, source: string): Label | undefined {
  const line = firstLine(entry);
  if (!line) return undefined;
  const mayBeBare = entry.children.length > 1 || entry.kind === 'heading' || source.startsWith('**', line.start);
  return readLabel(line, shape, source) ?? (mayBeBare ? readBareLabel(line, shape, source) : undefined);
}

class FieldFinder {
  readonly #fields = new Map<Shape, Occurrence[]>();
  #found = 0;
  constructor(
    private readonly shape: Shape,
    private readonly open: Set<Shape>,
    private readonly inline: Set<Shape>,
    private readonly source: string,
  ) {}

  claim(entries: Entry[]): FoundFields {
    return { fields: this.#fields, rest: this.#among(entries) };
  }

  /** Returns what is left. */
  #among(unsplit: Entry[], linesOnly = false): Entry[] {
    const entries = this.#split(unsplit);
    const rest: Entry[] = [];
    for (let index = 0; index < entries.length; index++) {
      const entry = entries[index]!;
      const label = entry.kind === 'line' ? this.#label(entry) : undefined;
      if (label) {
        const end = this.#endOfLineField(entries, index, label);
        this.#add(label, entry, [label.value, ...entries.slice(index + 1, end)]);
        index = end - 1;
      } else if (entry.kind === 'line' || linesOnly) {
        rest.push(entry);
      } else {
        for (const left of this.#within(entry)) rest.push(left);
      }
    }
    return rest;
  }

  #within(entry: Entry): Entry[] {
    const before = this.#found;
    let rest: Entry[] = [];
    if (entry.kind === 'labelled') this.#addLabelled(entry.label!, entry, entry.children);
    else if (entry.kind === 'table') rest = this.#inTable(entry);
    else if (entry.kind === 'quote') rest = this.#among(entry.children);
    else if (entry.kind === 'item' || entry.kind === 'heading') rest = this.#inItem(entry);
    return this.#found > before ? rest : [entry];
  }

  #inItem(entry: Entry): Entry[] {
    const children = this.#split(entry.children);
    const label = this.#label({ ...entry, children });
    if (!label) return this.#among(entry.children, entry.kind === 'item');

    // Below a one-word value stand other fields, as a reason does below a status.
    const isWhole = label.match.shape.isFixed && label.value.end > label.value.start;
    const next = children.findIndex((child, index) => index > 0 && child.kind === 'line' && this.#label(child));
    const end = isWhole ? 1 : next < 0 ? children.length : next;
    this.#add(label, children[0]!, [label.value, ...children.slice(1, end)]);
    return this.#among(children.slice(end));
  }

  /** A bare line's value goes on to the end of its paragraph, and an empty one takes the blocks below. */
  #endOfLineField(entries: Entry[], index: number, { value, match }: Label): number {
    const isEmpty = value.end === value.start;
    const takesBlocks = isEmpty || /[:：]/.test(this.source[value.end - 1]!);
    let end = index + 1;
    for (; end < entries.length && (isEmpty || !match.shape.isFixed); end++) {
      const next = entries[end]!;
      if (next.kind === 'heading' || next.kind === 'labelled' || this.#label(next)) break;
      if (next.kind === 'line' && looksLabelled(next, this.source)) break;
      if (!next.continues && !takesBlocks) break;
    }
    return end;
  }

  /** Either the columns are the fields, or each row is a label and its value. */
  #inTable({ children: [header, ...rows] }: Entry): Entry[] {
    const heads = header!.children.filter((cell) => this.shape.findField(cell.label!));
    if (heads.length > 1 && rows.length > 0) return this.#among(rows.flatMap((row) => row.children));
    return (heads[0] === header!.children[0] ? [header!, ...rows] : rows).flatMap((row) => {
      const [key, value, ...others] = row.children;
      const label = textOf(key?.children ?? [], this.source);
      const content = value?.children ?? [];
      const isField = this.#addLabelled(label, row, content);
      return isField ? others : [{ ...newEntry('labelled', row, content), label }, ...others];
    });
  }

  #split(entries: Entry[]): Entry[] {
    if (this.inline.size === 0) return entries;
    return entries.flatMap((entry) =>
      entry.kind === 'line' ? splitAtLabels(entry, this.shape, this.inline, this.source) : entry,
    );
  }

  #label(entry: Entry): Label | undefined {
    const label = labelOf(entry, this.shape, this.source);
    return label && this.open.has(label.match.shape) ? label : undefined;
  }

  #addLabelled(label: string, anchor: Span, content: Entry[]): boolean {
    const match = this.shape.findField(label);
    if (!match || !this.open.has(match.shape)) return false;
    this.#add({ match, remark: readName(label).remark }, anchor, content);
    return true;
  }

  #add({ match, remark }: { match: NameMatch; remark: string }, { start, end }: Span, content: Entry[]): void {
    addTo(this.#fields, match.shape, { anchor: { start, end }, content, remark, language: match.language });
    this.#found++;
  }
}
