import { UsageError } from '../base/errors.ts';
import type { AnnotatedSchema, DocumentTraits } from '../generated/annotations.ts';
import { languageOf } from '../language/detect.ts';
import { hasSoundMarkers } from '../markdown/manual-notes.ts';
import type { Markdown } from '../markdown/markdown.ts';
import { Document } from '../read/document.ts';
import { Format } from '../schema/format.ts';
import { type Form, withoutRepeats } from './form.ts';
import { findLeftovers } from './leftovers.ts';
import { findMarkers } from './markers.ts';
import { PropertyWriter } from './properties.ts';
import { markAdvice, markNotesSection, outlineOf, readSections } from './sections.ts';
import { frontMatterLines, readTop, titleOf } from './top.ts';
import { unwrap } from './unwrap.ts';

export interface Derivation {
  schema: AnnotatedSchema;
  /** Where the code block starts that was taken as the template. */
  blockLine?: number;
}

const DIALECT = 'https://json-schema.org/draft/2020-12/schema';
const MOST_BYTES = 100 * 1024;
const MOST_PARTS = 300;

/** The schema that a Markdown template stands for. Throws a UsageError for a file that is no template. */
export function deriveSchema(file: Markdown): Derivation {
  if (Buffer.byteLength(file.source.raw) > MOST_BYTES) {
    throw new UsageError('it is larger than the limit of 100 KiB for a template');
  }
  const { template, blockLine } = unwrap(file);
  const { markdown } = template;
  if (!hasSoundMarkers(markdown.notes)) {
    throw new UsageError('its notes block needs one start marker and, after it, one end marker');
  }

  const { title, preamble, sections: headings } = outlineOf(template);
  const sections = readSections(headings, template);
  const markers = findMarkers(markdown, [...sections.keys()]);
  for (const [heading, form] of sections) form.markers = markers.bySection.get(heading);
  markNotesSection(sections, template);
  const entries = [...frontMatterLines(markdown), ...(title?.children.slice(0, 1) ?? []), ...preamble, ...headings];
  const { texts: placeholders, isFilled } = findLeftovers(entries, template);
  if (!isFilled) markAdvice(sections, template, placeholders);
  const forms = [...readTop(preamble, template, sections.size > 0), ...withoutRepeats([...sections.values()])];
  if (forms.length === 0) throw new UsageError('it has no sections, fields, list or table to make a schema of');
  if (countParts(forms) > MOST_PARTS) {
    throw new UsageError(`it has more than the limit of ${MOST_PARTS} sections and fields`);
  }

  const language = languageOf(markdown.text);
  const name = titleOf(title, template);
  const traits: DocumentTraits = {
    language,
    title: name ? { [language]: name } : undefined,
    // Tags are found by their names, wherever they stand.
    lenient: forms.some(({ isTag }) => isTag) || undefined,
    notesRequired: markdown.notes.content ? true : undefined,
    markers: markers.top.length > 0 ? markers.top : undefined,
    placeholders: placeholders.length > 0 ? placeholders : undefined,
  };
  const content = new PropertyWriter(template, language, placeholders).root(forms);
  // Through JSON, so that the schema in use is the one that would be printed.
  const json = JSON.stringify({ $schema: DIALECT, 'x-document': traits, type: 'object', ...content });
  return { schema: askOnlyForWhatReads(JSON.parse(json) as AnnotatedSchema, markdown), blockLine };
}

function countParts(forms: Form[]): number {
  return forms.reduce((count, { parts }) => count + 1 + countParts(parts), 0);
}

/** What the reader does not find in the template itself, or not in each of its examples, no copy is asked for. */
function askOnlyForWhatReads(schema: AnnotatedSchema, markdown: Markdown): AnnotatedSchema {
  const format = new Format('', schema, () => {
    throw new Error('A template is read, not validated');
  });
  for (const { shape, value, children, parent } of new Document(markdown, format).parts) {
    if (!value || (!parent && markdown.frontMatter?.problem)) continue;
    const isRead = (key: string): boolean => shape.text?.key === key || children.some((it) => it.shape.key === key);
    for (const demand of ['required', 'x-recommended'] as const) {
      const kept = (shape.schema[demand] as string[] | undefined)?.filter(isRead) ?? [];
      if (kept.length > 0) shape.schema[demand] = kept;
      else Reflect.deleteProperty(shape.schema, demand);
    }
  }
  return schema;
}
