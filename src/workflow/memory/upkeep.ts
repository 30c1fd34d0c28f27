import { DEFAULTS as PROMOTION } from '../../../rules/lesson-promotion.ts';
import { DEFAULTS as UPKEEP } from '../../../rules/lesson-upkeep.ts';
import { DEFAULTS as TASKS } from '../../../rules/task-index.ts';
import type { Config } from '../../project/config.ts';
import type { Part } from '../../read/parts.ts';
import { localDay } from '../../schema/dates.ts';
import { daysBetween, type Lesson, repeatsAmong } from '../../claims/lessons.ts';

export type Limits = typeof PROMOTION & typeof UPKEEP & typeof TASKS;

/** The options of the three memory rules, so that the commands and the linter go by the same numbers. */
export function limitsOf({ rules }: Config): Limits {
  return {
    ...PROMOTION,
    ...UPKEEP,
    ...TASKS,
    ...rules.get('lesson-promotion')?.options,
    ...rules.get('lesson-upkeep')?.options,
    ...rules.get('task-index')?.options,
  };
}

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
