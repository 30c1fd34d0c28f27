import fs from 'node:fs';
import path from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { attempt, Refusal, rethrowing } from '../base/errors.ts';
import { foldersUpFrom } from '../base/paths.ts';
import { decodeBytes } from '../base/text.ts';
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
  return attempt(() => fs.lstatSync(file, { throwIfNoEntry: false }));
}

/** A folder's entries; none when it cannot be read. */
export function listFolder(folder: string): fs.Dirent[] {
  return attempt(() => fs.readdirSync(folder, { withFileTypes: true })) ?? [];
}

/** A system error in words, such as "permission denied". */
export function causeOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}

/** Puts an error of the operating system into words. Any other error is returned as it is. */
export function asRefusal(file: string, error: unknown): unknown {
  const { code, errno } = error as NodeJS.ErrnoException;
  return errno === undefined ? error : refuse(file, `${causeOf(error)} (${code})`);
}

export function refuse(file: string, cause: string): Refusal {
  return new Refusal(`Cannot write ${file}: ${cause}`);
}

/** The text of a regular file. Anything else, such as a pipe that would block, counts as absent. */
export function readText(file: string): string | undefined {
  const isFile = attempt(() => fs.statSync(file, { throwIfNoEntry: false })?.isFile());
  return isFile ? attempt(() => decodeBytes(fs.readFileSync(file))) : undefined;
}

/** Resolves links in as much of the path as exists. */
export function realPath(target: string): string {
  const whole = path.resolve(target);
  for (const existing of foldersUpFrom(whole)) {
    const real = attempt(() => fs.realpathSync.native(existing));
    if (real) return path.join(real, whole.slice(existing.length));
  }
  return whole;
}

/** The files at and below the folders, shallowest first. `entriesOf` gives none for a folder that is to be left out. */
export function walk(tops: string[], entriesOf: (folder: string, depth: number) => fs.Dirent[]): string[] {
  const files: string[] = [];
  const queue = tops.map((folder) => ({ folder, depth: 0 }));
  for (const { folder, depth } of queue) {
    for (const entry of entriesOf(folder, depth)) {
      const file = (folder.endsWith(path.sep) ? folder : folder + path.sep) + entry.name;
      if (!entry.isDirectory()) files.push(file);
      else if (entry.name !== '.git') queue.push({ folder: file, depth: depth + 1 });
    }
  }
  return files;
}

/** Does something to a file, and puts an error of the operating system into words. */
export function writing<Result>(file: string, work: () => Result): Result {
  return rethrowing(Error, work, (error) => asRefusal(file, error));
}

/** Unlike any other process's. */
export function uniqueName(): string {
  return `${process.pid}-${Math.random().toString(36).slice(2)}`;
}

/** On Windows, a path as Git's shell or an editor spells it: `/c/work` is `c:/work`. */
export function nativePath(file: string): string {
  return process.platform === 'win32' ? file.replace(/^\/([a-z]):?(?:\/|$)/i, '$1:/') : file;
}

/** Where the file system ignores case, the path with its last name as the disk has it. */
export function asOnDisk(file: string): string {
  const mayDiffer = process.platform !== 'linux' && statOf(file)?.isFile();
  return mayDiffer ? path.join(path.dirname(file), path.basename(realPath(file))) : file;
}

export function isLink(file: string): boolean {
  return statOf(file)?.isSymbolicLink() ?? false;
}
