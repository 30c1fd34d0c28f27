// The settings of an agent's client run a small file that is committed beside them, and that finds the command.
import path from 'node:path';
import { withSlashes } from '../../base/paths.ts';
import { claude } from '../agents/clients/claude.ts';
import type { Client } from '../agents/clients/client.ts';
import { copilotAsClaude } from '../agents/clients/copilot.ts';
import { PREFIX } from '../agents/replies.ts';
import { commandOnPath, firstChoiceOf, installedCommand, POINTER } from './places.ts';
import { addFile, dropFile, readEditable, type Step } from './plan.ts';
import { findCommand, installedPlace, requireNotCommitted, type Site } from './site.ts';

const HEADER = '// Written by `handoff-lint setup`, which renews it. Commit it with the settings that run it.';
const MISSING =
  "this project's hooks check nothing, since the command is not installed here. Nothing is blocked. Install handoff-lint, in the project or globally.";
const NO_NODE =
  'the hooks of this project check nothing, since they could not start. Nothing is blocked. They need Node.js and handoff-lint.';

export function planLauncher(client: Client, site: Site): Step[] {
  const { file: running, isPortable, isPassing } = findCommand(site);
  const isAstray = !isPortable && !commandOnPath();

  const file = path.join(site.root, client.launcherFile);
  const earlier = firstChoiceOf(readEditable(file) ?? '');
  // A path on this machine is the last resort, in a folder that is no repository and so commits nothing.
  const isNamed = isPortable || (isAstray && !isPassing && !site.gitFolder);
  const inProject = isNamed ? running : installedPlace(earlier);
  requireNotCommitted(site, inProject);
  const step = addFile(file, launcherText(client, inProject), isLauncher);
  if (isAstray && isPassing) {
    step.note =
      'This handoff-lint runs from a cache that may be cleared, so the hooks check nothing until you install it, in the project or globally.';
  }
  return [step, ...(isAstray ? planPointer(site) : [])];
}

export function removeLauncher(client: Client, { root }: Site): Step[] {
  return dropFile(path.join(root, client.launcherFile), isLauncher);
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

export function launcherText(client: Client, inProject: string): string {
  return `${HEADER}
/* eslint-disable */
const fs = require('node:fs');
const path = require('node:path');

const inProject = ${JSON.stringify(inProject)};
const root = path.resolve(__dirname, '../..');
const args = process.argv.slice(2);

function read(file) {
  try {
    return fs.readFileSync(file, 'utf8').trim();
  } catch {
    return '';
  }
}

function* places() {
  yield path.resolve(root, inProject);
  // A fresh worktree has no node_modules, but the main one does.
  const git = path.resolve(root, read(path.join(root, '.git')).replace('gitdir: ', '') || '.git');
  const shared = path.resolve(git, read(path.join(git, 'commondir')));
  yield path.resolve(shared, '..', inProject);
  for (const folder of (process.env.PATH || '').split(path.delimiter).filter(path.isAbsolute)) {
    yield path.join(folder, process.platform === 'win32' ? '${installedCommand}' : 'handoff-lint');
  }
  yield read(path.join(shared, '${POINTER}'));
}

function findCommand() {
  for (const place of places()) if (fs.existsSync(place)) return fs.realpathSync.native(place);
}

const command = findCommand();
if (command && command.endsWith('.cjs')) {
  require(command);
} else if (command) {
  process.exitCode = require('node:child_process').spawnSync(command, args, { stdio: 'inherit' }).status ?? 1;
} else {
  const event = read(0);
  const isStart = args.includes('sessionStart') || /"hook_event_name": ?"SessionStart"/.test(event);
  if (isStart && !/"source": ?"compact"/.test(event)) {
    console.log(${JSON.stringify(noticeFor(client, MISSING))});
  }
}
`;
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
