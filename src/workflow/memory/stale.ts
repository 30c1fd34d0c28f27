import type { Part } from '../../read/parts.ts';
import { localDay } from '../../schema/dates.ts';
import { daysBetween, type Lesson, repeatsAmong } from '../../claims/lessons.ts';

export type StaleReason = 'old' | 'repeated';

/** In days; 0 for what has no date. */
export function ageOf(day: string | undefined): number {
  return day === undefined ? 0 : daysBetween(day, localDay(new Date()));
}

/** The lessons that are past the age limit, and of those that say the same, all but the newest. */
export function staleLessons(lessons: Lesson[], maxAgeDays: number): Map<Part, StaleReason> {
  const stale = new Map<Part, StaleReason>();
  for (const { part, day } of lessons) if (ageOf(day) > maxAgeDays) stale.set(part, 'old');
  for (const group of repeatsAmong(lessons)) {
    const newest = group.reduce((best, it) => ((it.day ?? '') > (best.day ?? '') ? it : best));
    for (const lesson of group) if (lesson !== newest) stale.set(lesson.part, 'repeated');
  }
  return stale;
}
