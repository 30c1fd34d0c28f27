import fs from 'node:fs';
import path from 'node:path';
import { UsageError } from '../base/errors.ts';
import { causeOf, relativePath } from './files.ts';
import type { Project } from './project.ts';

const SKIPPED_FOLDERS = new Set(['node_modules', '.git']);

/**
 * The paths under a folder whose name, or the config, may make them handoff files. Git-ignored ones count, since
 * handoffs often are. Links to folders are not followed, so a loop of them does no harm.
 */
export function searchFolder(project: Project, folder: string, onUnreadable?: (message: string) => void): string[] {
  const found: string[] = [];
  const search = (current: string): void => {
    const config = project.configAt(current);
    for (const entry of entriesOf(current)) {
      const file = path.join(current, entry.name);
      if (entry.isDirectory()) {
        if (!SKIPPED_FOLDERS.has(entry.name) && !config.ignores(file)) search(file);
      } else if (config.schemaFor(file) ?? (/\.md$/i.test(entry.name) && project.formats.namedLike(file).length > 0)) {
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
