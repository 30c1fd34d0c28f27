// The settings of an agent's client run a small file that is committed beside them, and that finds the command.
import fs from 'node:fs';
import path from 'node:path';
import type { Fields } from '../../base/fields.ts';
import { withSlashes } from '../../base/paths.ts';
import { claude } from '../agents/clients/claude.ts';
import type { Client } from '../agents/clients/client.ts';
import { copilotAsClaude } from '../agents/clients/copilot.ts';
import { PREFIX } from '../agents/replies.ts';
import { commandOnPath, firstChoiceOf, POINTER } from './places.ts';
import { addFile, dropFile, readEditable, type Step } from './plan.ts';
import { findCommand, installedPlace, requireNotCommitted, type Site } from './site.ts';

const HEADER = '// Written by `handoff-lint setup`, which renews it. Commit it with the settings that run it.';
const MISSING =
  "this project's hooks check nothing, since the command is not installed here. Nothing is blocked. Install handoff-lint, in the project or globally.";
const NO_NODE =
  'the hooks of this project check nothing, since they could not start. Nothing is blocked. They need Node.js and handoff-lint.';

/** A launcher's place from the root, and what it prints where it finds no command. */
export interface Launcher {
  file: string;
  notice: string;
}

export function launcherOf(client: Client): Launcher {
  return { file: client.launcherFile, notice: noticeFor(client, MISSING) };
}

export function planLauncher(launcher: Launcher, site: Site): Step[] {
  const { file: running, isPortable, isPassing } = findCommand(site);
  const isAstray = !isPortable && !commandOnPath();

  const file = path.join(site.root, launcher.file);
  const earlier = firstChoiceOf(readEditable(file) ?? '');
  // A path on this machine is the last resort, in a folder that is no repository and so commits nothing.
  const isNamed = isPortable || (isAstray && !isPassing && !site.gitFolder);
  const inProject = isNamed ? running : installedPlace(earlier);
  requireNotCommitted(site, inProject);
  const step = addFile(file, launcherText(launcher, inProject, site), isLauncher);
  if (isAstray && isPassing) {
    step.note =
      'This handoff-lint runs from a cache that may be cleared, so the hooks check nothing until you install it, in the project or globally.';
  }
  return [step, ...(isAstray ? planPointer(site) : [])];
}

export function removeLauncher({ file }: Launcher, { root }: Site): Step[] {
  return dropFile(path.join(root, file), isLauncher);
}

/** What a POSIX shell prints at the start of a session where the launcher itself cannot run. */
export function noticeWithoutNode(client: Client): string {
  return `echo '${noticeFor(client, NO_NODE)}'`;
}

function isLauncher(text: string): boolean {
  return text.startsWith(HEADER);
}

function noticeFor(client: Client, text: string): string {
  const { addContext } = client === claude ? copilotAsClaude : client;
  return JSON.stringify({ systemMessage: PREFIX + text, ...addContext('SessionStart', PREFIX + text) });
}

export function launcherText({ notice }: Launcher, inProject: string, site: Site): string {
  return `${HEADER}\n${scriptFrom('launcher.cjs', { inProject, notice }, site)}`;
}

/** One of the package's templates, with these values for its constants. A user's ESLint is kept off it. */
export function scriptFrom(name: string, values: Fields, { packageRoot }: Site): string {
  const text = fs.readFileSync(path.join(packageRoot, 'dist/templates', name), 'utf8');
  return `/* eslint-disable */\n${text}`.replace(/^const (\w+) = .*/gm, (line, key: string) =>
    key in values ? `const ${key} = ${JSON.stringify(values[key])};` : line,
  );
}

/** Notes the command's place where git does not share it, so that no file to be committed has to. */
export function planPointer(site: Site): Step[] {
  const command = findCommand(site);
  if (!site.gitFolder || command.isPassing) return [];
  const file = path.join(site.gitFolder, POINTER);
  const [before, after] = [readEditable(file), withSlashes(path.resolve(site.root, command.file))];
  return [{ file, before, after, note: 'Where the hooks find handoff-lint on this machine. Git does not share it.' }];
}

export function removePointer({ gitFolder }: Site): Step[] {
  return gitFolder ? dropFile(path.join(gitFolder, POINTER), () => true) : [];
}
