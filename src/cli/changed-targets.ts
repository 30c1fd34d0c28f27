import path from 'node:path';
import { UsageError } from '../base/errors.ts';
import { changedHandoffs } from '../project/changes/changed-handoffs.ts';
import { isInDependencies } from '../project/discovery/dependencies.ts';
import { statOf } from '../project/files.ts';
import type { Repository } from '../project/git/repository.ts';
import { orUnreadable, type Project } from '../project/project.ts';
import { mayBeHandoffIn } from '../project/discovery/search.ts';

/** The handoff files in a folder that differ from the base, or else from HEAD. One that git does not track does. */
export function changedUnder(project: Project, folder: string, onProblem: (message: string) => void): string[] {
  const repository = repositoryFor(project, folder);
  const uncommitted = changedHandoffs(project, onProblem, folder);
  if (!uncommitted) throw new UsageError('--changed: git cannot tell what has changed here');
  const { base } = project.options;
  const committed = (base === undefined ? [] : repository.committedSince(base))
    .map((file) => path.join(repository.root, file))
    .filter((file) => mayBeHandoffIn(project, path.dirname(file))(file))
    .filter((file) => !isInDependencies(path.dirname(file), repository.root));
  const scope = repository.relative(folder);
  const files = [...new Set([...uncommitted, ...committed])]
    .map((file) => repository.relative(file))
    .filter((file) => !scope || file.startsWith(`${scope}/`))
    .map((file) => path.join(folder, file.slice(scope.length)))
    .filter(statOf)
    .sort();
  project.expect(files);
  return files.filter((file) => hasChanged(project, file));
}

export function hasChanged(project: Project, file: string): boolean {
  const old = repositoryFor(project, path.dirname(file)).fileAt(project.options.base ?? 'HEAD', file)?.content;
  const now = orUnreadable(() => project.read(file));
  return !old || now instanceof Error || Buffer.compare(old, now) !== 0;
}

function repositoryFor(project: Project, folder: string): Repository {
  const repository = project.repositoryAt(folder);
  if (!repository) throw new UsageError('--changed needs git and a repository');
  return project.requireBase(repository);
}
