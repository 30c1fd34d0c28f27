import fs from 'node:fs';
import path from 'node:path';
import { UsageError } from '../../base/errors.ts';
import { relativePath } from '../../base/paths.ts';
import { causeOf } from '../files.ts';
import type { Project } from '../project.ts';
import { isDependencyTree } from './dependencies.ts';

/**
 * The paths under a folder whose name, or the config, may make them handoff files. Git-ignored ones count, since
 * handoffs often are, but not those of dependencies. Links to folders are not followed, so a loop of them does no harm.
 */
export function searchFolder(project: Project, folder: string, onUnreadable?: (message: string) => void): string[] {
  const found: string[] = [];
  const search = (current: string): void => {
    const entries = entriesOf(current);
    if (current !== folder && isDependencyTree(current, (name) => entries.some((it) => it.name === name))) return;
    const config = project.configAt(current);
    const mayBeHandoff = mayBeHandoffIn(project, current);
    for (const entry of entries) {
      const file = path.join(current, entry.name);
      if (entry.isDirectory()) {
        if (entry.name !== '.git' && !config.ignores(file)) search(file);
      } else if (mayBeHandoff(file)) {
        found.push(file);
      }
    }
  };
  const entriesOf = (current: string): fs.Dirent[] => {
    try {
      // A folder that cannot be read lists as empty, so only an empty one is asked for the reason.
      const entries = project.list(current);
      if (entries.length === 0) fs.readdirSync(current);
      return entries.toSorted((a, b) => (a.name < b.name ? -1 : 1));
    } catch (error) {
      const message = `cannot search ${relativePath(project.cwd, current) || '.'}: ${causeOf(error)}`;
      if (current === folder) throw new UsageError(message);
      onUnreadable?.(message);
      return [];
    }
  };
  search(folder);
  return found;
}

/** A test for the files directly in a folder, by their name and the config. */
export function mayBeHandoffIn(project: Project, folder: string): (file: string) => boolean {
  const config = project.configAt(folder);
  return (file) =>
    config.schemaFor(file) !== undefined || (/\.md$/i.test(file) && project.formats.namedLike(file).length > 0);
}
