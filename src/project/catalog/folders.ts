// What a folder's name and entries say of the notes in it.
import fs from 'node:fs';
import path from 'node:path';
import tools from '../../../schemas/data/tools.json' with { type: 'json' };
import { fold } from '../../base/paths.ts';
import { words } from '../../language/languages.ts';

/** Whether a folder of this name holds samples, others' code or old copies, and so no handoff of the present work. */
export function isNotCurrent(name: string): boolean {
  return words('folders.notCurrent').has(bareName(name));
}

/** Whether a folder of this name holds notes on the folder above it, as `docs` or `.claude` does. */
export function isForNotes(name: string): boolean {
  return name.startsWith('.') || words('folders.notes').has(bareName(name));
}

function bareName(name: string): string {
  return fold(name).replace(/^[._]+|__$/g, '');
}

/** Whether a folder holds an entry of this name. */
type Has = (name: string) => boolean;

/** Whether all below the folder was put there by a package manager or a build. */
export function isDependencyTree(folder: string, has: Has): boolean {
  const name = path.basename(folder);
  if (tools.dependencyFolders.includes(name) || tools.installMarks.some(has)) return true;
  return name === 'vendor' && tools.vendorMarks.some(has);
}

/** Whether a tree of dependencies begins at the folder, or between it and the root. */
export function isInDependencies(folder: string, root: string): boolean {
  if (folder.length <= root.length) return false;
  return (
    isInDependencies(path.dirname(folder), root) ||
    isDependencyTree(folder, (name) => fs.existsSync(path.join(folder, name)))
  );
}

/** Whether a folder is the top of a package or a clone. Inside a tree that git ignores, that is someone else's. */
export function isPackage(has: Has): boolean {
  return has('.git') || tools.manifests.some(has);
}

/** Whether a folder of this name holds notes that are kept as a record or a sample. */
export function isRecordFolder(name: string): boolean {
  return words('folders.records').has(bareName(name));
}
