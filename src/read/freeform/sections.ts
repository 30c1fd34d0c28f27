// From the places where a free note gives a section to the part that holds its items.
import { type Entry, newEntry } from '../../markdown/entries.ts';
import { hasContent } from '../../markdown/entry-text.ts';
import type { Markdown } from '../../markdown/markdown.ts';
import type { Format } from '../../schema/format.ts';
import { readName } from '../../schema/names.ts';
import type { Shape } from '../../schema/shape.ts';
import type { Occurrence } from '../fields.ts';
import { type Part, readPart } from '../parts.ts';
import { bindMisspelt, type Layout, layOut, type Section } from '../sections.ts';
import { Content } from './content.ts';
import { isFocus, namesOf, NUMBERED, Rank } from './meaning.ts';
import { isHeaded, type Mention, type Mentions } from './mentions.ts';
import { nextSentence } from './sentences.ts';
import { findTagged } from './tagged.ts';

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
  readonly #mentions: Mentions;
  readonly #markdown: Markdown;
  readonly #root: Part;
  readonly #sections: Map<Entry | undefined, Section>;
  readonly #tagged: Map<Shape, Occurrence>;

  constructor(mentions: Mentions, layout: Layout, root: Part, markdown: Markdown) {
    this.#mentions = mentions;
    this.#markdown = markdown;
    this.#root = root;
    this.#sections = new Map(layout.sections.filter(({ shape }) => shape).map((it) => [it.heading, it]));
    const free = [...layout.preamble, ...layout.sections.flatMap(({ shape, content }) => (shape ? [] : content))];
    this.#tagged = findTagged(free, root.shape.properties, root.shape, markdown);
  }

  read(shape: Shape): Part | undefined {
    const mentions = this.#mentions.of(shape);
    const tagged = mentions.some(({ block }) => this.#sections.has(block.heading))
      ? undefined
      : this.#tagged.get(shape);
    const named: Found[] = tagged ? [tagged] : mentions.flatMap((it) => this.#occurrenceOf(it) ?? []);
    const occurrences = named.length > 0 ? named : this.#unnamed(shape);
    if (occurrences.length === 0) return undefined;
    if (!shape.role || (shape.items ?? shape).kind !== 'scalar')
      return readPart(shape, occurrences, this.#root, this.#markdown.text);

    const contents = occurrences.map(({ content }) => new Content(content, shape, this.#markdown));
    const kept = occurrences.map((it, index) => ({ ...it, content: contents[index]!.kept }));
    const part = readPart(shape, kept, this.#root, this.#markdown.text);
    part.isGuessed = !tagged && (named.length === 0 || !isPlain(part, mentions, this.#markdown));
    // What stands under a label is also in the text of the section around it.
    part.unclaimed = [
      ...part.unclaimed,
      ...contents.flatMap(({ aside }, index) => (occurrences[index]!.isSection ? aside : [])),
    ];
    if (part.value === undefined && contents.some(({ saysNone }) => saysNone)) {
      part.saysNone = true;
      if (shape.schema['x-none']) part.value = shape.items ? [] : null;
    }
    return part;
  }

  #occurrenceOf({ block, isItem, language, rank, shape }: Mention): Found | undefined {
    const { heading, line, value, body, entries, text } = block;
    const anchor = heading ? this.#markdown.headingSpan(heading) : (line ?? entries[0]!);
    if (isItem) {
      const own = (heading ?? line?.kind === 'row') ? [this.#lineOf(block)] : entries;
      return {
        anchor,
        content: [
          own[0]!.kind === 'item' ? own[0]! : newEntry('item', { start: own[0]!.start, end: own.at(-1)!.end }, own),
        ],
      };
    }
    if (!heading) return { anchor, content: value ? [value, ...body] : body };
    const section = this.#sections.get(heading);
    if (!section) return undefined;
    // "Next: the parser" is a step, unless steps are listed right below it.
    const first = section.content.find((it) => hasContent(it, this.#markdown.text));
    const hasList =
      section.content.some(({ kind }) => kind === 'item' || kind === 'table') ||
      (first?.kind === 'heading' && NUMBERED.test(this.#markdown.titleOf(first)));
    const isValue = value && (!first || (rank < Rank.hinted && (shape.role === 'task' || !hasList)));
    const remark = readName(text).remark;
    return {
      anchor,
      content: isValue ? [value, ...section.content] : section.content,
      language,
      remark,
      isSection: true,
    };
  }

  #lineOf({ line }: Mention['block']): Entry {
    if (line!.kind !== 'row') return line!;
    const cells = line!.children.filter((cell) => /[^\d\s]/.test(this.#markdown.slice(cell)));
    return newEntry('line', { start: cells[0]!.start, end: cells.at(-1)!.end });
  }

  #unnamed({ role }: Shape): Found[] {
    const { boxes, prose, all } = this.#mentions;
    if (role === 'next-action') {
      const content = boxes.length > 0 ? boxes : nextSentence(prose, this.#markdown);
      return content[0] ? [{ anchor: content[0], content }] : [];
    }
    // The focus is work in progress, unless it is one line that already serves as the task.
    const focus =
      role === 'in-progress' &&
      all.find((it) => it.shape.role === 'task' && !it.place.isPast && isFocus(it.block.name!));
    if (!focus) return [];
    const { line, entries, value, body } = focus.block;
    const isTask =
      this.#mentions.of(focus.shape)[0] === focus && !body.some(({ kind }) => kind === 'item' || kind === 'heading');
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
