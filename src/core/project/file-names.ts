// Imports nothing of the linter, so that a hook can pass over other files at almost no cost.
import path from 'node:path';
import { fileNames } from '../../generated/file-names.js';

/** If the path is named as the format's files are: the folder where the match begins. */
export function baseFolder(file: string, format: string): string | undefined {
  const { files = [], exclude = [] } = fileNames[format] ?? {};
  const name = file.replaceAll(path.sep, '/').normalize('NFC');
  const match = files.find(({ pattern }) => pattern.test(name));
  // macOS keeps a file's attributes in a binary `._NAME` beside it, and people commit those.
  if (!match || path.basename(name).startsWith('._') || exclude.some((pattern) => pattern.test(name))) return undefined;
  return path.join(file, '../'.repeat(match.segments), '.');
}

/** The built-in formats whose files are named like this one. */
export function formatsNamedLike(file: string): string[] {
  return Object.keys(fileNames).filter((format) => baseFolder(file, format) !== undefined);
}
