// Where a skill's memory lies. All of it follows from the built-in schemas: their roles, signs and file names.
import path from 'node:path';
import type { Role } from '../../generated/annotations.ts';
import { traits } from '../../generated/schemas.js';
import { Inspection } from '../inspection.ts';
import { once } from '../../base/memo.ts';
import { baseFolder } from '../../project/formats.ts';
import type { Project } from '../../project/project.ts';
import { Subject } from '../../project/subject.ts';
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
    .flatMap((it) => filesIn(project, it))
    .filter((file) => indexFolderOf(file) !== undefined && !project.configAt(path.dirname(file)).ignores(file));
}

/** If the path is that of a task document: the folder where its index would be. */
export function indexFolderOf(file: string): string | undefined {
  return baseFolder(file, taskFormat());
}

/** The files directly in a folder that hold a task index. */
export function indexesIn(project: Project, folder: string): Inspection[] {
  return filesIn(project, folder).flatMap((file) => indexAt(project, file) ?? []);
}

/** Undefined unless the file's name, or the config, gives it a schema with a task index. */
function indexAt(project: Project, file: string): Inspection | undefined {
  const byName = baseFolder(file, indexFormat()) === undefined ? undefined : indexFormat();
  const format = formatOfNeighbour(project, file, byName);
  return format?.withRole('task-entry') && new Inspection(new Subject(project, file), format);
}

/** The config's word on a file, or else the usual format. `--schema` speaks only of the files being checked. */
export function formatOfNeighbour(project: Project, file: string, usual: Format | undefined): Format | undefined {
  const config = project.configAt(path.dirname(file));
  if (config.ignores(file)) return undefined;
  const configured = config.schemaFor(file);
  return configured ? project.formatNamed(configured, config.folder) : usual;
}

function filesIn(project: Project, folder: string): string[] {
  const entries = project.list(folder).filter((entry) => !entry.isDirectory() && !entry.name.startsWith('.'));
  return entries.map((entry) => path.join(folder, entry.name)).sort();
}
