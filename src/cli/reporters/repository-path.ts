import { relativePath } from '../../base/paths.ts';
import type { Project } from '../../project/project.ts';
import { oneLine } from '../output.ts';

/** A code host finds a file by its path from the top of the repository, whichever folder the check ran in. */
export function repositoryPath(project: Project, reportedPath: string): string {
  const root = project.repositoryAt(project.cwd)?.root;
  return root ? oneLine(relativePath(root, project.resolve(reportedPath))) : reportedPath;
}
