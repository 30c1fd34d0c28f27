import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as Resolver from 'import-meta-resolve';
import { presets } from '../../presets/index.ts';
import { importModule, loadDependency } from '../base/dependency.ts';
import { attempt, UsageError } from '../base/errors.ts';
import { listed } from '../base/text.ts';
import { type OpenPreset, openPresets, type PresetDefinition } from '../engine/preset.ts';
import { statOf } from '../project/files.ts';

/** What `--preset` stands for: a built-in name, or a file or package, whose code runs. A file may be in any of the folders, and a package is the first's. */
export async function loadPreset(
  given: string | undefined,
  ...folders: (string | undefined)[]
): Promise<OpenPreset | undefined> {
  if (given === undefined || Object.hasOwn(presets, given)) return openPreset(given);
  const holder = folders.find((folder) => folder && statOf(path.resolve(folder, given)));
  const url = locatePreset(given, holder ?? folders[0] ?? process.cwd());
  try {
    const { default: preset } = await importModule(url);
    if (!isPreset(preset)) throw new UsageError('its default export must be made by definePreset');
    return openPresets([preset]);
  } catch (error) {
    const [cause] = (error instanceof Error ? error.message : String(error)).split('\n');
    throw new UsageError(`cannot load the preset ${given}: ${cause}`);
  }
}

/** For a caller that has imported the preset itself, or names a built-in one. */
export function openPreset(given: string | PresetDefinition | undefined): OpenPreset | undefined {
  if (given === undefined) return undefined;
  const preset = typeof given !== 'string' ? given : Object.hasOwn(presets, given) && presets[given];
  if (isPreset(preset)) return openPresets([preset]);
  throw typeof given === 'string'
    ? noSuchPreset(given, 'a preset')
    : new UsageError('a preset is made by definePreset');
}

/** The URL of the module that a file or package name stands for. */
export function locatePreset(given: string, cwd: string): string {
  const file = path.resolve(cwd, given);
  if (statOf(file)?.isDirectory() === false) return pathToFileURL(file).href;
  const { moduleResolve } = loadDependency<typeof Resolver>('import-meta-resolve');
  const url = attempt(() => moduleResolve(given, pathToFileURL(path.join(cwd, path.sep)), new Set(['node', 'import'])));
  if (!url) throw noSuchPreset(given, 'a file, an installed package');
  return url.href;
}

function isPreset(value: unknown): value is PresetDefinition {
  return typeof value === 'object' && value !== null && 'schemas' in value && 'plugins' in value;
}

function noSuchPreset(given: string, otherwise: string): UsageError {
  return new UsageError(`there is no preset "${given}": give ${listed([otherwise, ...Object.keys(presets)], 'or')}`);
}
