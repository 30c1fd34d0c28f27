import fs from 'node:fs';
import path from 'node:path';
import { clients, type ClientName } from '../agents/clients.ts';
import { addFile, readText, type Step } from './plan.ts';
import { presetArgument } from './preset.ts';
import { addHooks } from './settings.ts';
import { escapeInQuotes, findCommand, type Site } from './site.ts';

export function planAgent(name: ClientName, site: Site): Step[] {
  return [planSettings(name, site), ...planSkills(name, site)];
}

function planSettings(name: ClientName, site: Site): Step {
  const { settingsFile, rootVariable, activation } = clients[name];
  const command = findCommand(site);
  // Outside a repository a client finds its settings only in the folder where it starts, and runs hooks there.
  const root = rootVariable ?? (site.gitFolder ? '$(git rev-parse --show-toplevel)' : '.');
  const program = (command.isPortable ? `${root}/` : '') + escapeInQuotes(command.file);

  const file = path.join(site.root, settingsFile);
  const before = readText(file);
  const after = addHooks(before, name, `node "${program}" hook ${name}`, presetArgument(site, root));
  return after === before ? { file } : { file, before, after, note: `${activation} ${command.note ?? ''}`.trim() };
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
