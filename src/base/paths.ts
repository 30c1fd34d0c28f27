// Paths as text. Nothing here asks the disk.
import path from 'node:path';

export function withSlashes(file: string): string {
  return file.replaceAll(path.sep, '/');
}

/** Whether the file is the folder, or lies below it. */
export function isInside(folder: string, file: string): boolean {
  return !leadsOut(path.relative(folder, file));
}

/** Whether a path that `path.relative` gave leaves the folder that it starts from. */
export function leadsOut(relative: string): boolean {
  return /^\.\.($|\/)/.test(withSlashes(relative)) || path.isAbsolute(relative);
}

/** The folder and all above it, nearest first. */
export function foldersUpFrom(folder: string): string[] {
  const folders = [folder];
  for (let parent = path.dirname(folder); parent !== folders.at(-1); parent = path.dirname(parent))
    folders.push(parent);
  return folders;
}

/** A name as the file systems of macOS and Windows compare it. */
export function fold(name: string): string {
  return (/[^ -~]/.test(name) ? name.normalize('NFC') : name).toLowerCase();
}

// For relative paths with forward slashes. Those of node:path take several times as long over a project's files.

export function firstNameOf(file: string): string {
  const slash = file.indexOf('/');
  return slash < 0 ? file : file.slice(0, slash);
}

export function lastNameOf(file: string): string {
  return file.slice(file.lastIndexOf('/', file.length - 2) + 1, file.endsWith('/') ? -1 : undefined);
}

/** Empty at the top. */
export function folderOf(file: string): string {
  return file.slice(0, Math.max(file.lastIndexOf('/', file.length - 2), 0));
}

/** The path from a folder, with forward slashes. */
export function relativePath(from: string, to: string): string {
  return withSlashes(path.relative(from, to));
}

/** In a glob or path of a config. A backslash before a bracket or the like is an escape, and stays. */
export function withForwardSlashes(glob: string): string {
  return glob.replace(/\\(?![[\](){}!+@?])/g, '/');
}
