// Imports nothing of the linter, so that a hook can pass over other files at almost no cost.
import path from 'node:path';
import { fileNames } from '../generated/file-names.js';

/** If the path is named as the format's files are: the folder where the match begins. */
export function baseFolder(file: string, format: string): string | undefined {
  const segments = matchedSegments(plainPath(file), format);
  return segments === undefined ? undefined : path.join(file, '../'.repeat(segments), '.');
}

/** The built-in formats whose files are named like this one. */
export function formatsNamedLike(file: string): string[] {
  const name = plainPath(file);
  return Object.keys(fileNames).filter((format) => matchedSegments(name, format) !== undefined);
}

function matchedSegments(name: string, format: string): number | undefined {
  const { files = [], exclude = [] } = fileNames[format] ?? {};
  const match = files.find(({ pattern }) => pattern.test(name));
  // macOS keeps a file's attributes in a binary `._NAME` beside it, and people commit those.
  if (!match || path.basename(name).startsWith('._') || exclude.some((pattern) => pattern.test(name))) return undefined;
  return match.segments;
}

function plainPath(file: string): string {
  return file.replaceAll(path.sep, '/').normalize('NFC');
}
