import type { Preset } from 'unified';
import { rules as builtInRules } from '../rules/index.ts';
import type { PresetDefinition } from '../src/engine/preset.ts';
import { remarkPlugins } from '../src/engine/remark.ts';

/** A remark preset too. */
export type HandoffPreset = Preset & Required<PresetDefinition>;

/** Every preset has every built-in rule: rules go by roles, and the config can give any file any schema. */
export function definePreset(given: PresetDefinition): HandoffPreset {
  // An unknown key is kept, to be refused when the preset is opened.
  const definition = { ...given, schemas: given.schemas ?? [], rules: given.rules ?? [] };
  return { ...definition, plugins: remarkPlugins(definition, builtInRules) };
}
