import { distance } from 'fastest-levenshtein';
import type { Format } from '../schema/format.ts';
import { keyOf, readName } from '../schema/names.ts';
import type { NameMatch, Shape } from '../schema/shape.ts';
import { lastAtOrBefore } from '../base/text.ts';
import type { Entry } from '../markdown/entries.ts';
import { labelOf } from './fields.ts';
import { isNotCurrent, plainestOf, sectionByCue } from './loose.ts';
import type { Markdown } from '../markdown/markdown.ts';

/** A heading that stands at the document's top level, with its content. */
export interface Section {
  heading: Entry;
  content: Entry[];
  /** Absent when the schema does not know the heading. */
  shape?: Shape;
  language?: string;
  /** `first` binds the shape; `more` goes on with it, as `Progress (UI)` does after `Progress (API)`. */
  use?: 'first' | 'more' | 'duplicate' | 'misspelt';
}

export interface Layout {
  title: Entry | undefined;
  /** What stands above the first section. */
  preamble: Entry[];
  sections: Section[];
}

type Binding = Pick<Section, 'shape' | 'language' | 'use'>;
type Candidate = NameMatch & { heading: Entry };

export function layOut(markdown: Markdown, format: Format): Layout {
  const bindings = bindHeadings(markdown, format);
  const starts = [...bindings.keys()].map((heading) => heading.start).sort((a, b) => a - b);
  const holdsBound = (entry: Entry): boolean =>
    entry.kind === 'heading' && (starts[lastAtOrBefore(starts, entry.end - 1)] ?? -1) >= entry.start;

  const [first] = markdown.headings;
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
  place(markdown.outline);
  return layout;
}

function bindHeadings(markdown: Markdown, format: Format): Map<Entry, Binding> {
  const candidates = findCandidates(markdown, format);
  const bindings = new Map<Entry, Binding>();
  for (const shape of format.sections) {
    const seen = new Set<string>();
    for (const { heading, language, weak } of bestOf(
      candidates.filter((it) => it.shape === shape),
      format,
      markdown,
    )) {
      const { keys, remark } = readName(markdown.titleOf(heading));
      const isTranslation = format.root.findSection(remark)?.shape === shape;
      const variant = weak ? keys[0]! : isTranslation || format.traits.exactHeadings ? '' : keyOf(remark);
      const use =
        seen.size === 0 ? 'first' : (seen.has(variant) || shape.repeats) && !format.traits.loose ? 'duplicate' : 'more';
      bindings.set(heading, { shape, language, use });
      seen.add(variant);
    }
  }

  const matched = new Set(candidates.map((it) => it.heading));
  for (const shape of format.sections) {
    if (!shape.isRequired || candidates.some((it) => it.shape === shape)) continue;
    const names = shape.names.map(keyOf);
    const heading = markdown.headings.find((it) => !matched.has(it) && isNearMiss(markdown.titleOf(it), names));
    if (!heading) continue;
    bindings.set(heading, { shape, use: 'misspelt' });
    matched.add(heading);
  }
  return bindings;
}

function findCandidates(markdown: Markdown, format: Format): Candidate[] {
  const candidates: Candidate[] = [];
  const holdsOwnName = ({ children }: Entry, shape: Shape): boolean =>
    children.some((it) => it.kind === 'heading' && format.root.findSection(markdown.titleOf(it))?.shape === shape);
  const search = (entries: Entry[], enclosing?: Shape, isPast = false): void => {
    for (const heading of entries) {
      if (heading.kind !== 'heading') continue;
      if (enclosing && labelOf(heading, enclosing.items ?? enclosing, markdown.text)) continue;
      const title = markdown.titleOf(heading);
      const isTitle = heading === markdown.headings[0] && heading.depth === 1;
      const isLoose = format.traits.loose && !isTitle;
      const found = format.root.findSection(title) ?? (isLoose ? sectionByCue(format.root, title) : undefined);
      // The title "Session notes" is not the section "Session {date}", nor is "Progress" the section below it.
      const holdsAll = found && isTitle && markdown.outline.at(-1) === heading;
      const match = holdsAll && (found.open ?? holdsOwnName(heading, found.shape)) ? undefined : found;
      const isContent = match?.weak && enclosing && (!isLoose || enclosing === match.shape);
      // An earlier session's next steps are over, but what it ruled out still holds.
      if (match && !isContent && (!isPast || match.shape.role === 'ruled-out')) candidates.push({ ...match, heading });
      search(heading.children, match?.shape ?? enclosing, isPast || (isLoose && !match && isNotCurrent(title)));
    }
  };
  search(markdown.outline);
  return candidates;
}

/** A proper name beats a weak one, and a shallow heading a deep one. */
function bestOf(candidates: Candidate[], format: Format, markdown: Markdown): Candidate[] {
  if (format.traits.loose) return plainestOf(candidates, markdown);
  const rank = ({ weak, heading }: Candidate): number => heading.depth! + (weak ? 10 : 0);
  const best = candidates.reduce((least, it) => Math.min(least, rank(it)), Infinity);
  return candidates.filter((it) => rank(it) === best);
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
