// Imports nothing of the linter, so that a hook can pass over other files at almost no cost.
import path from 'node:path';
import { fileNames, type Glob } from '../../generated/file-names.js';

export type FilePatterns = (typeof fileNames)[string];

export const NOTE_ENDING = /\.(?:md|txt)$/i;

/** The formats whose files are named like this one; by default, among the built-in ones. */
export function formatsNamedLike(file: string, patterns = fileNames): string[] {
  const name = plainPath(file);
  return Object.keys(patterns).filter((format) => matchOf(name, patterns[format]!) !== undefined);
}

/** How many of the path's last segments match, if any do. */
export function matchedSegments(file: string, patterns: FilePatterns): number | undefined {
  return matchOf(plainPath(file), patterns)?.replace(/^\//, '').split('/').length;
}

function matchOf(name: string, { files, exclude }: FilePatterns): string | undefined {
  const fits = ({ literal, pattern }: Glob): boolean => name.includes(literal) && pattern.test(name);
  const glob = files.find(fits);
  // macOS keeps a file's attributes in a binary `._NAME` beside it, and people commit those.
  if (!glob || path.basename(name).startsWith('._') || exclude.some(fits)) return undefined;
  return glob.pattern.exec(name)![0];
}

function plainPath(file: string): string {
  return file.replaceAll(path.sep, '/').normalize('NFC').toLowerCase();
}

const INSTRUCTION_FILE = /^(?:CLAUDE|AGENTS|GEMINI|CODEBUDDY|SKILL)(?:\.local|\.override)?\.md$/i;

/** What an agent takes its orders from is a person's to change. */
export function isInstructionFile(file: string): boolean {
  return INSTRUCTION_FILE.test(path.basename(file));
}

export const CONFIG_NAME = '.handoff-lint.json';
