// A template's outline: its front matter, title, fields and sections.
import { joinLines, replaceSpans } from '../base/text.ts';
import { words } from '../language/languages.ts';
import { type Entry, newEntry } from '../markdown/entries.ts';
import { commentsIn } from '../markdown/entry-text.ts';
import type { Markdown } from '../markdown/markdown.ts';
import { isPlaceholder } from '../read/placeholders.ts';
import { readNone } from '../read/scalars.ts';
import { outlineWithTags } from '../read/tags.ts';
import { plainText } from '../read/template-text.ts';
import { isOpenName, keyOf } from '../schema/names.ts';
import { MASK } from '../secrets/redact.ts';
import { readBody } from './body.ts';
import { fieldForm, type Form, withoutRepeats } from './form.ts';
import { roleOf } from './known.ts';
import { isLabel, nameOf, withoutSlots } from './labels.ts';
import { BARE_SLOT, type Template } from './template.ts';
import { mentions, numberedAmong, opensWith, seriesAmong } from './wording.ts';

export interface Outline {
  title: Entry | undefined;
  /** What stands above the first section. */
  preamble: Entry[];
  sections: Entry[];
}

export function outlineOf(template: Template): Outline {
  const headingsIn = (entries: Entry[]): Entry[] => entries.filter(({ kind }) => kind === 'heading');
  const textOf = (heading: Entry): string => template.textOf(heading.children[0]);
  // Tags set sections apart where there are several, and most are not HTML's.
  const tagged = outlineWithTags(template.markdown, () => false);
  const tags = tagged.filter(({ depth }) => depth === 0);
  const hasTags = tags.filter((tag) => isPlaceholder(`<${textOf(tag)}>`)).length > Math.max(1, tags.length / 2);
  const outline = hasTags ? tagged : template.markdown.outline;
  let tops = headingsIn(outline);
  // "# Handoff template", a word on its use, and then the template under a title of its own.
  const [first, second] = tops;
  const isNested = second?.depth === 1 && headingsIn(second.children).length > 0;
  if (isNested && headingsIn(first!.children).length === 0 && mentions(textOf(first!), 'template'))
    tops = tops.slice(1);

  const [top, ...others] = tops;
  const isAlone = others.length === 0 && top !== undefined && (top.depth === 1 || headingsIn(top.children).length > 1);
  // Among sections of the same level, the first heading is the title only if it does not look like one of them.
  const leads =
    top?.depth === 1 &&
    ((top.children.length === 1 && others.some((it) => it.children.length > 1)) ||
      headingsIn(top.children).length > 1 ||
      (hasTags && !readBody(top.children.slice(1), template).isOptional) ||
      template.isOpen(textOf(top)));
  const title = isAlone || (leads && !template.known().find(nameOf(textOf(top)), undefined)) ? top : undefined;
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
  const numbered = numberedAmong(titles);
  const sections = new Map<Entry, Form>();
  for (const [index, heading] of headings.entries()) {
    const title = titles[index]!;
    const stem = template.isOpen(title) ? undefined : numbered.get(title);
    const label = stem
      ? `${nameOf(stem)}: {title}`
      : (openName(title, template, series.has(title) || numbered.has(title)) ?? title);
    if (!keyOf(withoutSlots(label)) || label.includes(MASK)) continue;
    const isGuidance = template.isGuidance(heading);
    const body = readBody(isGuidance ? [] : heading.children.slice(1), template, 'section');
    const comment = commentsIn(template.markdown.titleOf(heading))[0] ?? body.comment;
    sections.set(heading, {
      ...body,
      label,
      from: 'section',
      comment,
      isOptional: isGuidance || body.isOptional === true || mentions(title, 'optional'),
      isTag: heading.depth === 0 || undefined,
      repeats: isOpenName(label) || undefined,
    });
  }
  return sections;
}

/** A section with nothing to fill in may be advice to the writer, so its absence is no error. */
export function markAdvice(sections: Map<Entry, Form>, template: Template, leftovers: string[]): void {
  for (const [heading, form] of sections) {
    const body = heading.children.slice(1);
    const lines = template.linesOf(body).map((line) => plainText(template.textOf(line)));
    const asks =
      (form.layout === 'table'
        ? body.some(({ kind, children }) => kind === 'table' && children.length < 3)
        : form.parts.length > 0) ||
      body.some((it) => it.kind === 'item' && (it.checked !== undefined || !template.textOf(it.children[0]))) ||
      form.parts.some((column) => column.sample === '') ||
      lines.some((line) => template.isOpen(line) || leftovers.includes(line) || readNone(line) !== undefined);
    if (asks || form.repeats || roleOf(template.known().find(nameOf(form.label), undefined))) continue;
    const rules = lines.filter((line) => opensWith(line, 'standingOpenings')).length;
    form.isOptional ||= rules > 1;
    form.isRecommended = rules > 0 || lines.length > 1;
    if (rules > 0 && form.layout === 'bullets') {
      form.layout = undefined;
      form.sample = joinLines(...body.map((entry) => template.textOf(entry))) ?? '';
    }
  }
}

/** Finds the heading that is there for the notes block, as opposed to one that merely comes before it. */
export function markNotesSection(sections: Map<Entry, Form>, template: Template): void {
  const [marker] = template.markdown.notes.markers;
  const [, form] = [...sections].findLast(([{ start }]) => marker && start < marker.start) ?? [];
  if (!form) return;
  const shape = template.known().find(nameOf(form.label), undefined);
  const asksForMore = form.layout !== undefined || form.parts.length > 0 || template.slotsIn(form.sample).length > 0;
  form.holdsNotes = shape ? roleOf(shape) === 'notes' : !asksForMore;
}

/** The heading with each part that varies as a `{slot}`. Undefined where none does, or only a remark. */
function openName(title: string, template: Template, isCounted: boolean): string | undefined {
  // An entry's id keeps its own letters, and what follows it is an example.
  const [, id = ''] = /^(\[[A-Z]+-[A-Z-]+\]) /.exec(plainText(title)) ?? [];
  if (BARE_SLOT.test(id)) return `${id.replace(new RegExp(BARE_SLOT, 'g'), '{$&}')} {title}`;
  const plain = plainText(title);
  let name = replaceSpans(plain, template.slotsIn(plain), (slot) => `{${slot.replace(/[{}[\]<>]/g, '').trim()}}`);
  const outsideSlots = (pattern: string): RegExp => new RegExp(`(?:${pattern})(?![^{}]*\\})`, 'g');
  name = name.replace(outsideSlots(`(?:${BARE_SLOT.source})(?:[ T]HH:?MM(?::SS)?)?`), '{$&}');
  const bare = nameOf(name);
  if (!bare.includes('{') && !isCounted) return undefined;
  return bare.replace(outsideSlots('\\d+|\\b[A-EN]\\b(?=:|$)'), '{n}');
}

/** Read line by line, since slots seldom make valid YAML. A key that holds nested keys is left out. */
export function frontMatterLines({ frontMatter, text }: Markdown): Entry[] {
  const lines = [...text.slice(0, frontMatter?.span.end ?? 0).matchAll(/^.+/gm)];
  return lines
    .filter(([line], index) => /^[^\s#-]/.test(line) && !/^ +[^\s-][^:]*:/.test(lines[index + 1]?.[0] ?? ''))
    .map(({ index, 0: line }) => newEntry('line', { start: index, end: index + line.split(' # ')[0]!.length }));
}

/** The fields at the top, and in a template with no sections its list or table too. */
export function readTop(preamble: Entry[], template: Template, hasSections: boolean): Form[] {
  const keys = frontMatterLines(template.markdown).flatMap((line) => readKey(template.textOf(line), template) ?? []);
  const body = readBody(preamble, template);
  if (!hasSections)
    return withoutRepeats([...keys, ...(body.layout ? [{ ...body, label: '', from: 'text' } as const] : body.parts)]);
  // Above sections, a table of one row holds the note's own fields.
  const isRow =
    body.layout === 'table' && preamble.some(({ kind, children }) => kind === 'table' && children.length === 2);
  const fields = isRow ? body.parts : body.layout ? [] : body.parts.filter(({ from }) => from === 'field');
  return withoutRepeats([...keys, ...fields.map((it): Form => ({ ...it, from: 'field' }))]);
}

function readKey(line: string, template: Template): Form | undefined {
  const [, label = '', written = ''] = /^([^:]*):(.*)$/.exec(line) ?? [];
  if (!isLabel(label, template)) return undefined;
  const value = written.trim().replace(/^(["'])(.*)\1$/, '$2');
  // A key with a value of its own may describe the template, as in a skill or an issue form.
  const isOptional = !template.isOpen(value) || /^(?:\[\]|""|'')$/.test(written.trim());
  const form = fieldForm({ label, value: /^(?:\[\]|[|>][+-]?)$/.test(value) ? '' : value });
  return { ...form, isOptional, inFrontMatter: true };
}

/** The title of a copy, which is no longer a template. */
export function titleOf(heading: Entry | undefined, template: Template): string {
  const text = plainText(template.textOf(heading?.children[0]));
  if (text.includes(MASK)) return '';
  return words('templates.template')
    .split(text)
    .join('')
    .replace(/\(\)|（）/, '')
    .replace(/^[\s:：—–-]+|[\s:：—–-]+$/g, '')
    .replace(/ +/g, ' ');
}
