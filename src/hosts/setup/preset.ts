import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { presets } from '../../../presets/index.ts';
import { attempt, UsageError } from '../../base/errors.ts';
import { isInside, withSlashes } from '../../base/paths.ts';
import { locatePreset } from '../../workflow/load-preset.ts';
import { escapeInQuotes, fromRoot, type Site, type SitePreset, unescapeInQuotes } from './site.ts';

/** The flag and its one shell word. */
const ARGUMENT = / --preset[ =](?:"(?:[^"\\]|\\.)*"|'[^']*'|\\.|[^\s"'\\;&|<>()])+/;

export function findPreset(given: string, site: Site): SitePreset {
  if (Object.hasOwn(presets, given)) return { kind: 'built-in', text: given };
  const url = locatePreset(given, site.cwd);
  const isPath = given.startsWith('.') || path.isAbsolute(given) || fs.existsSync(path.resolve(site.cwd, given));
  if (!isPath && attempt(() => locatePreset(given, site.root)) === url) return { kind: 'package', text: given };

  const named = fileURLToPath(url);
  const file = [named, fs.realpathSync.native(named)].find((each) => isInside(site.root, each));
  const text = file ? fromRoot(site, file) : withSlashes(named);
  // No quoting holds these in every file that we write: GitHub expands ${{ even inside quotes.
  if (/\p{Cc}|\$\{\{/u.test(text))
    throw new UsageError('A hook cannot name a preset whose path holds a control character or ${{. Rename it');
  return { kind: file ? 'inside' : 'outside', text };
}

/** The end of a command line, for a POSIX shell. `root` is shell text for the project's root inside double quotes. */
export function presetArgument({ preset }: Site, root = '.'): string | undefined {
  if (!preset) return undefined;
  const word = (preset.kind === 'inside' ? `${root}/` : '') + escapeInQuotes(preset.text);
  return ` --preset ${/^[\w./-]+$/.test(word) ? word : `"${word}"`}`;
}

/** The same as arguments that no shell reads, for a command that looks for a preset's file from the root. */
export function presetWords({ preset }: Site): string[] | undefined {
  return preset && ['--preset', (preset.kind === 'inside' ? './' : '') + preset.text];
}

export function asPresetArgument([, word]: unknown[]): string {
  return typeof word === 'string' ? ` --preset "${escapeInQuotes(word)}"` : '';
}

export function presetArgumentIn(command: string): string {
  return ARGUMENT.exec(command)?.[0] ?? '';
}

/** What an argument that `presetArgument` wrote comes to now. It loads nothing. */
export function standingOfPreset(argument: string, site: Site): 'data' | 'code' | 'missing' {
  const word = argument.replace(/^ --preset[ =]/, '').replace(/^(["'])(.*)\1$/, '$2');
  if (word === '' || Object.hasOwn(presets, word)) return 'data';
  const fromRoot = unescapeInQuotes(word.replace(/^(?:\.\/)?\$(?:\(git [^)]*\)\.?|\{?\w+\}?)(?=\/)/, '.'));
  return attempt(() => locatePreset(fromRoot, site.root)) ? 'code' : 'missing';
}

/** The command with `argument` in place of its own preset, right after `words`. */
export function withPreset(command: string, words: string, argument: string): string {
  if (presetArgumentIn(command) === argument) return command;
  return command.replace(ARGUMENT, '').replace(words, () => words + argument);
}

/** For a command line that is the user's own, which setup leaves alone. */
export function addByHand(site: Site, text: string): string | undefined {
  const argument = presetArgument(site);
  return argument && ![argument, site.preset!.text].some((each) => text.includes(each))
    ? `Add${argument} to its handoff-lint command.`
    : undefined;
}
