// What stands under a name in a free note is more than its items: remarks, subheadings, finished work, work put off.
import { words } from '../../language/languages.ts';
import { LETTERS } from '../../language/words.ts';
import { type Entry, newEntry } from '../../markdown/entries.ts';
import { hasContent, pieceOf } from '../../markdown/entry-text.ts';
import type { Markdown } from '../../markdown/markdown.ts';
import { cut, saysDone, TICK } from '../../markdown/sentences.ts';
import type { Shape } from '../../schema/shape.ts';
import { isPlaceholder } from '../placeholders.ts';
import { readNone } from '../scalars.ts';
import { type Block, blocksOf } from './blocks.ts';
import { entriesAmong } from './log.ts';
import { isReference, isSettled, meaningOf, namesThePast, NUMBERED, statusIn } from './meaning.ts';
import { LASTING_ROLES } from './mentions.ts';

const LONGEST_INTRODUCTION = 200;
const SHORTEST_STATEMENT = 30;
/** A line that is wholly in round brackets, as a template's prompt is, or a lone tag. */
const REMARK = /^(?:[*_]?[(（][^()（）]*[)）][*_]?|<\/?\w+>)$/;
const LETTER = new RegExp(`[a-z\\d${LETTERS}]`, 'i');

const OPENING_MARK = new RegExp(`^[*_]*(?:~~|${TICK.source})`);

const grouping = words('freeform.grouping');
const endsSettled = words('freeform.settled').within((any) => `${any}\\W*$`);
/** The list below "Avoid these:" holds no steps. */
const forbids = words('approaches.prohibition').within((any) => `^[*_]*${any}`);
const endOfLead = grouping.within((any) => `^.{0,30}${any}[:：]$`);

/** The content of a section, parted into what gives its value and what does not. */
export class Content {
  readonly kept: Entry[] = [];
  readonly aside: Entry[] = [];
  /** One of those set aside says that there is nothing. */
  saysNone = false;
  constructor(
    entries: Entry[],
    private readonly shape: Shape,
    private readonly markdown: Markdown,
  ) {
    this.#sort(entries);
  }

  #sort(entries: Entry[]): void {
    const blocks = joinParagraphs(blocksOf(entries, this.markdown), this.shape.parent!);
    const isLatest = entriesAmong(LASTING_ROLES.includes(this.shape.role) ? [] : blocks, () => 'entry');
    const lastListed = blocks.findLastIndex(isListed);
    let isFooter = false;
    for (const [index, block] of blocks.entries()) {
      const [entry] = block.entries as [Entry];
      const closes = entry.kind === 'rule' ? this.kept.length > 0 : lastListed >= 0 && endsSettled.isIn(block.text);
      isFooter ||= closes && index > lastListed;
      const isNone = saysNone(block, this.shape);
      this.saysNone ||= isNone;
      // Below "Next steps", later days are a plan and no log.
      const isPast = this.shape.role !== 'next-action' && isLatest.get(block) === false;
      if (isFooter || isNone || isPast || isOfOtherKind(block, this.shape)) add(this.aside, block.entries);
      else if (!hasContent(entry, this.markdown.text)) add(this.kept, block.entries);
      else if (this.shape.kind === 'array') this.#sortInList(block, blocks[index + 1]);
      else this.#sortInText(block, blocks[index + 1]);
    }
  }

  #sortInText(block: Block, next: Block | undefined): void {
    const { entries, text } = block;
    const isLead = entries[0]!.kind === 'table' || (endOfLead.isIn(text) && this.#introduces(block, next));
    if (!isLead || this.kept.length > 0) return add(this.kept, entries);
    this.aside.push(entries[0]!);
    add(this.kept, entries.slice(1));
  }

  #sortInList(block: Block, next: Block | undefined): void {
    const { heading, line, body, entries } = block;
    const [entry] = entries as [Entry];
    if (entry.kind === 'table') {
      const rows = blocksOf(body, this.markdown);
      const over = new Set(rows.flatMap((row) => (isOfOtherKind(row, this.shape) ? row.line! : [])));
      add(this.aside, [...over]);
      this.kept.push({ ...entry, children: entry.children.filter((row) => !over.has(row)) });
    } else if (!forbids.isIn(block.text) && (isGroup(block) || this.#introduces(block, next))) {
      const end = entries.findIndex((it, index) => index > 0 && !it.continues);
      const paragraph = entries.slice(0, end < 0 ? undefined : end);
      const isLine = entry.kind === 'line';
      add(this.aside, isLine ? paragraph : [heading ? newEntry('line', this.markdown.headingSpan(heading)) : line!]);
      this.#sort(isLine ? entries.slice(paragraph.length) : body);
    } else if (heading) {
      this.kept.push(newEntry('item', heading, [this.#withoutNumber(block), ...body]));
    } else if (entry.kind === 'line' && body.some(({ kind }) => kind === 'item')) {
      this.kept.push(newEntry('item', { start: entry.start, end: body.at(-1)!.end }, entries));
    } else {
      add(this.kept, entries);
    }
  }

  /** A line that leads into a list. One that says something itself is an item. */
  #introduces({ text, body, entries }: Block, next: Block | undefined): boolean {
    const first = body.find(({ kind }) => kind === 'item') ?? next?.entries[0];
    if (entries[0]!.kind !== 'line' || first?.kind !== 'item') return false;
    if (text.length > LONGEST_INTRODUCTION || NUMBERED.test(text)) return false;
    const isSeries = first.checked !== undefined || /\d/.test(this.markdown.text[first.start]!);
    return isSeries || grouping.isIn(text) || (/[:：][*_]*$/.test(text) && text.length < SHORTEST_STATEMENT);
  }

  #withoutNumber({ line, text }: Block): Entry {
    const isBare = /^\d/.test(text) || words('reading.stepWords').starts(text);
    const length = (isBare && NUMBERED.exec(text)?.[0].length) || 0;
    return length < text.length
      ? pieceOf(line!, { start: line!.start + length, end: line!.end }, this.markdown.text)
      : line!;
  }
}

/** A paragraph is kept or set aside whole, unless a line of it opens another section. */
function joinParagraphs(blocks: Block[], root: Shape): Block[] {
  const joined: Block[] = [];
  for (const block of blocks) {
    const last = joined.at(-1);
    if (!last || !block.entries[0]!.continues || last.name !== undefined || meaningOf(block, root)) {
      joined.push(block);
      continue;
    }
    add(last.entries, block.entries);
    last.body = block.body;
    if (last.text.length <= LONGEST_INTRODUCTION) last.text += ` ${block.text}`;
  }
  return joined;
}

function isListed({ heading, entries, text }: Block): boolean {
  if (heading ?? entries[0]!.kind === 'item') return true;
  return entries.some(({ kind }) => kind === 'item') && !endsSettled.isIn(text);
}

function add(entries: Entry[], more: Entry[]): void {
  for (const entry of more) entries.push(entry);
}

/** "None at the moment" and "All tasks are done", but not "No key for staging". */
function saysNone({ text, body }: Block, shape: Shape): boolean {
  const [clause = ''] = cut(text, 'clause');
  const marks = [words('freeform.nothing'), endsSettled].find((it) => it.isIn(clause));
  // The plain forms are read as in any format.
  if (body.length > 0 || !marks || readNone(text) !== undefined) return false;
  const rest = marks.removeFrom(shape.cue?.removeFrom(clause, 1) ?? clause);
  return !LETTER.test(words('freeform.aroundNothing').removeFrom(rest));
}

function isOfOtherKind(block: Block, shape: Shape): boolean {
  const { name, heading, value, body, text, entries } = block;
  const root = shape.parent!;
  if (body.length === 0 && REMARK.test(text)) return readNone(text) === undefined && !isPlaceholder(text);
  if (LASTING_ROLES.includes(shape.role)) return false;
  // An item that opens with its mark stays in the data, which then shows that it is done.
  const isMarked = OPENING_MARK.test(text) || [entries[0]!, ...body].some(({ checked }) => checked !== undefined);
  if (!isMarked && saysDone(text)) return true;
  if (shape.role === 'next-action' && statusIn(text, root, ['planned'])) return true;
  if (name === undefined || NUMBERED.test(text) || (value && !heading) || body.length === 0) return false;
  const meaning = meaningOf(block, root);
  // A step may be called "Settle the open questions", so after a bullet only a whole name counts.
  if (entries[0]!.kind === 'item')
    return meaning !== undefined && (!meaning.weak || isShort(name)) && meaning.shape !== shape;
  if (meaning) return meaning.shape !== shape;
  // "Already done" is over, but "Complete the parser" is not.
  return (
    isShort(name) &&
    (words('freeform.settled').ends(name) ||
      namesThePast(name) ||
      isReference(name) ||
      (isSettled(name) && /^\W/.test(name)))
  );
}

/** A name that only sorts items, as "Frontend" and "High priority" do. Any other is a step with its details. */
function isGroup({ entries: [entry], heading, name, value, body, text }: Block): boolean {
  if (!body.some(({ kind }) => kind === 'item' || kind === 'table' || kind === 'heading')) return false;
  if (entry!.kind === 'item') return name !== undefined && !value && !LETTER.test(grouping.removeFrom(name));
  if (!heading && (name === undefined || value)) return false;
  if (body.some(({ checked }) => checked !== undefined)) return true;
  if (NUMBERED.test(text)) return false;
  return (
    grouping.isIn(text) || body.some(({ kind }) => kind === 'heading') || (isShort(text) && body[0]!.kind !== 'line')
  );
}

function isShort(name: string): boolean {
  return (name.match(/[a-z]+|[\u3040-\ud7ff]{1,3}/gi)?.length ?? 0) <= 2;
}
