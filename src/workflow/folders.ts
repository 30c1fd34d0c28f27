import path from 'node:path';
import { statOf } from '../project/files.ts';
import { isNotCurrent } from '../project/discovery/folder-names.ts';
import type { Project } from '../project/project.ts';

const DEEPEST = 4;
/** Keeps a search quick in a large repository, or in a home folder. */
const MOST_FOLDERS = 500;

/** A folder and those above it, up to the repository's top. With no repository, nothing marks a top. */
export function foldersUpward(project: Project, start: string): string[] {
  const repository = project.repositoryAt(start);
  const folders = [start];
  for (let folder = start; repository?.relative(folder);) {
    folder = path.dirname(folder);
    if (project.repositoryAt(folder) !== repository) break;
    folders.push(folder);
  }
  return folders;
}

/** The files at and below a folder, shallowest first. `enters` picks among the folder's own subfolders. */
export function filesNear(project: Project, top: string, enters: (name: string) => boolean): string[] {
  const files: string[] = [];
  const queue = [{ folder: top, depth: 0 }];
  for (const { folder, depth } of queue) {
    if (depth > 0 && (statOf(path.join(folder, '.git')) ?? project.configAt(path.dirname(folder)).ignores(folder)))
      continue;
    for (const entry of project.list(folder)) {
      const file = path.join(folder, entry.name);
      if (!entry.isDirectory()) files.push(file);
      else if (depth < DEEPEST && queue.length < MOST_FOLDERS && !isNotCurrent(entry.name)) {
        if (depth > 0 || enters(entry.name)) queue.push({ folder: file, depth: depth + 1 });
      }
    }
  }
  return files;
}
