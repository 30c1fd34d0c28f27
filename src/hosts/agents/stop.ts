import path from 'node:path';
import { oncePerKey } from '../../base/memo.ts';
import type { Repository } from '../../project/git/repository.ts';
import type { Project } from '../../project/project.ts';
import { searchFolder } from '../../project/search.ts';
import { lintHandoffs, listFindings } from './findings.ts';
import { block, type Reply, silence } from './replies.ts';

/** Catches what no write hook saw, such as a write from a shell. */
export function atStop(project: Project): Reply {
  const errors = lintHandoffs(project, changedHandoffs(project)).map(({ inspection, messages }) => ({
    inspection,
    messages: messages.filter(({ severity }) => severity === 'error'),
  }));
  const findings = listFindings(project, errors);
  if (!findings) return silence;
  return block(`a changed handoff file has errors. Mend them before you stop, or tell the user why not.\n${findings}`);
}

/** Untracked and git-ignored files differ from HEAD too, and so does every file where there is no HEAD. */
function changedHandoffs(project: Project): string[] {
  const own = project.repositoryAt(project.cwd);
  const unchangedIn = oncePerKey((root) => unchangedFiles(project.repositoryAt(root)!));
  return searchFolder(project, own?.root ?? project.cwd).filter((file) => {
    const repository = project.repositoryOf(file);
    if (!repository) return true;
    // A worktree inside the project is another session's.
    if (own && repository !== own && isLinkedWorktree(repository)) return false;
    return !unchangedIn(repository.root).has(repository.relative(file));
  });
}

function unchangedFiles(repository: Repository): Set<string> {
  const files = new Set(repository.trackedFiles());
  const { staged = [], unstaged = [] } = repository.changes() ?? {};
  for (const file of [...staged, ...unstaged]) files.delete(file);
  return files;
}

function isLinkedWorktree(repository: Repository): boolean {
  return path.basename(path.dirname(repository.gitDirectory() ?? '')) === 'worktrees';
}
