import { Refusal, UsageError } from '../../base/errors.ts';
import type { Span } from '../../base/text.ts';
import type { Role } from '../../generated/annotations.ts';
import { type Entry, firstLine } from '../../markdown/entries.ts';
import type { Note } from '../../project/note.ts';
import type { Document } from '../../read/document.ts';
import { findItems } from '../../read/items.ts';
import type { Part } from '../../read/parts.ts';
import type { Section } from '../../read/sections.ts';
import type { Shape } from '../../schema/shape.ts';
import { nameOfFile } from '../excerpts.ts';
import { wholeLines } from './edits.ts';

/** An item as it stands on the page. */
export interface WrittenItem {
  /** Its bullet, row, subheading or first line. */
  lead: Entry;
  content: Entry[];
  lines: Span;
  /** The tables, quotes and subheadings that it stands in, outermost first. */
  within: Entry[];
  /** Absent for a filler, such as None. */
  part: Part | undefined;
}

export interface WrittenList {
  shape: Shape;
  sections: Section[];
  items: WrittenItem[];
  /** The data of the items that are no fillers. */
  values: unknown[];
}

/** The section with the role, cut into items the way that the reader cuts it. */
export function writtenList(note: Note, role: Role): WrittenList {
  const { format, document } = note;
  const shape = format.sections.find((it) => it.role === role && it.kind === 'array');
  if (!shape) throw new UsageError(`the schema ${format.name} has no section that is a list with the role "${role}"`);
  const sections = document.layout.sections.filter((it) => it.shape === shape && it.use !== 'duplicate');
  if (sections.length === 0) {
    const heading = format.headingOf(shape, document.language);
    throw new Refusal(`${nameOfFile(note)} has no section "${heading}". Add that heading first`);
  }

  const parts = document.root.children.find((it) => it.shape === shape)?.children ?? [];
  const partAt = new Map(parts.map((part) => [part.anchor.start, part]));
  const items = sections.flatMap((section) => {
    const leads = leadsIn(section.content);
    return findItems(shape, section.content, document.markdown.text).items.map(({ anchor, content }): WrittenItem => {
      const { lead, within } = leads.get(anchor)!;
      return { lead, content, within, lines: linesOf(document, lead, content), part: partAt.get(anchor.start) };
    });
  });
  return { shape, sections, items, values: parts.map((part) => part.value) };
}

/** The header of the table that a row stands in, with the line below it. */
export function tableHead({ markdown: { source } }: Document, table: Entry): Span {
  return wholeLines(source, { start: table.start, end: source.lineAt(table.start).end + 1 });
}

type Leads = Map<Span, Pick<WrittenItem, 'lead' | 'within'>>;

/** Every entry that could open an item, by the anchor that the reader would give that item. */
function leadsIn(entries: Entry[], within: Entry[] = [], leads: Leads = new Map()): Leads {
  for (const lead of entries) {
    const anchor = firstLine(lead) ?? lead;
    if (!leads.has(anchor)) leads.set(anchor, { lead, within });
    if (['table', 'quote', 'heading'].includes(lead.kind)) leadsIn(lead.children, [...within, lead], leads);
  }
  return leads;
}

function linesOf({ markdown }: Document, lead: Entry, content: Entry[]): Span {
  // A rule below the last subheading closes the section, not the item.
  const own = lead.kind === 'heading' ? markdown.headingSpan(lead) : lead;
  const end = content.reduce((last, it) => (it.kind === 'rule' ? last : Math.max(last, it.end)), own.end);
  return wholeLines(markdown.source, { start: lead.start, end });
}
