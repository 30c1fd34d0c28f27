// What the headings and labels of a free note are about.
import { oncePerObject } from '../../base/memo.ts';
import { inAnyLanguage } from '../../base/text.ts';
import { words } from '../../language/languages.ts';
import { WordList } from '../../language/word-list.ts';
import { replaceCode } from '../../markdown/code.ts';
import type { Entry } from '../../markdown/entries.ts';
import type { Markdown } from '../../markdown/markdown.ts';
import type { Format } from '../../schema/format.ts';
import type { NameMatch, Shape } from '../../schema/shape.ts';
import { labelOf } from '../fields.ts';
import { type Binding, bindMisspelt, type Candidate, isTitle, sectionNamed } from '../sections.ts';

const LONGEST_HEADING = 120;
const ASIDE = /[(（][^()（）]*[)）]/g;

const nextReader = words('freeform.nextReader').within((any) => `(?<=[a-z] )${any}`);
const namesOf = oncePerObject((shape: Shape) => new WordList(inAnyLanguage(shape.schema['x-names'])));

/** A section may have any number of headings, anywhere. */
export function bindHeadings(markdown: Markdown, format: Format): Map<Entry, Binding> {
  const candidates = findCandidates(markdown, format);
  const bindings = bindMisspelt(candidates, markdown, format);
  for (const shape of format.sections) {
    const own = candidates.filter((it) => it.shape === shape);
    for (const { heading, language } of plainestOf(own, markdown))
      bindings.set(heading, { shape, language, use: 'more' });
  }
  return bindings;
}

function findCandidates(markdown: Markdown, format: Format): Candidate[] {
  const search = (heading: Entry, enclosing?: Shape, isPast = false): Candidate[] => {
    if (heading.kind !== 'heading') return [];
    if (enclosing && labelOf(heading, enclosing.items ?? enclosing, markdown.text)) return [];
    const title = isTitle(heading, markdown) ? '' : markdown.titleOf(heading);
    const match = sectionNamed(heading, markdown, format) ?? sectionByCue(format.root, title);
    const holdsPast = isPast || (!match && isNotCurrent(title));
    const below = heading.children.flatMap((it) => search(it, match?.shape ?? enclosing, holdsPast));
    if (!match || (match.weak && enclosing === match.shape)) return below;
    // An earlier session's next steps are over, but what it ruled out still holds.
    return isPast && match.shape.role !== 'ruled-out' ? below : [{ ...match, heading }, ...below];
  };
  return markdown.outline.flatMap((it) => search(it));
}

/** The section that a word within a heading or label points to. */
export function sectionByCue(root: Shape, title: string): NameMatch | undefined {
  if (title.length > LONGEST_HEADING) return undefined;
  const text = words('freeform.lookAlikes')
    .removeFrom(replaceCode(title, ' ').replace(ASIDE, ' '))
    .replaceAll('’', "'");
  // The narrower kinds come last in a schema: "Remaining blockers" are blockers.
  const shape = root.properties.findLast((it) => it.from === 'section' && it.cue?.test(text));
  return shape && !words('freeform.settled').isIn(text.replace(shape.cue!, ' ')) ? { shape, weak: true } : undefined;
}

/** Of one section's headings, those that hold one of its names, if any do: "Next priorities" beats "Known gaps". */
function plainestOf(matches: Candidate[], markdown: Markdown): Candidate[] {
  if (matches.length < 2 || matches[0]!.shape.role === 'ruled-out') return matches;
  // "Context for the next session" only says who reads it.
  const plain = matches.filter(
    ({ weak, shape, heading }) => !weak || namesOf(shape).isIn(nextReader.removeFrom(markdown.titleOf(heading))),
  );
  return plain.length > 0 ? plain : matches;
}

/** Whether a heading is about an earlier session or another project. */
export function isNotCurrent(title: string): boolean {
  return words('freeform.notCurrent').isIn(title.slice(0, LONGEST_HEADING));
}
