// What an `x-match` finds.
import type { Span } from '../base/text.ts';
import { withinTime } from '../base/time-limit.ts';
import { oncePerKey } from '../base/memo.ts';
import { type Entry, firstLine } from '../markdown/entries.ts';
import { isBuiltIn } from '../schema/format.ts';
import type { Shape } from '../schema/shape.ts';

const LONGEST_OPENING = 200;
const patternOf = oncePerKey((source) => new RegExp(source, 'dgi'));

/** Each match in the text, or its group `value` where the pattern has one. */
export function matchesIn(shape: Shape, text: string, most = Infinity): (Span & { value: string })[] {
  const search = (): (Span & { value: string })[] => {
    const found = [];
    for (const { indices } of text.matchAll(patternOf(shape.schema['x-match']!))) {
      const [start, end] = indices!.groups?.value ?? indices![0]!;
      if (found.push({ start, end, value: text.slice(start, end) }) >= most) break;
    }
    return found;
  };
  return isBuiltIn(shape.rootSchema) ? search() : withinTime(`the "x-match" of "${shape.key}"`, search);
}

/** Whether the entry is an item of a list that has an `x-match`. A draft's prompt stands for any item. */
export function opensItem(list: Shape, entry: Entry, source: string): boolean {
  const line = firstLine(entry) ?? entry;
  if (entry.kind !== 'line' && source.startsWith('[TODO:', line.start)) return true;
  return matchesIn(list, source.slice(entry.start, Math.min(line.end, entry.start + LONGEST_OPENING)), 1).length > 0;
}
