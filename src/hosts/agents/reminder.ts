import path from 'node:path';
import { uncommittedWork, workIn } from '../../evidence/changed-files.ts';
import { isCode } from '../../project/file-kinds.ts';
import { statOf } from '../../project/files.ts';
import type { Project } from '../../project/project.ts';
import { nameOfFile } from '../../workflow/excerpts.ts';
import { findHandoffs } from '../../workflow/find-handoff.ts';
import type { State } from './state.ts';

/** Once in a conversation: it has changed code in a project that keeps a handoff, and left that as it was. */
export function reminder(project: Project, state: State): string | undefined {
  const { startedAt, turnStartedAt, hasReminded } = state.session;
  const repository = project.repositoryAt(project.cwd);
  if (!repository || !startedAt || !turnStartedAt || hasReminded) return undefined;
  const hasHeadMoved = (statOf(state.reflog)?.mtimeMs ?? 0) > turnStartedAt;
  // A commit's time is in whole seconds.
  const commits = (hasHeadMoved && repository.log.commitsAfter(new Date(turnStartedAt - 1000))) || [];
  const here = { project, folder: project.cwd };
  const written = [...uncommittedWork(here, isCode), ...(workIn(commits, here, isCode)?.files ?? [])].filter(
    (file) => timeOf(path.join(repository.root, file)) > turnStartedAt,
  );
  if (written.length === 0) return undefined;

  const notes = findHandoffs(project).map((note) => note);
  const [note] = notes;
  if (!note?.config.reminds || notes.some((it) => timeOf(it.path!) > startedAt)) return undefined;
  if (!state.remember({ hasReminded: true })) return undefined;
  return `this session has changed code, and ${nameOfFile(note)} is as it was. If the work is to go on later, ask for a fresh handoff. (Said once; "reminder": false in .handoff-lint.json turns it off.)`;
}

/** When a file was last written or, as far as its folder shows, removed. */
function timeOf(file: string): number {
  return statOf(file)?.mtimeMs ?? timeOf(path.dirname(file));
}
