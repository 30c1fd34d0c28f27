import path from 'node:path';
import { withSlashes } from '../../base/paths.ts';
import { POINTER } from './places.ts';
import { dropFile, readEditable, type Step } from './plan.ts';
import { findCommand, type Site } from './site.ts';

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
