import type { Preset, Processor } from 'unified';
import { rules } from '../../rules/index.ts';
import { firstStep } from './first-step.ts';

export interface HandoffPreset extends Preset {
  /** The names of its schemas. The first serves a file that nothing else identifies. */
  schemas: string[];
}

/** Every preset has every rule: rules go by roles, and the config can give any file any schema. */
export function definePreset(schemas: string[]): HandoffPreset {
  // A plugin of the preset's own, since unified merges one that is used twice.
  function registerSchemas(this: Processor): undefined {
    this.data('handoffSchemas', [...(this.data('handoffSchemas') ?? []), ...schemas]);
  }
  return {
    schemas,
    plugins: [
      registerSchemas,
      firstStep,
      ...rules.map((rule) => [rule, [rule.meta.severity === 'error' ? 'error' : 'warn']] as const),
    ] as Preset['plugins'],
  };
}
