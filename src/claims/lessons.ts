import { groupBy } from '../base/groups.ts';
import { type Document, ownText } from '../read/document.ts';
import type { Part } from '../read/parts.ts';
import { readDate } from '../schema/dates.ts';
import { MASK } from '../secrets/redact.ts';

export interface Lesson {
  part: Part;
  text: string;
  category: string | undefined;
  /** As YYYY-MM-DD. */
  day: string | undefined;
}

/** A code span, or an option, variable or escape outside one; or else a letter that may have a case. */
const CODE_OR_CAPITAL = /(`[^`]+`|(?<![\w-])--?\w+|[$%\\]\w+)|[A-Z]|[\u00c0-\u1fff]+/g;

export function lessonsOf(document: Document): Lesson[] {
  return document.withRole('lesson').map((part) => ({
    part,
    text: ownText(part),
    category: document.textOf('category', part),
    day: dayOf(document.textOf('date', part)),
  }));
}

export function dayOf(written: string | undefined): string | undefined {
  return written === undefined ? undefined : readDate(written)?.date?.day;
}

/**
 * Equal for texts that differ only in case, width, spacing, quotation marks, emphasis or a closing stop. Signs count,
 * and so do case and spacing where a program would read them: C is not C++, and `-d` is not `-D`.
 */
export function wordingKey(text: string): string {
  const key = text
    .normalize('NFKC')
    .replace(CODE_OR_CAPITAL, (match, code?: string) => code ?? match.toLowerCase())
    .replace(/[‘’ʼ]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/`|\*\*/g, '')
    .replace(/\s+/g, ' ')
    .replace(/(?<=\d) (?=\d)|(?<=[!-~]) (?=[/.*~-])|(?<=[/*~]) (?=[!-~])/g, ',')
    .replaceAll(' ', '')
    .replace(/[.。!]{1,3}$/, '');
  return key || text;
}

/** Each set of lessons that say the same, in the document's order. */
export function repeatsAmong(lessons: Lesson[]): Lesson[][] {
  // Two secrets look alike once they are masked.
  const comparable = lessons.filter(({ text }) => !text.includes(MASK));
  return groupsBy(comparable, ({ text }) => text).filter((group) => group.length > 1);
}

/** The categories with at least `threshold` lessons, a repeated one counting once. */
export function promotionsDue(lessons: Lesson[], threshold: number): Lesson[][] {
  return groupsBy(lessons, ({ category }) => category)
    .map((group) => groupsBy(group, ({ text }) => text).map(([first]) => first!))
    .filter((group) => group.length >= threshold);
}

function groupsBy(lessons: Lesson[], wordingOf: (lesson: Lesson) => string | undefined): Lesson[][] {
  const groups = groupBy(lessons, (lesson) => wordingKey(wordingOf(lesson) ?? ''));
  groups.delete('');
  return [...groups.values()];
}
