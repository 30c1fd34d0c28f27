import path from 'node:path';
import { foldersUpFrom } from '../../base/paths.ts';
import type { Project } from '../../project/project.ts';
import { Subject } from '../../project/subject.ts';
import { chooseFormat } from '../choose-format.ts';
import { Inspection } from '../inspection.ts';
import { baseFolder } from '../../project/formats.ts';

/** The files directly in a folder that are named like a format which is wanted, and get it. */
export function filesOfFormat(project: Project, folder: string, isWanted: (name: string) => boolean): Subject[] {
  return project.list(folder).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory() || !project.formats.namedLike(file).some(isWanted)) return [];
    const subject = new Subject(project, file);
    const format = chooseFormat(subject, 'found');
    return format && isWanted(format.name) ? subject : [];
  });
}

/** The nearest plan above a note, within the folders that the note's `files` name. */
export function planAbove({ subject: { project, folder, path: file }, format }: Inspection): Inspection | undefined {
  const base = file && !format.traits.kind && baseFolder(file, format);
  const folders = base ? foldersUpFrom(folder) : [];
  for (const above of folders.slice(0, folders.indexOf(base as string))) {
    const [plan] = filesOfFormat(project, above, (name) => project.formats.traitsOf(name).kind === 'plan');
    if (plan) return new Inspection(plan, chooseFormat(plan, 'found')!);
  }
  return undefined;
}
