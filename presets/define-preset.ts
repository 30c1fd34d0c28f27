import type { Preset } from 'unified';
import { rules as builtInRules } from '../rules/index.ts';
import type { PresetDefinition } from '../src/engine/preset.ts';
import { remarkPlugins } from '../src/engine/remark.ts';

/** A remark preset too. */
export type HandoffPreset = Preset & Required<PresetDefinition>;

/** Every preset has every built-in rule: rules go by roles, and the config can give any file any schema. */
export function definePreset({ schemas = [], rules = [] }: PresetDefinition): HandoffPreset {
  return { schemas, rules, plugins: remarkPlugins({ schemas, rules }, builtInRules) };
}
