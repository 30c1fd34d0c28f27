// Where a skill's memory lies. All of it follows from the built-in schemas: their roles, signs and file names.
import path from 'node:path';
import { once } from '../../base/memo.ts';
import type { Role } from '../../generated/annotations.ts';
import { traits } from '../../generated/schemas.js';
import { baseFolder } from '../../project/formats.ts';
import type { Project } from '../../project/project.ts';
import { builtInFormat, builtInNames, type Format } from '../../schema/format.ts';

export function builtInWithRole(role: Role): Format {
  return builtInFormat(builtInNames.find((name) => builtInFormat(name).withRole(role))!);
}

export const indexFormat = once(() => builtInWithRole('task-entry'));

/** The format whose files are known by an index beside them. */
export const taskFormat = once(() =>
  builtInFormat(builtInNames.find((name) => traits[name]!.signs?.some((it) => it.beside === indexFormat().name))!),
);

/** For an index in `folder`. The task format names the place of open tasks first, and that of finished ones last. */
export function taskFolders(folder: string): { open: string; done: string } {
  const folders = taskFormat().traits.files!.map((glob) => path.join(folder, path.dirname(glob)));
  return { open: folders[0]!, done: folders.at(-1)! };
}

/** The task documents that belong to an index in `folder`, open ones first. */
export function taskFilesOf(project: Project, folder: string): string[] {
  return Object.values(taskFolders(folder))
    .flatMap((it) => project.catalog.filesIn(it))
    .filter(
      (file) =>
        !path.basename(file).startsWith('.') && indexFolderOf(file) && project.catalog.candidates(file).length > 0,
    );
}

/** If the path is that of a task document: the folder where its index would be. */
export function indexFolderOf(file: string): string | undefined {
  return baseFolder(file, taskFormat());
}
