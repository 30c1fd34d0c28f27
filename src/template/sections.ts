import type { Entry } from '../markdown/entries.ts';
import { commentsIn } from '../read/markers.ts';
import { plainText } from '../read/template-text.ts';
import { keyOf } from '../schema/names.ts';
import { MASK as SECRET_MASK } from '../secrets/redact.ts';
import { readBody } from './body.ts';
import type { Form } from './form.ts';
import { withoutSlots } from './keys.ts';
import { type KnownNames, roleOf } from './known.ts';
import { nameOf } from './labels.ts';
import { MASK, seriesAmong, type Template } from './template.ts';
import { mentions } from './wording.ts';

export interface Outline {
  title: Entry | undefined;
  /** What stands above the first section. */
  preamble: Entry[];
  sections: Entry[];
}

export function outlineOf(template: Template, known: KnownNames): Outline {
  const { outline } = template.markdown;
  const headingsIn = (entries: Entry[]): Entry[] => entries.filter(({ kind }) => kind === 'heading');
  const textOf = (heading: Entry): string => template.textOf(heading.children[0]);
  let tops = headingsIn(outline);
  // "# Handoff template", a word on its use, and then the template under a title of its own.
  const [first, second] = tops;
  if (
    second?.depth === 1 &&
    headingsIn(second.children).length > 0 &&
    headingsIn(first!.children).length === 0 &&
    mentions(textOf(first!), 'template')
  ) {
    tops = tops.slice(1);
  }

  const [top, ...others] = tops;
  const isAlone = others.length === 0 && top !== undefined && (top.depth === 1 || headingsIn(top.children).length > 1);
  // Among sections of the same level, the first heading is the title only if it does not look like one of them.
  const leads =
    top?.depth === 1 &&
    ((top.children.length === 1 && others.some((it) => it.children.length > 1)) ||
      headingsIn(top.children).length > 1 ||
      template.isOpen(textOf(top)));
  const title = isAlone || (leads && !known.find(nameOf(textOf(top)), undefined)) ? top : undefined;
  const below = title?.children.slice(1) ?? [];
  return {
    title,
    preamble: [...outline, ...below].filter(({ kind }) => kind !== 'heading'),
    sections: title ? [...headingsIn(below), ...others] : tops,
  };
}

/** The sections by their headings. One that is nothing but a slot is left out, since it can be named anything. */
export function readSections(headings: Entry[], template: Template): Map<Entry, Form> {
  const titles = headings.map((heading) => template.textOf(heading.children[0]));
  const series = seriesAmong(titles);
  const sections = new Map<Entry, Form>();
  for (const [index, heading] of headings.entries()) {
    const title = titles[index]!;
    const label = openName(title, template, series.has(title)) ?? title;
    if (!keyOf(withoutSlots(label)) || label.includes(SECRET_MASK)) continue;
    const isGuidance = template.isGuidance(heading);
    const body = readBody(isGuidance ? [] : heading.children.slice(1), template);
    const comment = commentsIn(template.markdown.titleOf(heading))[0] ?? body.comment;
    sections.set(heading, {
      ...body,
      label,
      from: 'section',
      comment,
      isOptional: isGuidance || mentions(title, 'optional'),
      repeats: label !== title || undefined,
    });
  }
  return sections;
}

/** Finds the heading that is there for the notes block, as opposed to one that merely comes before it. */
export function markNotesSection(sections: Map<Entry, Form>, template: Template, known: KnownNames): void {
  const [marker] = template.markdown.notes.markers;
  const [, form] = [...sections].findLast(([{ start }]) => marker && start < marker.start) ?? [];
  if (!form) return;
  const shape = known.find(nameOf(form.label), undefined);
  const asksForMore = form.layout !== undefined || form.parts.length > 0 || template.slotsIn(form.sample).length > 0;
  form.holdsNotes = shape ? roleOf(shape) === 'notes' : !asksForMore;
}

/** The heading with each part that varies as a `{slot}`. Undefined where none does, or only a remark. */
function openName(title: string, template: Template, isCounted: boolean): string | undefined {
  let name = plainText(title);
  for (const { start, end, text } of template.slotsIn(name).reverse()) {
    name = `${name.slice(0, start)}{${text.replace(/[{}[\]<>]/g, '').trim()}}${name.slice(end)}`;
  }
  const outsideSlots = (pattern: string): RegExp => new RegExp(`(?:${pattern})(?![^{}]*\\})`, 'g');
  name = name.replace(outsideSlots(`(?:${MASK.source})(?:[ T]HH:?MM(?::SS)?)?`), '{$&}');
  const bare = nameOf(name);
  if (!bare.includes('{') && !isCounted) return undefined;
  return bare.replace(outsideSlots('\\d+|\\b[A-EN]\\b(?=:|$)'), '{n}');
}
