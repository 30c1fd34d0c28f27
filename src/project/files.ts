import fs from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { MAX_FILE_BYTES, SymbolicLink, Unreadable } from '../markdown/limits.ts';

/** Reads a regular file, but no further than it takes to see that it is too large. Throws Unreadable. */
export function readFile(file: string, { followLink = false } = {}): Uint8Array {
  try {
    const stats = followLink ? fs.statSync(file) : fs.lstatSync(file);
    if (stats.isSymbolicLink()) throw new SymbolicLink();
    if (!stats.isFile()) throw new Unreadable('The path is not a regular file', 'Replace it with a Markdown file.');
    return stats.size > MAX_FILE_BYTES ? new Uint8Array(MAX_FILE_BYTES + 1) : fs.readFileSync(file);
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    throw new Unreadable(`The file cannot be read: ${causeOf(error)}`, 'Check the path and its permissions.');
  }
}

/** What is at a path, without following a link there. Undefined when there is nothing, or no telling. */
export function statOf(file: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** A folder's entries; none when it cannot be read. */
export function listFolder(folder: string): fs.Dirent[] {
  try {
    return fs.readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** A system error in words, such as "permission denied". */
export function causeOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}
