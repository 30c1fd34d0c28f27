// A free note has many ways to put a name above some text. Here headings, labels and keys all become blocks.
import { words } from '../../language/languages.ts';
import { type Entry, firstLine } from '../../markdown/entries.ts';
import { pieceOf } from '../../markdown/entry-text.ts';
import type { Markdown } from '../../markdown/markdown.ts';

export interface Block {
  /** All of it, as it stands among its siblings. */
  entries: Entry[];
  /** Its own line or table row, and the text of that. */
  line?: Entry;
  text: string;
  /** What it is called: a heading's text, a label or a key. */
  name?: string;
  /** What follows the colon, if anything does. */
  value?: Entry;
  /** What stands below its line. */
  body: Entry[];
  heading?: Entry;
}

const LONGEST_LINE = 1000;
const LONGEST_BARE_NAME = 30;
const BEFORE_COLON = /^([^:：`,，。.(（]{1,40}(?:[(（][^()（）]{0,60}[)）][*_]{0,3})?)[:：](?!\/\/)[*_]{0,3}/;
/** A whole line in bold, in capitals or in brackets, or a clause that ends in a colon. */
const WHOLE_LINE =
  /^(?:\W{0,4}\*\*([^*]{1,60})\*\*|([A-Z][A-Z' -]{3,40})|【([^【】]{1,30})】|\[([^[\]]*\d[^[\]]*)\]|([^`。.]{1,40})[:：][*_]*)$/;

export function blocksOf(siblings: Entry[], markdown: Markdown): Block[] {
  const entries = siblings.flatMap((sibling) => unfold(sibling, markdown));
  const blocks: Block[] = [];
  for (let index = 0; index < entries.length; index += blocks.at(-1)!.entries.length) {
    const block = blockOf(entries[index]!, entries[index + 1], markdown);
    for (const follower of entries.slice(index + 1, endOf(block, entries, index, markdown))) {
      block.entries.push(follower);
      block.body.push(follower);
    }
    blocks.push(block);
  }
  return blocks;
}

function blockOf(entry: Entry, next: Entry | undefined, markdown: Markdown): Block {
  const { kind, children } = entry;
  const line = kind === 'row' ? entry : firstLine(entry);
  const text = line ? markdown.slice({ start: line.start, end: Math.min(line.end, line.start + LONGEST_LINE) }) : '';
  const body = kind === 'row' ? [] : children.slice(line || kind === 'table' ? 1 : 0);
  const heading = kind === 'heading' && line ? entry : undefined;
  const block = (name?: string, value?: Entry): Block => ({ entries: [entry], line, text, name, value, body, heading });
  if (kind === 'labelled') return block(entry.label);
  if (kind === 'row') {
    const [key, value] = children.length === 2 ? children.map((cell) => cell.children[0]!) : [];
    return block(key && markdown.slice(key), value);
  }
  if (!line || entry.checked !== undefined) return block();

  const label = /^\[.*\]$/.test(text) ? null : BEFORE_COLON.exec(text);
  const rest = label && pieceOf(line, { start: line.start + label[0].length, end: line.end }, markdown.text);
  const value = rest && rest.end > rest.start ? rest : undefined;
  if (heading) return block(label?.[1] ?? text, value);
  const isAboveList = kind === 'line' && !entry.continues && next?.kind === 'item' && text.length <= LONGEST_BARE_NAME;
  return block(label?.[1] ?? nameOfLine(text) ?? (isAboveList ? text : undefined), value);
}

function nameOfLine(text: string): string | undefined {
  return WHOLE_LINE.exec(text)?.slice(1).find(Boolean);
}

function isLabel(entry: Entry | undefined, markdown: Markdown): boolean {
  const text = entry?.kind === 'line' ? markdown.slice(entry) : '';
  return BEFORE_COLON.test(text) || nameOfLine(text) !== undefined;
}

/** A label takes the rest of its paragraph, and a bare one the list or paragraph below. */
function endOf({ name, value, text, line }: Block, entries: Entry[], index: number, markdown: Markdown): number {
  let end = index + 1;
  if (name === undefined || line?.kind !== 'line' || entries[index] !== line) return end;
  const takesBlock = !value || /[:：][*_]*$/.test(text);
  const below = entries[end];
  // Below "Next steps:", "High priority:" goes on with it, but "Files:" does not.
  const isGroup = !value && isLabel(below, markdown) && words('freeform.grouping').isIn(markdown.slice(below!));
  if (isGroup || (takesBlock && below && below.kind !== 'heading' && !isLabel(below, markdown))) end++;
  const goesOn = (entry?: Entry): boolean =>
    entry?.continues ? !isLabel(entry, markdown) : takesBlock && entry?.kind === 'item';
  while (goesOn(entries[end])) end++;
  return end;
}

/** Markdown gives a label right below a list to the last item, though it is not indented. */
function unfold(entry: Entry, markdown: Markdown): Entry[] {
  const last = entry.children.at(-1);
  if (entry.kind !== 'item' || !last || (last.kind === 'line' && entry.children.length === 1)) return [entry];
  const children = [...entry.children.slice(0, -1), ...unfold(last, markdown)];
  const cut = children.findIndex((it) => markdown.text[it.start - 1] === '\n' && isLabel(it, markdown));
  if (cut < 1) return [entry];
  const own = { ...entry, end: children[cut - 1]!.end, children: children.slice(0, cut) };
  return [own, { ...children[cut]!, continues: false }, ...children.slice(cut + 1)];
}
