// Imports nothing of the linter, so that a hook can pass over other files at almost no cost.
import path from 'node:path';
import { fileNames } from '../generated/file-names.js';

export type FilePatterns = (typeof fileNames)[string];

/** The formats whose files are named like this one; by default, among the built-in ones. */
export function formatsNamedLike(file: string, patterns = fileNames): string[] {
  const name = plainPath(file);
  return Object.keys(patterns).filter((format) => segmentsOf(name, patterns[format]!) !== undefined);
}

/** How many of the path's last segments match, if any do. */
export function matchedSegments(file: string, patterns: FilePatterns): number | undefined {
  return segmentsOf(plainPath(file), patterns);
}

function segmentsOf(name: string, { files, exclude }: FilePatterns): number | undefined {
  const match = files.find(({ pattern }) => pattern.test(name));
  // macOS keeps a file's attributes in a binary `._NAME` beside it, and people commit those.
  if (!match || path.basename(name).startsWith('._') || exclude.some((pattern) => pattern.test(name))) return undefined;
  return match.segments;
}

function plainPath(file: string): string {
  return file.replaceAll(path.sep, '/').normalize('NFC');
}
