import type { Entry } from '../document/entries.ts';
import { commentsIn } from '../document/markers.ts';
import { plainText } from '../document/template-text.ts';
import { keyOf } from '../schema/names.ts';
import { MASK as SECRET_MASK } from '../secrets/redact.ts';
import { type Form, readBody } from './form.ts';
import type { KnownNames } from './known.ts';
import { nameOf } from './labels.ts';
import { MASK, seriesAmong, type Template } from './template.ts';
import { isNamed, mentions } from './wording.ts';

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
  const leads =
    top?.depth === 1 &&
    (top.children.length === 1 || headingsIn(top.children).length > 1 || template.isOpen(textOf(top)));
  const title =
    isAlone || (leads && !known.find(nameOf(textOf(top)), undefined) && others.some((it) => it.children.length > 1))
      ? top
      : undefined;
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
    if (!keyOf(label.replace(/\{[^{}]*\}/g, '')) || label.includes(SECRET_MASK)) continue;
    const isGuidance = isNamed(title, 'guidanceHeadings');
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

/** The heading with each part that varies as a `{slot}`. Undefined where none does, or only a remark. */
function openName(title: string, template: Template, isCounted: boolean): string | undefined {
  const written = plainText(title);
  let name = written;
  for (const { start, end, text } of template.slotsIn(name).reverse()) {
    name = `${name.slice(0, start)}{${text.replace(/[{}[\]<>]/g, '').trim()}}${name.slice(end)}`;
  }
  const outsideSlots = (pattern: string): RegExp => new RegExp(`(?:${pattern})(?![^{}]*\\})`, 'g');
  name = name.replace(outsideSlots(`(?:${MASK.source})(?:[ T]HH:?MM(?::SS)?)?`), '{$&}');
  const bare = nameOf(name);
  if (!bare.includes('{') && !isCounted) return undefined;
  return bare.replace(outsideSlots('\\d+|\\b[A-EN]\\b(?=:|$)'), '{n}');
}
