// The places where a free note gives one of its sections, and which of them count.
import type { Role } from '../../generated/annotations.ts';
import { words } from '../../language/languages.ts';
import type { Entry } from '../../markdown/entries.ts';
import type { Markdown } from '../../markdown/markdown.ts';
import type { Shape } from '../../schema/shape.ts';
import { labelOf } from '../fields.ts';
import { isPlaceholder } from '../placeholders.ts';
import { isTitle } from '../sections.ts';
import { type Block, blocksOf } from './blocks.ts';
import { entriesAmong } from './log.ts';
import {
  isReference,
  isSettled,
  itemByStatus,
  type Meaning,
  meaningOf,
  namesThePast,
  NUMBERED,
  Rank,
} from './meaning.ts';

export interface Mention extends Meaning {
  block: Block;
  /** The block is itself the item, as one with a status is, and no name above items. */
  isItem?: boolean;
  place: Nesting;
}

interface Nesting {
  /** In an earlier entry, or in another project's section. */
  isPast?: boolean;
  /** Under a heading that calls it a log, whose latest entry is not past. */
  isInLog?: boolean;
  /** Under a heading that calls its work done. */
  isSettled?: boolean;
  /** Under rules or criteria, whose checkboxes are no steps. */
  isReference?: boolean;
  /** Above the sections, in the first, or in one on the state of the work. */
  isAtTop?: boolean;
  within?: Mention;
  parent?: Block;
}

/** An earlier session's next steps are over, but these still hold. */
export const LASTING_ROLES: (Role | undefined)[] = ['ruled-out', 'decision', 'constraint'];
/** What the task has, and any one step may have of its own. */
const TERMS: (Role | undefined)[] = ['done-when', 'environment'];
/** After a label: a count, an address or a mere name is no piece of work. */
const NO_WORK = /^(?:[*_]*\d+[*_]*(?:$|%|\/\d| of \d)|<?https?:\S*$|`[^`\s]*`$|\[[^\]]*\]\([^)]*\)$)/;

export class Mentions {
  readonly all: Mention[] = [];
  /** The open checkboxes of the present that are under no other section. */
  readonly boxes: Entry[] = [];
  /** The lines and code there. */
  readonly prose: Entry[] = [];
  constructor(
    private readonly markdown: Markdown,
    private readonly root: Shape,
  ) {
    this.#search([...(markdown.frontMatter?.entries ?? []), ...markdown.outline], { isAtTop: true });
  }

  /** Those that give the section, the best first. Labels and statuses count where no heading is as good. */
  of(shape: Shape): Mention[] {
    const own = this.all.filter((it) => it.shape === shape && (!it.place.isPast || LASTING_ROLES.includes(shape.role)));
    if (shape.role === 'task' || shape.role === 'next-action') {
      const [best, ...others] = own.toSorted((a, b) => rankOf(a) - rankOf(b));
      if (!best || shape.role === 'task') return best ? [best] : [];
      const worst = Math.max(Math.floor(rankOf(best)), Rank.named);
      return [best, ...others.filter((it) => it.block.heading && rankOf(it) <= worst && !singlesOut(best, it))];
    }
    const headed = own.filter(isHeaded);
    if (headed.length > 0) return headed;
    return shape.role ? own.filter(({ place }) => place.within?.shape !== shape) : own.slice(0, 1);
  }

  #search(entries: Entry[], outer: Nesting): void {
    if (entries.length === 0) return;
    const blocks = blocksOf(entries, this.markdown);
    const isLatest = entriesAmong(blocks, (block) => meaningOf(block, this.root)?.shape);
    const firstSection = blocks.find(({ heading }) => heading && !isTitle(heading, this.markdown));
    const holder = outer.within?.shape;
    let hasSibling = false;
    for (const block of blocks) {
      const { heading } = block;
      if (heading && holder && labelOf(heading, holder.items ?? holder, this.markdown.text)) continue;
      const latest = isLatest.get(block);
      const place = latest === undefined ? outer : { ...outer, isPast: !latest || (outer.isPast && !outer.isInLog) };
      if (heading && isTitle(heading, this.markdown)) {
        this.#searchBelowTitle(block, place);
        continue;
      }

      const mention = this.#mentionIn(block, place);
      if (mention) this.all.push(mention);
      if (mention && mention.shape === holder) {
        // "Next priority" comes after "Highest priority".
        if (hasSibling && mention.weak) mention.rank = Math.max(mention.rank, outer.within!.rank);
        hasSibling = true;
      }
      const inner = this.#placeBelow(block, mention, place);
      if (heading) inner.isAtTop = (block === firstSection && outer.isAtTop) || this.root.hasCueIn(block.text);
      this.#gather(block, inner);
      const { checked } = block.entries[0]!;
      // A ticked box may still have open ones below it.
      if (checked !== false)
        this.#search(checked ? block.body.filter((it) => it.checked !== undefined) : block.body, inner);
    }
  }

  /** The title "Next steps" gives them only where no section below does. */
  #searchBelowTitle(block: Block, place: Nesting): void {
    const before = this.all.length;
    this.#search(block.body, place);
    const match = this.root.findSection(block.text);
    if (match && !match.weak && !this.all.slice(before).some((it) => it.shape === match.shape && isHeaded(it))) {
      this.all.splice(before, 0, { ...match, rank: Rank.named, block, place });
    }
  }

  #placeBelow(block: Block, mention: Mention | undefined, place: Nesting): Nesting {
    const { isPast, isInLog, isAtTop } = place;
    const within = mention && !mention.isItem ? mention : place.within;
    // Spelt out, since a spread is many times slower and this runs for every line.
    const inner = {
      isPast,
      isInLog,
      isAtTop,
      isSettled: place.isSettled,
      isReference: place.isReference,
      within,
      parent: block,
    };
    const name = block.heading ? block.text : block.value ? undefined : block.name;
    if (mention || name === undefined) return inner;
    inner.isReference ||= isReference(name);
    inner.isSettled ||= isSettled(name);
    if (!namesThePast(name)) return inner;
    return { ...inner, isPast: true, isInLog: !place.isPast && words('freeform.logs').isIn(name) };
  }

  #gather({ entries: [entry], heading, line }: Block, { isPast, isReference, within }: Nesting): void {
    if (heading || isPast || isReference || (within && within.shape.role !== 'task')) return;
    if (entry!.checked === false) this.boxes.push(entry!);
    else if (!entry!.checked && (line ?? entry!.kind === 'code')) this.prose.push(line ?? entry!);
  }

  #mentionIn(block: Block, place: Nesting): Mention | undefined {
    const { heading, value, body, text } = block;
    const meaning = meaningOf(block, this.root);
    const isNamed = meaning && (!meaning.weak || (!heading && meaning.shape.role === 'next-action'));
    const marked = isNamed ? undefined : itemByStatus(block, place.parent, this.root);
    if (marked) return { ...marked, weak: true, rank: Rank.vague, isItem: true, place };
    if (!meaning) return undefined;

    const { shape, weak } = meaning;
    const number = weak && NUMBERED.exec(text)?.[0];
    // Among the next steps, "2. Settle the open questions" is one. So is "Priority 2: ship it", anywhere.
    if (number && place.within?.shape.role === 'next-action') return undefined;
    // Among what was done, "4. Support for incomplete data" is one more such thing.
    if (number && place.isSettled && meaning.rank >= Rank.hinted) return undefined;
    const isItem = Boolean(heading && number && number.length < text.length && shape.hasCueIn(number));
    if (heading) return { ...meaning, block, place, isItem };

    const said = value ? this.markdown.slice(value) : '';
    if (block.entries[0]!.kind === 'labelled' && body.every((it) => NO_WORK.test(this.markdown.slice(it))))
      return undefined;
    if (value ? NO_WORK.test(said) || (weak && isPlaceholder(said)) : body.length === 0) return undefined;
    // The goal or the terms of one step are not the note's, nor is a "Target" or "Purpose" further down.
    const isOfDetail =
      shape.role === 'task'
        ? (place.within ?? (weak && !place.isAtTop))
        : TERMS.includes(shape.role) && place.within && place.within.shape.role !== 'task';
    return isOfDetail ? undefined : { ...meaning, block, place };
  }
}

export function isHeaded({ block, isItem }: Mention): boolean {
  return block.heading !== undefined && !isItem;
}

/** Under a heading such as "Resume here", which also holds the state, "Next: …" picks out the step. */
function singlesOut({ shape, weak, rank, block, place }: Mention, outer: Mention): boolean {
  const isPlain = !block.heading && !weak && rank === Rank.foremost;
  return isPlain && outer.weak && outer.shape === shape && place.parent === outer.block;
}

/** A label is less sure than a heading, above all one that stands deep in the note. */
function rankOf(mention: Mention): number {
  const { rank, block, place, shape } = mention;
  if (place.within && singlesOut(mention, place.within)) return rank - 0.5;
  if (!block.heading) return rank + (place.isAtTop ? 0.5 : 1.5);
  return shape.role === 'task' && place.within ? Rank.vague : rank;
}
