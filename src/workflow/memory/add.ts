import { dateIn } from '../../claims/git.ts';
import { dayOf, lessonsOf, promotionsDue, wordingKey } from '../../claims/lessons.ts';
import type { Note } from '../../project/note.ts';
import { type Document, ownText } from '../../read/document.ts';
import { localDay } from '../../schema/dates.ts';
import { excerpt, nameOfFile } from '../excerpts.ts';
import { addItem, type Neighbour } from './add-item.ts';
import { changeOf, makeChanges, type MemoryOptions, userText, withMemory } from './changes.ts';
import { edited } from './edits.ts';
import { limitsOf } from './health.ts';
import { type WrittenItem, type WrittenList, writtenList } from './written-list.ts';

export interface Added {
  file: string;
  added: boolean;
  /** Where the same words already stand, if the lesson was skipped for that. */
  duplicateOf: { kind: 'lesson' | 'core-rule'; line: number } | null;
  /** As the file spells it. */
  category: string;
  /** How many different lessons the category now has. */
  lessonsInCategory: number;
  promotionDue: boolean;
}

/** Records a lesson under today's date, unless the file already says the same. */
export function addLesson(file: string, category: string, text: string, options: MemoryOptions = {}): Promise<Added> {
  return withMemory(file, options, (memory) => {
    const { document, config } = memory;
    const [lesson, given] = [userText('lesson', text, config), userText('category', category, config)];
    const isGiven = (it = ''): boolean => wordingKey(it) === wordingKey(given);
    const name = lessonsOf(document).find((it) => isGiven(it.category))?.category ?? given;

    const duplicateOf = findSame(document, lesson);
    const after = duplicateOf ? withDateRenewed(memory, lesson) : withLesson(memory, name, lesson);
    if (after !== memory) makeChanges(memory.project, memory.folder, [changeOf(memory, after)]);

    const count = promotionsDue(lessonsOf(after.document), 1).find(([it]) => isGiven(it!.category))?.length ?? 0;
    return {
      file: nameOfFile(memory),
      added: !duplicateOf,
      duplicateOf,
      category: excerpt(name),
      lessonsInCategory: count,
      promotionDue: count >= limitsOf(config).threshold && !config.isOff('lesson-promotion'),
    };
  });
}

function findSame(document: Document, text: string): Added['duplicateOf'] {
  const key = wordingKey(text);
  for (const kind of ['lesson', 'core-rule'] as const) {
    const same = document.withRole(kind).find((part) => wordingKey(ownText(part)) === key);
    if (same) return { kind, line: document.markdown.source.lineOf(same.anchor) };
  }
  return null;
}

/** A lesson that is given again is not old. */
function withDateRenewed(memory: Note, text: string): Note {
  const { document } = memory;
  const same = lessonsOf(document).find((it) => wordingKey(it.text) === wordingKey(text));
  const [date] = same ? document.withRole('date', same.part) : [];
  const today = localDay(new Date());
  // A date that stands above several lessons is theirs too.
  const span = date && date.span.start >= same!.part.anchor.start && same!.day! < today && dateIn(document, date)?.span;
  return span ? edited(memory, [{ ...span, text: today }]) : memory;
}

function withLesson(memory: Note, category: string, text: string): Note {
  const list = writtenList(memory, 'lesson');
  return addItem(
    memory,
    list,
    text,
    { category, date: localDay(new Date()) },
    placeFor(memory.document, list, category),
  );
}

/** Under the category's own subheading if it has one, and on top where the newest stands first. */
function placeFor(document: Document, list: WrittenList, category: string): Neighbour | undefined {
  const { markdown } = document;
  const key = wordingKey(category);
  const all = list.items.filter(({ part }) => part);
  const own = all.filter(({ within }) =>
    within.some((it) => it.kind === 'heading' && wordingKey(markdown.titleOf(it)) === key),
  );
  const items = own.length > 0 ? own : all;
  if (items.length === 0) return undefined;

  const days = items.flatMap(({ part }) => dayOf(document.textOf('date', part)) ?? []);
  const isNewestFirst = days[0] !== days.at(-1) && days.every((day, index) => index === 0 || day <= days[index - 1]!);
  const isNumbered = ({ lines }: WrittenItem): boolean => /^[\s>#|]*\d{1,3} ?[.)、|]/.test(markdown.slice(lines));
  return isNewestFirst && !isNumbered(items[0]!)
    ? { model: items[0]!, side: 'before' }
    : { model: items.at(-1)!, side: 'after' };
}
