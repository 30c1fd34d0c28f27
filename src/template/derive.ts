import { UsageError } from '../base/errors.ts';
import type { AnnotatedSchema, DocumentTraits } from '../generated/annotations.ts';
import { languageOf } from '../language/detect.ts';
import type { Entry } from '../markdown/entries.ts';
import { hasContent } from '../markdown/entry-text.ts';
import { hasSoundMarkers } from '../markdown/manual-notes.ts';
import { Markdown } from '../markdown/markdown.ts';
import { Document } from '../read/document.ts';
import { Format } from '../schema/format.ts';
import { type Form, withoutRepeats } from './form.ts';
import { readFields } from './labels.ts';
import { findLeftovers } from './leftovers.ts';
import { findMarkers } from './markers.ts';
import { PropertyWriter } from './properties.ts';
import {
  frontMatterLines,
  markAdvice,
  markNotesSection,
  outlineOf,
  readSections,
  readTop,
  titleOf,
} from './sections.ts';
import { isStandIn, Template } from './template.ts';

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
  const content = new PropertyWriter(template, language, new Set(placeholders)).root(forms);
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

const MARKDOWN_BLOCK = /^(?:markdown|md|text|txt|)$/i;
const MOST_BLOCKS = 50;

/** A skill or a guide often holds its template in a code block. Of several, the one with the most to fill in counts. */
function unwrap(markdown: Markdown): { template: Template; blockLine?: number } {
  const outer = new Template(markdown);
  const shown = markdown.outline.filter((entry) => hasContent(entry, markdown.text));
  const isWrapper = shown.length === 1 && shown[0]!.kind === 'code';
  const [best] = markdown.codeBlocks
    .filter(({ lang, value }) => MARKDOWN_BLOCK.test(lang ?? '') && (isWrapper || /^#{1,6} /m.test(value)))
    .slice(0, MOST_BLOCKS)
    .map((block) => {
      const template = new Template(new Markdown(block.value));
      const { headings } = template.markdown;
      // Headings alone make a template too, where the block is said to be Markdown.
      const weight = countOpenings(template) + (/^m/i.test(block.lang ?? '') ? headings.length : 0);
      return { template, blockLine: block.position!.start.line, weight: headings.length > 1 ? weight : 0 };
    })
    .sort((a, b) => b.weight - a.weight);
  return best && (isWrapper || best.weight > countOpenings(outer)) ? best : { template: outer };
}

/** The lines that are a slot or a field to fill in, and the headings with nothing under them. */
function countOpenings(template: Template): number {
  const { outline, headings, text } = template.markdown;
  const isOpening = (line: Entry): boolean => {
    const own = template.textOf(line);
    const [field] = readFields(own, template);
    const value = field?.value ?? own;
    // A plain line that ends in a colon introduces something, and is no blank field.
    const isIntroduction = field && !own.startsWith('*') && text[line.start - 1] === '\n';
    return value === ''
      ? !isIntroduction
      : template.slotsIn(value)[0]?.start === 0 || (field !== undefined && isStandIn(value));
  };
  const bare = headings.filter(({ children }) => !children.slice(1).some((entry) => hasContent(entry, text)));
  return template.linesOf(outline).filter(isOpening).length + bare.length;
}
