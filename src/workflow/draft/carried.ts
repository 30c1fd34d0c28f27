import { type DocumentData, exportData, pointerTo } from '../../read/data.ts';
import { Document } from '../../read/document.ts';
import { Markdown } from '../../markdown/markdown.ts';
import type { Format } from '../../schema/format.ts';
import type { Shape } from '../../schema/shape.ts';
import type { Role } from '../../generated/annotations.ts';

/** What outlasts a session. Everything else is asked for afresh, since stale progress misleads. */
const CARRIED: Role[] = ['decision', 'ruled-out', 'notes', 'core-rule', 'lesson', 'task-entry'];

export function isCarried({ role }: Shape): boolean {
  return role !== undefined && CARRIED.includes(role);
}

/** The subheadings, paragraphs and remarks that belong to what is carried over. */
export function carriedExtras(format: Format, old: DocumentData): DocumentData {
  const places = format.sections
    .filter((shape) => isCarried(shape) && (shape.role === 'notes' || !isEmpty(old[shape.key])))
    .map(({ key }) => `${pointerTo('', key)}/`);
  const isInside = ({ at }: { at?: string }): boolean => places.some((place) => `${at}/`.startsWith(place));
  return { $other: old.$other?.filter(isInside), $remarks: old.$remarks?.filter(isInside), $notes: old.$notes };
}

/** The items that a file of another format has for a list's role, read as if they stood in that list. */
export function itemsFrom(other: Document, list: Shape, format: Format): unknown {
  const items = other.withRole(list.role!).map(({ text }) => `- ${text.replaceAll('\n', '\n  ')}`);
  const section = list.from === 'section' ? list : list.parent!;
  if (items.length === 0 || !format.sections.includes(section)) return undefined;
  const names = [...new Set([section, list])].map(
    (it, index) => `##${'#'.repeat(index)} ${it.nameIn(format.language)}`,
  );
  const data = exportData(new Document(new Markdown([...names, ...items].join('\n')), format))[section.key];
  return section === list ? data : (data as DocumentData | undefined)?.[list.key];
}

export function isEmpty(value: unknown): boolean {
  return value === undefined || value === null || (Array.isArray(value) && value.length === 0);
}
