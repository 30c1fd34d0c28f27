import { groupBy } from '../base/groups.ts';
import type { AnnotatedSchema } from '../generated/annotations.ts';
import { keyOf } from '../schema/names.ts';
import { type Labelled, nameOf } from './labels.ts';
import { saysOptional } from './wording.ts';

/** A place that a template asks to have filled. */
export interface Form {
  /** Its heading, label or column head, as written. Empty for text that has none. */
  label: string;
  from: 'section' | 'field' | 'text';
  /** The template's own text there: of a list, its first item's. */
  sample: string;
  /** A comment that says what belongs there. */
  comment?: string;
  /** Set for a list, whose `parts` are then those of each item. */
  layout?: 'bullets' | 'numbered' | 'table' | 'headings';
  parts: Form[];
  isOptional?: boolean;
  /** It has no slot, and may be advice or an example. */
  isRecommended?: boolean;
  isTag?: boolean;
  repeats?: boolean;
  inFrontMatter?: boolean;
  /** It opens its item with no label. */
  lead?: AnnotatedSchema['x-lead'];
  markers?: AnnotatedSchema['x-markers'];
  /** It is the heading above the notes block. */
  holdsNotes?: boolean;
}

export type Body = Omit<Form, 'label' | 'from'>;

export function fieldForm({ label, value }: Labelled): Form {
  return { label, from: 'field', sample: value, parts: [] };
}

export function textForm(sample: string, label = ''): Form {
  return { label, from: 'text', sample, parts: [] };
}

/** Merges the parts that have the same name, as the reader will. */
export function withoutRepeats(forms: Form[]): Form[] {
  return [...groupBy(forms, ({ label }) => keyOf(nameOf(label, true))).values()].map((alike) =>
    alike.length === 1
      ? alike[0]!
      : { ...alike[0]!, repeats: true, parts: withoutRepeats(alike.flatMap((it) => it.parts)) },
  );
}

/** Whether the template says that the place may be left out. */
export function isOptional({ isOptional, label, sample, comment = '', layout, parts }: Form): boolean {
  const ownText = layout === 'table' || parts.length > 0 ? '' : sample;
  return isOptional === true || [label, ownText, comment].some(saysOptional);
}
