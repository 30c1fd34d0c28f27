import { DEFAULTS as PROMOTION } from '../../../rules/lesson-promotion.ts';
import { DEFAULTS as UPKEEP } from '../../../rules/lesson-upkeep.ts';
import { DEFAULTS as TASKS } from '../../../rules/task-index.ts';
import type { Config } from '../../project/config.ts';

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

export function isOff({ rules }: Config, ruleId: string): boolean {
  return rules.get(ruleId)?.severity === 'off';
}
