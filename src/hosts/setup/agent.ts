import path from 'node:path';
import { parseFields } from '../../base/fields.ts';
import { isLink, realPath } from '../../project/files.ts';
import { type ClientName, clients } from '../agents/clients/index.ts';
import { launcherOf, planLauncher, removeLauncher, scriptFrom } from './launcher.ts';
import { addFile, changesText, readEditable as peek, readEditable, type Step } from './plan.ts';
import { presetArgument, presetWords } from './preset.ts';
import { addHooks, hasHooks, isEmptySettings, removeHooks } from './settings.ts';
import type { Site } from './site.ts';
import { isUnedited, planSkills, removeSkills, withMark } from './skills.ts';

export function planAgent(name: ClientName, site: Site): Step[] {
  const client = clients[name];
  const file = path.join(site.root, client.settingsFile);
  const before = readEditable(file);
  const preset = presetArgument(site, rootOf(name, site));
  const settings =
    name === 'opencode'
      ? planPlugin(file, site)
      : { file, before, after: addHooks(before, name, programOf(name, site), preset) };
  if (changesText(settings)) settings.note = client.activation;
  return [settings, ...planLauncher(launcherOf(client), site), ...planSkills(client.skillsFolder, site)];
}

export function removeAgent(name: ClientName, site: Site): Step[] {
  const client = clients[name];
  const file = path.join(site.root, client.settingsFile);
  const before = readEditable(file);
  const after = before && (name !== 'opencode' ? removeHooks(before, name) : isUnedited(before) ? '{}' : before);
  if (after && hasHooks(after, name)) {
    const note = 'Lines that setup did not write run handoff-lint, so they stay, and so do the files that they need.';
    return [{ file, before, after, note, isInUse: true }];
  }

  const isSpent = after && isEmptySettings(after, name) && !isLink(file);
  const settings = after === before ? [] : [isSpent ? { file, before, removes: true } : { file, before, after }];
  const isShared = clientsWithSkills(client.skillsFolder, site).some((other) => other !== name);
  return [
    ...settings,
    ...removeLauncher(launcherOf(client), site),
    ...(isShared ? [] : removeSkills(client.skillsFolder, site)),
  ];
}

export function clientsWithSkills(folder: string, site: Site): ClientName[] {
  const place = (it: string): string => realPath(path.join(site.root, it));
  return wiredClients(site).filter((name) => place(clients[name].skillsFolder) === place(folder));
}

export function wiredClients({ root }: Site): ClientName[] {
  return (Object.keys(clients) as ClientName[]).filter((name) =>
    hasHooks(peek(path.join(root, clients[name].settingsFile)) ?? '', name),
  );
}

/** Shell text for the project's root, inside double quotes. */
function rootOf(name: ClientName, site: Site): string {
  // Outside a repository a client finds its settings only in the folder where it starts, and runs hooks there.
  // The way up is ASCII, where PowerShell 5 would garble the root's own path.
  return clients[name].rootVariable ?? (site.gitFolder ? './$(git rev-parse --show-cdup).' : '.');
}

export function programOf(name: ClientName, site: Site): string {
  return `node "${rootOf(name, site)}/${clients[name].launcherFile}"`;
}

/** OpenCode has no hooks in its settings, so it gets a plugin that runs the hook command. */
function planPlugin(file: string, site: Site): Step {
  const preset = presetWords(site) ?? presetOfPlugin(readEditable(file) ?? '');
  return addFile(file, pluginText(preset, site), isUnedited);
}

export function pluginText(preset: unknown[], site: Site): string {
  return withMark(scriptFrom('opencode-plugin.js', { PRESET: preset }, site), clients.opencode.settingsFile);
}

export function presetOfPlugin(text: string): unknown[] {
  return Object.values(parseFields(/^const PRESET = (.*);/m.exec(text)?.[1]));
}
