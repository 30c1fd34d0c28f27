// What the plugin's hooks run. Where `setup` has wired the project too, the project's hooks answer, with its preset.
import path from 'node:path';
import { clients, isClientName } from '../hosts/agents/clients/index.ts';
import { builtCommand, commandOfHooks, firstChoiceOf, installedCommand } from '../hosts/setup/places.ts';
import { readText, realPath } from '../project/files.ts';
import { nearestLayout } from '../project/git/layout.ts';

const name = process.argv[3] ?? '';
const settingsOfProject = wiredSettings();
// Which event this is, only the command can tell: it reads standard input.
if (settingsOfProject) process.argv.push('--rival', settingsOfProject);
module.require(path.join(__dirname, '..', builtCommand));

function wiredSettings(): string | false {
  if (!isClientName(name)) return false;
  // Claude Code reads the settings of the folder that it was started in, and Codex those of the repository.
  const start = realPath((name === 'claude' && process.env.CLAUDE_PROJECT_DIR) || '.');
  const layout = nearestLayout(start);
  const root = name === 'claude' ? start : (layout?.root ?? start);
  const { settingsFile, launcherFile } = clients[name];
  const settings = readText(path.join(root, settingsFile)) ?? '';
  if (!settings.includes(`${launcherFile}\\" hook ${name}`)) return false;
  const launcher = readText(path.join(root, launcherFile));
  const command =
    launcher && commandOfHooks(root, layout?.commonDirectory, firstChoiceOf(launcher) ?? installedCommand);
  return !!command && path.join(root, settingsFile);
}
