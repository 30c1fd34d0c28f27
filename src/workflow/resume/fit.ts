import { shorten } from '../../base/text.ts';
import type { Phrases } from '../phrases.ts';

/** A part of a brief: lines that say what they are, or items under a label. */
export interface BriefPart {
  label: string;
  items: string[];
  /** Whether each item is a whole line, with its label. */
  isLabelled?: boolean;
  /** `first` gets room before all else. `lead` has its first item placed along with theirs. */
  rank?: 'first' | 'lead';
}

export interface Room {
  /** In bytes of UTF-8, which no count of characters exceeds. */
  limit: number;
  /** What opens each line. */
  prefix: string;
}

/** The blocks in their order. Where they do not fit, each gets an item in turn, and a last line counts the rest. */
export function fit(blocks: BriefPart[], { limit, prefix }: Room, phrases: Phrases, file: string): string {
  const sizeOf = (lines: string[]): number => lines.reduce((sum, it) => sum + Buffer.byteLength(prefix + it) + 1, 0);
  const textOf = (lines: string[]): string => lines.map((line) => prefix + line).join('\n');
  const linesOf = ({ label, items, isLabelled }: BriefPart, count = items.length): string[] => {
    const shown = items.slice(0, count);
    if (isLabelled || count === 0) return shown;
    const head = (text: string): string => phrases.say('line', { label, text }).trimEnd();
    return items.length === 1 ? shown.map(head) : [head(''), ...shown.map((item) => `- ${item}`)];
  };
  const whole = blocks.flatMap((block) => linesOf(block));
  if (sizeOf(whole) <= limit) return textOf(whole);

  // No one item may crowd out all the others.
  const longest = Math.max(Math.floor(limit / 4), 40);
  const capped = (item: string): string => {
    const size = Buffer.byteLength(item);
    return size > longest ? shorten(item, Math.floor((item.length * longest) / size)) : item;
  };
  const parts = blocks.map((block) => ({ ...block, items: block.items.map(capped), count: 0, isFull: false }));
  const cutLine = (isLeft: (part: (typeof parts)[number]) => number): string[] => {
    const counts = parts.flatMap((it) => (isLeft(it) > 0 ? `${it.label} ${isLeft(it)}` : []));
    return counts.length > 0 ? [phrases.say('cut', { counts: counts.join(phrases.say('comma')), file })] : [];
  };
  let room = limit - sizeOf(cutLine(({ items }) => items.length));
  const grow = (growing: typeof parts): boolean => {
    const open = growing.filter((it) => !it.isFull && it.count < it.items.length);
    for (const part of open) {
      const size = sizeOf(linesOf(part, part.count + 1)) - sizeOf(linesOf(part, part.count));
      if (size > room) part.isFull = true;
      else [room, part.count] = [room - size, part.count + 1];
    }
    return open.length > 0;
  };
  const first = parts.filter(({ rank }) => rank === 'first');
  grow([...first, ...parts.filter(({ rank }) => rank === 'lead')]);
  while (grow(first));
  while (grow(parts));

  const left = (part: (typeof parts)[number], index = parts.indexOf(part)): number =>
    part.items.filter((item, at) => at >= part.count || item !== blocks[index]!.items[at]).length;
  const lines = [...parts.flatMap((part) => linesOf(part, part.count)), ...cutLine(left)];
  return sizeOf(lines) <= limit ? textOf(lines) : '';
}
