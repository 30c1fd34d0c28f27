import type { AnnotatedSchema, DocumentTraits } from '../../generated/annotations.ts';
import { Document } from '../document/document.ts';
import { type Entry, newEntry } from '../document/entries.ts';
import type { Markdown } from '../document/markdown.ts';
import { hasSoundMarkers } from '../document/notes.ts';
import { plainText } from '../document/template-text.ts';
import { UsageError } from '../errors.ts';
import { Format } from '../schema/format.ts';
import { MASK as SECRET_MASK } from '../secrets/redact.ts';
import { languageOf } from '../truth/language.ts';
import { type Form, readBody, withoutRepeats } from './form.ts';
import { KnownNames, roleOf } from './known.ts';
import { isLabel, nameOf } from './labels.ts';
import { findLeftovers } from './leftovers.ts';
import { findMarkers } from './markers.ts';
import { PropertyWriter } from './properties.ts';
import { type Outline, outlineOf, readSections } from './sections.ts';
import type { Template } from './template.ts';
import { unwrap } from './unwrap.ts';
import { without } from './wording.ts';

export interface Derivation {
  schema: AnnotatedSchema;
  /** Where the code block starts that was taken as the template. */
  blockLine?: number;
}

const MOST_LINES = 2000;
const MOST_PARTS = 500;

/** The schema that a Markdown template stands for. Throws a UsageError for a file that is no template. */
export function deriveSchema(file: Markdown): Derivation {
  if (file.source.point(file.text.length).line > MOST_LINES) {
    throw new UsageError(`it is longer than the limit of ${MOST_LINES} lines for a template`);
  }
  const { template, blockLine } = unwrap(file);
  const { markdown } = template;
  if (!hasSoundMarkers(markdown.notes))
    throw new UsageError('its notes block needs one start marker and, after it, one end marker');

  const known = new KnownNames(markdown.headings.map((heading) => markdown.titleOf(heading)));
  const outline = outlineOf(template, known);
  const sections = readSections(outline.sections, template);
  const frontMatter = frontMatterLines(markdown);
  const forms = [
    ...readTop(outline, frontMatter, template, sections.size > 0),
    ...withoutRepeats([...sections.values()]),
  ];
  if (forms.length === 0) throw new UsageError('it has no sections, fields, list or table to make a schema of');
  if (countParts(forms) > MOST_PARTS)
    throw new UsageError(`it has more than the limit of ${MOST_PARTS} sections and fields`);

  const language = languageOf(markdown.text);
  const { title, preamble } = outline;
  const placeholders = findLeftovers(
    [...frontMatter, ...(title?.children.slice(0, 1) ?? []), ...preamble, ...outline.sections],
    template,
    known,
  );
  const writer = new PropertyWriter(template, known, language, placeholders);
  const content = writer.object(forms, { known: known.kin, inItem: false, isTop: true });
  const schemaOf = (heading: Entry | undefined): AnnotatedSchema | undefined =>
    writer.written.get(forms.find((form) => form.from === 'section' && form.label === sections.get(heading!)?.label)!);

  const markers = findMarkers(markdown, outline.sections);
  for (const [heading, own] of markers.bySection) {
    const section = schemaOf(heading);
    if (section) section['x-markers'] ??= own;
  }
  const notes = schemaOf(notesHeading(template, sections, known));
  if (notes) asNotesSection(notes, content);

  const heading = titleOf(outline, template);
  const traits: DocumentTraits = {
    language,
    title: heading ? { [language]: heading } : undefined,
    notesRequired: markdown.notes.content ? true : undefined,
    markers: markers.top.length > 0 ? markers.top : undefined,
    placeholders: placeholders.length > 0 ? placeholders : undefined,
  };
  const schema = {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    'x-document': traits,
    type: 'object',
    ...content,
  };
  // Through JSON, so that the schema in use is the one that would be printed.
  return { schema: askOnlyForWhatReads(JSON.parse(JSON.stringify(schema)) as AnnotatedSchema, markdown), blockLine };
}

/** Read line by line, since slots seldom make valid YAML. A key that holds nested keys is left out. */
function frontMatterLines({ frontMatter, text }: Markdown): Entry[] {
  const lines = text.slice(0, frontMatter?.span.end ?? 0).matchAll(/^[^\s#-].*?(?=(?: #.*)?$)(?!\n +[^\s-].*:)/gm);
  return [...lines].map(({ index, 0: line }) => newEntry('line', { start: index, end: index + line.length }));
}

/** The fields above the first section, and in a template with no sections its list or table too. */
function readTop({ preamble }: Outline, frontMatter: Entry[], template: Template, hasSections: boolean): Form[] {
  const keys = frontMatter.flatMap((line): Form | [] => {
    const [, label = '', value = ''] = /^([^:]*):(.*)$/.exec(template.textOf(line)) ?? [];
    const sample = value.trim().replace(/^(["'])(.*)\1$/, '$2');
    // A key with a value of its own may describe the template, as in a skill or an issue form.
    const isOptional = !template.isOpen(sample) || sample === '[]';
    return isLabel(label, template)
      ? { label, from: 'field', sample: sample === '[]' ? '' : sample, parts: [], isOptional }
      : [];
  });
  const body = readBody(preamble, template);
  const parts: Form[] = !body.layout
    ? body.parts
    : hasSections
      ? body.parts.filter((it) => it.label && body.layout !== 'table').map((it) => ({ ...it, from: 'field' }))
      : [{ ...body, label: '', from: 'text' }];
  return withoutRepeats([...keys, ...parts.filter((it) => it.from !== 'text' || !hasSections)]);
}

function countParts(forms: Form[]): number {
  return forms.reduce((count, { parts }) => count + 1 + countParts(parts), 0);
}

/** The heading that is there for the notes block, as opposed to one that merely comes before it. */
function notesHeading(template: Template, sections: Map<Entry, Form>, known: KnownNames): Entry | undefined {
  const [marker] = template.markdown.notes.markers;
  const [heading, form] = [...sections].findLast(([{ start }]) => marker && start < marker.start) ?? [];
  if (!form) return undefined;
  const shape = known.find(nameOf(form.label), undefined);
  const asksForMore = form.layout !== undefined || form.parts.length > 0 || template.slotsIn(form.sample).length > 0;
  return (shape ? roleOf(shape) === 'notes' : !asksForMore) ? heading : undefined;
}

function asNotesSection(section: AnnotatedSchema, root: AnnotatedSchema): void {
  for (const key of ['x-none', 'x-layout', 'items', 'required', 'properties', 'default']) delete section[key];
  Object.assign(section, { 'x-role': 'notes', 'x-may-be-empty': true, type: 'string' });
  root.required = (root.required as string[] | undefined)?.filter((key) => root.properties![key] !== section);
}

function titleOf({ title }: Outline, template: Template): string {
  const text = plainText(template.textOf(title?.children[0]));
  return text.includes(SECRET_MASK)
    ? ''
    : without(text, 'template')
        .replace(/\(\)|（）/, '')
        .replace(/^[\s:：—–-]+|[\s:：—–-]+$/g, '')
        .replace(/ +/g, ' ');
}

/** What the reader does not find in the template itself, or not in each of its examples, no copy is asked for. */
function askOnlyForWhatReads(schema: AnnotatedSchema, markdown: Markdown): AnnotatedSchema {
  const format = new Format('', schema, () => {
    throw new Error('A template is read, not validated');
  });
  for (const { shape, value, children, parent } of new Document(markdown, format).parts) {
    const required = shape.schema.required as string[] | undefined;
    if (!required || !value || (!parent && markdown.frontMatter?.problem)) continue;
    const kept = required.filter((key) => shape.text?.key === key || children.some((child) => child.shape.key === key));
    shape.schema.required = kept;
    if (kept.length === 0) delete shape.schema.required;
  }
  return schema;
}
