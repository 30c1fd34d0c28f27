import { Refusal } from '../../base/errors.ts';
import { listed, quote } from '../../base/text.ts';
import { type Lesson, lessonsOf, promotionsDue, wordingKey } from '../../claims/lessons.ts';
import { say } from '../../language/languages.ts';
import type { Note } from '../../project/note.ts';
import { ownText } from '../../read/document.ts';
import { localDay } from '../../schema/dates.ts';
import { asLine } from '../../write/escape.ts';
import { excerpt, nameOfFile, shown } from '../excerpts.ts';
import { addItem } from './add-item.ts';
import { archivePath, cutsFor, removeCuts, withArchived } from './archive.ts';
import { changeOf, checkChanges, makeChanges, type MemoryOptions, userText, withMemory } from './changes.ts';
import { showComments } from './imitate.ts';
import { writtenList } from './written-list.ts';

export interface Promoted {
  file: string;
  /** False for a preview. */
  written: boolean;
  /** False when the rule was there already. */
  ruleAdded: boolean;
  archive: string;
  archived: string[];
}

const MOST_CATEGORIES_NAMED = 12;

/** Adds a core rule, and moves the category's lessons to the archive. With `dryRun`, only says so. */
export function promote(
  file: string,
  category: string,
  rule: string,
  { dryRun = false, ...options }: MemoryOptions & { dryRun?: boolean } = {},
): Promise<Promoted> {
  const work = (memory: Note): Promoted => {
    const { document } = memory;
    const text = userText('rule', rule, memory.config);
    const lessons = lessonsIn(memory, userText('category', category, memory.config));
    const list = writtenList(memory, 'lesson');
    const cuts = cutsFor(document, list, new Set(lessons.map(({ part }) => part)));
    const heading = say(document.language, 'memory.promoted', { day: localDay(new Date()) });
    const archive = withArchived(memory, [{ opening: [`## ${heading}`, `> ${showComments(asLine(text))}`], cuts }]);

    const ruleAdded = !document.withRole('core-rule').some((it) => wordingKey(ownText(it)) === wordingKey(text));
    const without = removeCuts(memory, list, cuts);
    const after = ruleAdded ? addItem(without, writtenList(without, 'core-rule'), text) : without;
    (dryRun ? checkChanges : makeChanges)(memory.project, memory.folder, [archive, changeOf(memory, after)]);
    return {
      file: nameOfFile(memory),
      written: !dryRun,
      ruleAdded,
      archive: shown(memory.project, archivePath(memory)),
      archived: lessons.map((it) => excerpt(it.text)),
    };
  };
  return withMemory(file, options, work, !dryRun);
}

function lessonsIn(note: Note, category: string): Lesson[] {
  const all = lessonsOf(note.document);
  const key = wordingKey(category);
  const lessons = all.filter((it) => wordingKey(it.category ?? '') === key);
  if (lessons.length > 0) return lessons;
  const names = promotionsDue(all, 1).map(([first]) => quote(first!.category!));
  const others = names.length > 0 ? `; it has ${listed(names.slice(0, MOST_CATEGORIES_NAMED), 'and')}` : '';
  throw new Refusal(`${nameOfFile(note)} has no lesson in the category ${quote(category)}${others}`);
}
