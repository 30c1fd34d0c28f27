import fs from 'node:fs';
import path from 'node:path';
import { clients, type ClientName } from '../agents/clients/index.ts';
import { planLauncher } from './launcher.ts';
import { addFile, readText, type Step } from './plan.ts';
import { presetArgument } from './preset.ts';
import { addHooks } from './settings.ts';
import type { Site } from './site.ts';

export function planAgent(name: ClientName, site: Site): Step[] {
  return [planSettings(name, site), ...planLauncher(clients[name], site), ...planSkills(name, site)];
}

function planSettings(name: ClientName, site: Site): Step {
  const { settingsFile, launcherFile, rootVariable, activation } = clients[name];
  // Outside a repository a client finds its settings only in the folder where it starts, and runs hooks there.
  const root = rootVariable ?? (site.gitFolder ? '$(git rev-parse --show-toplevel)' : '.');

  const file = path.join(site.root, settingsFile);
  const before = readText(file);
  const after = addHooks(before, name, `node "${root}/${launcherFile}"`, presetArgument(site, root));
  return after === before ? { file } : { file, before, after, note: activation };
}

function planSkills(name: ClientName, { root, packageRoot }: Site): Step[] {
  const source = path.join(packageRoot, 'skills');
  return fs
    .readdirSync(source, { recursive: true, encoding: 'utf8' })
    .filter((file) => fs.statSync(path.join(source, file)).isFile())
    .sort()
    .map((file) =>
      addFile(path.join(root, clients[name].skillsFolder, file), fs.readFileSync(path.join(source, file), 'utf8')),
    );
}
