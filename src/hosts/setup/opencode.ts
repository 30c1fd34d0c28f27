// OpenCode has no hooks in its settings, so setup writes a plugin that runs the hook command.
import { parseFields } from '../../base/fields.ts';
import { clients } from '../agents/clients/index.ts';
import { scriptFrom } from './launcher.ts';
import { addFile, readEditable, type Step } from './plan.ts';
import { presetWords } from './preset.ts';
import type { Site } from './site.ts';
import { isUnedited, withMark } from './skills.ts';

export function planPlugin(file: string, site: Site): Step {
  const preset = presetWords(site) ?? presetOfPlugin(readEditable(file) ?? '');
  return addFile(file, pluginText(preset, site), isUnedited);
}

export function pluginText(preset: unknown[], site: Site): string {
  return withMark(scriptFrom('opencode-plugin.js', { PRESET: preset }, site), clients.opencode.settingsFile);
}

export function presetOfPlugin(text: string): unknown[] {
  return Object.values(parseFields(/^const PRESET = (.*);/m.exec(text)?.[1]));
}
