// From the places where a free note gives a section to the part that holds its items.
import { words } from '../../language/languages.ts';
import { isInCode } from '../../markdown/code.ts';
import { type Entry, newEntry, trimmed } from '../../markdown/entries.ts';
import { hasContent } from '../../markdown/entry-text.ts';
import type { Markdown } from '../../markdown/markdown.ts';
import type { Format } from '../../schema/format.ts';
import { readName } from '../../schema/names.ts';
import type { Shape } from '../../schema/shape.ts';
import type { Occurrence } from '../fields.ts';
import { type Part, readPart } from '../parts.ts';
import { bindMisspelt, type Layout, layOut, type Section } from '../sections.ts';
import { findTagged } from '../tags.ts';
import { Content } from './content.ts';
import { isFocus, namesOf, NUMBERED, Rank } from './meaning.ts';
import { isHeaded, type Mention, type Mentions } from './mentions.ts';

/** A section may have any number of headings, anywhere. */
export function layOutFreely(mentions: Mentions, markdown: Markdown, format: Format): Layout {
  const candidates = mentions.all.filter(isHeaded).map((it) => ({ ...it, heading: it.block.heading! }));
  const bindings = bindMisspelt(candidates, markdown, format);
  const chosen = new Set(format.sections.flatMap((shape) => mentions.of(shape).filter(isHeaded)));
  for (const { block, shape, language, rank, place } of chosen) {
    const { within } = place;
    const isContent = within?.shape === shape && chosen.has(within) && within.rank <= rank;
    if (!isContent) bindings.set(block.heading!, { shape, language, use: 'more' });
  }
  return rejoin(layOut(markdown, bindings));
}

/** A subheading that is another section does not end the section around it. */
function rejoin(layout: Layout): Layout {
  const open: Section[] = [];
  const sections = layout.sections.filter((section) => {
    const { heading, content, shape } = section;
    while (open.length > 0 && open.at(-1)!.heading.end <= heading.start) open.pop();
    if (shape) return open.push(section);
    const [title] = heading.children as [Entry];
    open.at(-1)?.content.push({ ...heading, end: (content.at(-1) ?? title).end, children: [title, ...content] });
    return open.length === 0;
  });
  return { ...layout, sections };
}

export class SectionFinder {
  readonly #sections: Map<Entry | undefined, Section>;
  readonly #tagged: Map<Shape, Occurrence>;

  constructor(
    private readonly mentions: Mentions,
    layout: Layout,
    private readonly root: Part,
    private readonly markdown: Markdown,
  ) {
    this.#sections = new Map(layout.sections.filter(({ shape }) => shape).map((it) => [it.heading, it]));
    const free = [...layout.preamble, ...layout.sections.flatMap(({ shape, content }) => (shape ? [] : content))];
    this.#tagged = findTagged(free, root.shape.properties, root.shape, markdown);
  }

  read(shape: Shape): Part | undefined {
    const mentions = this.mentions.of(shape);
    const tagged = mentions.some(({ block }) => this.#sections.has(block.heading))
      ? undefined
      : this.#tagged.get(shape);
    const named: Found[] = tagged ? [tagged] : mentions.flatMap((it) => this.#occurrenceOf(it) ?? []);
    const occurrences = named.length > 0 ? named : this.#unnamed(shape);
    if (occurrences.length === 0) return undefined;
    if (!shape.role || (shape.items ?? shape).kind !== 'scalar')
      return readPart(shape, occurrences, this.root, this.markdown.text);

    const contents = occurrences.map(({ content }) => new Content(content, shape, this.markdown));
    const kept = occurrences.map((it, index) => ({ ...it, content: contents[index]!.kept }));
    const part = readPart(shape, kept, this.root, this.markdown.text);
    part.isGuessed = !tagged && (named.length === 0 || !isPlain(part, mentions, this.markdown));
    // What stands under a label is also in the text of the section around it.
    const aside = contents.flatMap((it, index) => (occurrences[index]!.isSection ? it.aside : []));
    part.unclaimed = part.unclaimed.concat(aside);
    if (part.value === undefined && contents.some(({ saysNone }) => saysNone)) {
      part.saysNone = true;
      if (shape.schema['x-none']) part.value = shape.items ? [] : null;
    }
    return part;
  }

  #occurrenceOf({ block, isItem, language, rank, shape }: Mention): Found | undefined {
    const { heading, line, value, body, entries, text } = block;
    const anchor = heading ? this.markdown.headingSpan(heading) : (line ?? entries[0]!);
    if (isItem) {
      const own = (heading ?? line?.kind === 'row') ? [this.#lineOf(block)] : entries;
      const span = { start: own[0]!.start, end: own.at(-1)!.end };
      return { anchor, content: [own[0]!.kind === 'item' ? own[0]! : newEntry('item', span, own)] };
    }
    if (!heading) return { anchor, content: value ? [value, ...body] : body };
    const section = this.#sections.get(heading);
    if (!section) return undefined;
    // "Next: the parser" is a step, unless steps are listed right below it.
    const first = section.content.find((it) => hasContent(it, this.markdown.text));
    const hasList =
      section.content.some(({ kind }) => kind === 'item' || kind === 'table') ||
      (first?.kind === 'heading' && NUMBERED.test(this.markdown.titleOf(first)));
    const isValue = value && (!first || (rank < Rank.hinted && (shape.role === 'task' || !hasList)));
    const content = isValue ? [value, ...section.content] : section.content;
    return { anchor, content, language, remark: readName(text).remark, isSection: true };
  }

  #lineOf({ line }: Mention['block']): Entry {
    if (line!.kind !== 'row') return line!;
    const cells = line!.children.filter((cell) => /[^\d\s]/.test(this.markdown.slice(cell)));
    return newEntry('line', { start: cells[0]!.start, end: cells.at(-1)!.end });
  }

  #unnamed({ role }: Shape): Found[] {
    const { boxes, prose, all } = this.mentions;
    if (role === 'next-action') {
      const content = boxes.length > 0 ? boxes : nextSentence(prose, this.markdown);
      return content[0] ? [{ anchor: content[0], content }] : [];
    }
    // The focus is work in progress, unless it is one line that already serves as the task.
    const focus =
      role === 'in-progress' &&
      all.find((it) => it.shape.role === 'task' && !it.place.isPast && isFocus(it.block.name!));
    if (!focus) return [];
    const { line, entries, value, body } = focus.block;
    const isTask =
      this.mentions.of(focus.shape)[0] === focus && !body.some(({ kind }) => kind === 'item' || kind === 'heading');
    return isTask ? [] : [{ anchor: line ?? entries[0]!, content: value ? [value, ...body] : body }];
  }
}

/** Whether the best of the mentions leaves no doubt what the section is, nor, of steps, which comes first. */
function isPlain({ shape, children: [first, ...others] }: Part, [best, rival]: Mention[], markdown: Markdown): boolean {
  const { isItem, weak, rank, block } = best!;
  if (shape.role !== 'next-action') return !isItem && (!weak || (!!block.heading && namesOf(shape).isIn(block.text)));
  if (isItem || rank > Rank.named || rival?.rank === rank) return false;
  // "Open" or "Plan" alone may be over anything.
  if (rank === Rank.named && (!block.heading || /^\W*[a-z]+\W*$/i.test(block.text))) return false;
  // A paragraph above a list may be the step, or only lead up to it.
  const isListed = ({ span }: Part): boolean =>
    /^\s*(?:[-*+|#]|\d)/.test(markdown.slice(markdown.source.lineAt(span.start)).replace(/^\*\*/, ''));
  return !first || isListed(first) || !others.some(isListed);
}

interface Found extends Occurrence {
  isSection?: boolean;
}

/** A longer note with no known word for it is mostly a manual, or says it in words of its own. */
const LONGEST_WITHOUT_NEXT_STEP = 1500;
/** In characters, on average, for a language that the word lists cover. */
const MOST_BETWEEN_COMMON_WORDS = 500;
const nextSentences = words('freeform.nextSentence').within(
  (any) => `((?<![^\\n])[^\\w\\n]{0,8}?|[.!;] |[。；！])${any}(?=[^]{3})`,
);

/** Whether a next step may stand where it cannot be picked out: in a long note, in mid-sentence, or in another language. */
export function mayHideNextStep({ text }: Markdown): boolean {
  if (text.length > LONGEST_WITHOUT_NEXT_STEP) return true;
  if (nextSentences.isIn(text) || words('freeform.nextPhrase').isIn(text)) return true;
  return words('freeform.commonWords').allIn(text).length < Math.floor(text.length / MOST_BETWEEN_COMMON_WORDS);
}

/** A step with no name above it, such as "Next, ship it." Code is read too, since some notes are one fenced prompt. */
function nextSentence(prose: Entry[], { text }: Markdown): Entry[] {
  for (const entry of prose) {
    const rest = text.slice(entry.start, entry.end);
    const [match] = nextSentences.matchesIn(rest);
    if (!match) continue;
    const index = match.index + match[1]!.length;
    if (entry.kind !== 'code' && isInCode(rest, index)) continue;
    const lineEnd = rest.indexOf('\n', index);
    const span = { start: entry.start + index, end: lineEnd < 0 ? entry.end : entry.start + lineEnd };
    // "Next steps" with nothing after it gives none.
    if (!/[^\s*_:：]/.test(text.slice(entry.start + match.index + match[0].length, span.end))) continue;
    return [newEntry('line', trimmed(text, span))];
  }
  return [];
}
