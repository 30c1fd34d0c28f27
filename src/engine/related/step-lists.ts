import path from 'node:path';
import { Inspection } from '../inspection.ts';
import type { Project } from '../../project/project.ts';
import { Subject } from '../../project/subject.ts';

/** The files in a folder that hold steps, by the config or by their name, whether or not a handoff is beside them yet. */
export function stepListsIn(project: Project, folder: string): Inspection[] {
  const config = project.configAt(folder);
  return project.list(folder).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) return [];
    const configured = config.schemaFor(file);
    const formats = configured
      ? [project.formatNamed(configured, config.folder)]
      : project.formats
          .namedLike(file)
          .filter((name) => !project.formats.traitsOf(name).kind)
          .map((name) => project.formats.get(name));
    const format = formats.find((it) => it.withRole('step'));
    return format && !config.ignores(file) ? new Inspection(new Subject(project, file), format) : [];
  });
}
