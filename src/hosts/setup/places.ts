// Where the hooks that setup writes look for the command. The plugin asks on every event, so it imports nothing heavy.
import fs from 'node:fs';
import path from 'node:path';
import { readText, realPath } from '../../project/files.ts';

export const builtCommand = 'dist/bin/handoff-lint.cjs';
export const installedCommand = `node_modules/handoff-lint/${builtCommand}`;
/** In the git folder: where this machine has a command that the project does not hold. */
export const POINTER = 'handoff-lint/command';

/** The PATH as a hook has it: a package manager adds `.bin` folders for its own scripts alone. */
export function lastingPath(): string[] {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return folders.filter((folder) => path.isAbsolute(folder) && path.basename(folder) !== '.bin');
}

export function commandOnPath(): string | undefined {
  const name = process.platform === 'win32' ? installedCommand : 'handoff-lint';
  return lastingPath()
    .map((folder) => path.join(folder, name))
    .find((file) => fs.existsSync(file));
}

/** The file that the launcher and the commit hook end up running. `inProject` is their first choice, from the root. */
export function commandOfHooks(root: string, gitFolder: string | undefined, inProject: string): string | undefined {
  const found = [
    path.resolve(root, inProject),
    gitFolder && path.resolve(gitFolder, '..', inProject),
    commandOnPath(),
    gitFolder && readText(path.join(gitFolder, POINTER))?.trim(),
  ].find((file) => file && fs.existsSync(file));
  return found && realPath(found);
}

export function firstChoiceOf(launcher: string): string | undefined {
  const literal = /^const inProject = ("(?:[^"\\\p{Cc}]|\\["\\])*");/mu.exec(launcher)?.[1];
  return literal && (JSON.parse(literal) as string);
}
