import { distance } from 'fastest-levenshtein';
import type { Format } from '../schema/format.ts';
import { keyOf, readName } from '../schema/names.ts';
import type { NameMatch, Shape } from '../schema/shape.ts';
import { lastAtOrBefore } from '../base/text.ts';
import type { Entry } from '../markdown/entries.ts';
import type { Markdown } from '../markdown/markdown.ts';

/** A heading that stands at the document's top level, with its content. */
export interface Section {
  heading: Entry;
  content: Entry[];
  /** Absent when the schema does not know the heading. */
  shape?: Shape;
  language?: string;
  /** `first` takes the shape's place in the order; `more` only adds to it, as `Progress (UI)` does after `Progress (API)`. */
  use?: 'first' | 'more' | 'duplicate' | 'misspelt';
}

export interface Layout {
  title: Entry | undefined;
  /** What stands above the first section. */
  preamble: Entry[];
  sections: Section[];
}

export type Binding = Pick<Section, 'shape' | 'language' | 'use'>;
export type HeadingCandidate = NameMatch & { heading: Entry };

export function layOut(markdown: Markdown, bindings: Map<Entry, Binding>, outline = markdown.outline): Layout {
  const starts = [...bindings.keys()].map((heading) => heading.start).sort((a, b) => a - b);
  const holdsBound = (entry: Entry): boolean =>
    entry.kind === 'heading' && (starts[lastAtOrBefore(starts, entry.end - 1)] ?? -1) >= entry.start;

  const first = outline.find(({ kind }) => kind === 'heading');
  const title = first && !bindings.has(first) && (first.depth === 1 || holdsBound(first)) ? first : undefined;
  const layout: Layout = { title, preamble: [], sections: [] };
  const place = (entries: Entry[]): void => {
    for (const entry of entries) {
      if (entry.kind !== 'heading') layout.preamble.push(entry);
      else if (entry === title) place(entry.children.slice(1));
      else {
        const body = entry.children.slice(1);
        const cut = body.findIndex(holdsBound);
        layout.sections.push({ heading: entry, content: cut < 0 ? body : body.slice(0, cut), ...bindings.get(entry) });
        if (cut >= 0) place(body.slice(cut));
      }
    }
  };
  place(outline);
  return layout;
}

/** The section that a heading names. */
export function sectionNamed(heading: Entry, markdown: Markdown, { root }: Format): NameMatch | undefined {
  const named = (it: Entry): NameMatch | undefined =>
    it.kind === 'heading' ? root.findSection(markdown.titleOf(it)) : undefined;
  const match = named(heading);
  if (!match || !isTitle(heading, markdown) || markdown.outline.at(-1) !== heading) return match;
  // The title "Session notes" is not the section "Session {date}", nor is "Progress" the section below it.
  return (match.open ?? heading.children.some((it) => named(it)?.shape === match.shape)) ? undefined : match;
}

export function isTitle(heading: Entry, { headings }: Markdown): boolean {
  return heading === headings[0] && heading.depth === 1;
}

/** The headings that stand for a required section which has no candidate. */
export function bindMisspelt(candidates: HeadingCandidate[], markdown: Markdown, format: Format): Map<Entry, Binding> {
  const bindings = new Map<Entry, Binding>();
  const matched = new Set(candidates.map((it) => it.heading));
  for (const shape of format.sections) {
    if (!shape.isRequired || shape.schema['x-tag'] || candidates.some((it) => it.shape === shape)) continue;
    const names = shape.names.map(keyOf);
    const heading = markdown.headings.find((it) => !matched.has(it) && isNearMiss(markdown.titleOf(it), names));
    if (!heading) continue;
    bindings.set(heading, { shape, use: 'misspelt' });
    matched.add(heading);
  }
  return bindings;
}

/** One slip of the fingers: a letter wrong, missing or extra, two swapped, or two slips in a long name. */
function isNearMiss(title: string, names: string[]): boolean {
  const sorted = (text: string): string => [...text].sort().join('');
  return readName(title).keys.some((key) =>
    names.some((name) => {
      if (name.length < 5 || Math.abs(name.length - key.length) > 2) return false;
      return distance(key, name) <= (name.length > 11 || sorted(key) === sorted(name) ? 2 : 1);
    }),
  );
}
