import path from 'node:path';
import { searchFolder } from '../../project/catalog/search.ts';
import type { Project } from '../../project/project.ts';
import type { EventOf } from './events.ts';
import { fileBehind, mayBeHandoff } from './relevance.ts';

/** The possible handoff files that a tool call changes, each with the path that the call gave for it. */
export function writtenHandoffs(
  project: Project,
  { paths, sought }: EventOf<'before-write' | 'after-write'>,
): { given: string; file: string }[] {
  const mayBeOurs = (file: string): boolean => project.formats.namedLike(file).length > 0 || mayBeHandoff(file);
  const ending = sought && path.sep + path.normalize(sought);
  const found = ending ? searchFolder(project, project.cwd).filter((file) => file.endsWith(ending)) : [];
  return paths.flatMap((given) => {
    const files = [fileBehind(given, mayBeOurs) ?? [], found].flat();
    return files.map((file) => ({ given, file }));
  });
}
