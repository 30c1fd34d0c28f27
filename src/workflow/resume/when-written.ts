import path from 'node:path';
import { recordedDate } from '../../claims/git.ts';
import { statOf } from '../../project/files.ts';
import type { Note } from '../../project/note.ts';
import { localDay, readDate, type WrittenDate } from '../../schema/dates.ts';

/** By the note's own word, its name or its last commit. A checkout gives every file a new time, so the disk is asked last. */
export function whenWritten(note: Note): WrittenDate | undefined {
  const file = note.path;
  const stated = recordedDate(note.document)?.value;
  if (stated !== undefined || file === undefined) return stated;
  const named = dateInName(file);
  if (named) return named;
  const time = note.git.commit()?.time ?? statOf(file)?.mtime;
  return time && { time, day: localDay(time), hasTime: true };
}

export function dateInName(file: string): WrittenDate | undefined {
  const day = /(20\d\d)[-_.]?(\d\d)[-_.]?(\d\d)/.exec(path.basename(file));
  return day ? readDate(day.slice(1).join('-'))?.date : undefined;
}
