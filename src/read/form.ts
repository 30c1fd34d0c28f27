// The reader of a file that follows its schema: each section has a heading of its name, once.
import type { Entry } from '../markdown/entries.ts';
import type { Markdown } from '../markdown/markdown.ts';
import type { Format } from '../schema/format.ts';
import { keyOf, readName } from '../schema/names.ts';
import type { Shape } from '../schema/shape.ts';
import { labelOf } from './fields.ts';
import { Reading } from './reading.ts';
import { bindMisspelt, type HeadingCandidate, layOut, sectionNamed } from './sections.ts';
import { outlineWithTags } from './tags.ts';

export function readForm(markdown: Markdown, format: Format): Reading {
  const { lenient } = format.traits;
  const hasTags = format.sections.some(({ schema }) => schema['x-tag']);
  const outline = hasTags
    ? outlineWithTags(markdown, (name) => format.root.findSection(name) !== undefined)
    : markdown.outline;
  const candidates = findCandidates(outline, markdown, format);
  const bindings = bindMisspelt(candidates, markdown, format);
  if (lenient) for (const binding of bindings.values()) binding.use = 'first';
  for (const shape of format.sections) {
    const seen = new Set<string>();
    for (const { heading, language, weak } of bestOf(candidates.filter((it) => it.shape === shape))) {
      const { keys, remark } = readName(markdown.titleOf(heading));
      const isTranslation = format.root.findSection(remark)?.shape === shape;
      const variant = weak ? keys[0]! : isTranslation || format.traits.exactHeadings ? '' : keyOf(remark);
      const use = seen.size === 0 ? 'first' : !lenient && (seen.has(variant) || shape.repeats) ? 'duplicate' : 'more';
      bindings.set(heading, { shape, language, use });
      seen.add(variant);
    }
  }
  return new Reading(markdown, format, layOut(markdown, bindings, outline));
}

function findCandidates(outline: Entry[], markdown: Markdown, format: Format): HeadingCandidate[] {
  const search = (heading: Entry, enclosing?: Shape): HeadingCandidate[] => {
    if (heading.kind !== 'heading') return [];
    if (enclosing && labelOf(heading, enclosing.items ?? enclosing, markdown.text)) return [];
    const match = sectionNamed(heading, markdown, format);
    const below = heading.children.flatMap((it) => search(it, match?.shape ?? enclosing));
    return match && !(match.weak && enclosing) ? [{ ...match, heading }, ...below] : below;
  };
  return outline.flatMap((it) => search(it));
}

/** A proper name beats a weak one, and a shallow heading a deep one. */
function bestOf(candidates: HeadingCandidate[]): HeadingCandidate[] {
  const rank = ({ weak, heading }: HeadingCandidate): number => heading.depth! + (weak ? 10 : 0);
  const best = candidates.reduce((least, it) => Math.min(least, rank(it)), Infinity);
  return candidates.filter((it) => rank(it) === best);
}
