import type { WordList } from '../language/words.ts';
import { isInCode } from '../markdown/code.ts';
import { type Entry, firstLine } from '../markdown/entries.ts';
import { pieceOf } from '../markdown/entry-text.ts';
import { readDate } from '../schema/dates.ts';
import type { Shape } from '../schema/shape.ts';
import type { FoundFields } from './fields.ts';

/** Offsets into a line: where the field's value lies, and which text remains. */
interface Split {
  value: [start: number, end: number];
  remains: [start: number, end: number];
}

const LONGEST_LINE = 4000;
const OPENING = /^[*_`[(（【]{0,3}/;
const AFTER_LEAD = /^[*_`\])）】]{0,3}\s*(?:[:：|｜，,]|[-–—]+(?=\s)|—+)?\s*/;
/** What stands where a date should in an unfilled template. */
const DATE_SLOT = /^(?:[\dXY]{4}-[\dXM]{2}-[\dXD]{2}|\{[^{}]{1,40}\}|\[TODO[:：][^[\]]{0,80}\])/i;

/** Takes the fields that need no label out of an item's sentence: a leading date or [tag], and a reason. */
export function claimUnlabelled(shape: Shape, { fields, rest }: FoundFields, source: string): void {
  for (const field of shape.properties) {
    const { 'x-lead': lead, 'x-trailing': trailing } = field.schema;
    if (fields.has(field) || !(lead ?? field.cue)) continue;
    const paragraphEnd = rest.findIndex((entry, index) => entry.kind !== 'line' || (index > 0 && !entry.continues));
    const lines = rest.slice(0, paragraphEnd < 0 ? rest.length : paragraphEnd);

    for (const [index, line] of lines.slice(0, lead ? 1 : 10).entries()) {
      const text = source.slice(line.start, line.end);
      if (text.length > LONGEST_LINE && !lead) break;
      const cut = lead
        ? cutLead(text, lead)
        : (cutAtCue(text, field.cue!) ?? (trailing ? cutTrailing(text) : undefined));
      // Where any value may stand, only a known one tells the field from a tag.
      if (!cut || (field.schema['x-advisory'] && field.schema.enum && !field.findValue(text.slice(...cut.value))))
        continue;
      const following = lead || cut.remains[1] === text.length ? [] : lines.slice(index + 1);
      fields.set(field, [{ anchor: line, content: [pieceAt(line, cut.value, source), ...following] }]);
      rest.splice(index, 1 + following.length, pieceAt(line, cut.remains, source));
      break;
    }
    if (field.cue && !fields.has(field)) claimAfterChoice(field, fields, source);
    if (field.cue && !fields.has(field)) claimBelow(field, { fields, rest }, source);
  }
}

/** A reason may also follow a one-word value, as in "Status: blocked because CI is down". */
function claimAfterChoice(field: Shape, fields: FoundFields['fields'], source: string): void {
  const occurrence = [...fields].find(([other]) => other.schema.enum)?.[1][0];
  const line = occurrence?.content[0];
  const cut = line?.kind === 'line' && cutAtCue(source.slice(line.start, line.end), field.cue!);
  if (!cut) return;
  fields.set(field, [{ anchor: line, content: [pieceAt(line, cut.value, source)] }]);
  occurrence!.content = occurrence!.content.with(0, pieceAt(line, cut.remains, source));
}

/** Or it may be a bullet or paragraph of its own, below the item's first. */
function claimBelow(field: Shape, { fields, rest }: FoundFields, source: string): void {
  const start = rest.findIndex((entry, index) => {
    const line = index > 0 && !entry.continues && firstLine(entry);
    return line && cutAtCue(source.slice(line.start, Math.min(line.end, line.start + LONGEST_LINE)), field.cue!);
  });
  if (start < 0) return;
  const [first, ...others] = rest.splice(start) as [Entry, ...Entry[]];
  fields.set(field, [{ anchor: first, content: [...(first.kind === 'item' ? first.children : [first]), ...others] }]);
}

/** Whether the entry opens with a date, as an item of this shape does. */
export function opensWithDate(entry: Entry, shape: Shape, source: string): boolean {
  const line = shape.properties.some((field) => field.schema['x-lead'] === 'date') && firstLine(entry);
  return Boolean(line && cutLead(source.slice(line.start, line.end), 'date'));
}

function pieceAt(line: Entry, [start, end]: [number, number], source: string): Entry {
  return pieceOf(line, { start: line.start + start, end: line.start + end }, source);
}

function cutLead(text: string, lead: 'date' | 'bracket'): Split | undefined {
  if (lead === 'bracket') {
    const match = /^([*_`]{0,2}[[【])([^[\]【】]{1,80})(?=[\]】](?!\())/.exec(text);
    return match ? leadAt(text, match[1]!.length, match[0].length) : undefined;
  }
  const opening = OPENING.exec(text)![0].length;
  const date = readDate(text.slice(opening));
  if (date) return leadAt(text, opening, opening + date.length);
  const emphasis = /^[*_`]{0,2}/.exec(text)![0].length;
  const slot = DATE_SLOT.exec(text.slice(emphasis))?.[0];
  return slot ? leadAt(text, emphasis, emphasis + slot.length) : undefined;
}

function leadAt(text: string, start: number, end: number): Split {
  return { value: [start, end], remains: [end + AFTER_LEAD.exec(text.slice(end))![0].length, text.length] };
}

function cutAtCue(text: string, cue: WordList): Split | undefined {
  const [found] = cue.spansIn(text, 1);
  if (!found || isInCode(text, found.start)) return undefined;
  const start = found.end;
  const gap = /^[\s:：,，]*/.exec(text.slice(start))![0].length;
  let end = found.start;
  while (end > 0 && /[\s,，、;；:：(（–—-]/.test(text[end - 1]!)) end--;
  const closing = /[(（]/.test(text.slice(end, found.start)) ? (/[)）][.。]?$/.exec(text)?.[0].length ?? 0) : 0;
  // A sentence that opens with its reason stays whole.
  return { value: [start + gap, text.length - closing], remains: [0, end || text.length] };
}

function cutTrailing(text: string): Split | undefined {
  const bracket = /(?<=[^\]\w]|\w\s)\(([^()]+)\)[.。]?$|(?<=.)（([^（）]+)）[.。]?$/.exec(text);
  if (bracket && !isInCode(text, bracket.index)) {
    const start = bracket.index + 1;
    return { value: [start, start + (bracket[1] ?? bracket[2]!).length], remains: [0, bracket.index] };
  }
  for (const match of text.matchAll(/[,;:] |[，；：→]|\s[-–—]+\s|——/g)) {
    if (match.index === 0 || isInCode(text, match.index)) continue;
    return { value: [match.index + match[0].length, text.length], remains: [0, match.index] };
  }
  return undefined;
}
