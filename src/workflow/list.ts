// The work in flight: every note of every worktree.
import path from 'node:path';
import { distinct } from '../base/groups.ts';
import { isInside, relativePath } from '../base/paths.ts';
import { matchesOf } from '../base/text.ts';
import { type NoteState, stateOf, whenWritten } from '../evidence/note-state.ts';
import { isNotCurrent, searchFolder } from '../project/catalog/folders.ts';
import { realPath } from '../project/files.ts';
import { layoutAt } from '../project/git/layout.ts';
import type { Note } from '../project/note.ts';
import type { Project } from '../project/project.ts';
import { DAY_MS } from '../schema/dates.ts';
import { outsideName } from './excerpts.ts';
import { isAboutTask } from './find-handoff.ts';
import { noteForBranch } from './history.ts';
import { Phrases } from './phrases.ts';
import { workOf } from './resume/brief-work.ts';

export interface Listed {
  /** From its worktree's root. */
  file: string;
  /** From the current folder. */
  worktree: string;
  branch: string | null;
  state: NoteState;
  /** In days. */
  age: number | null;
  task: string | null;
  next: string | null;
  blocked: string[];
}

const STATES: NoteState[] = ['live', 'behind', 'abandoned', 'finished'];

export function listNotes(project: Project): Listed[] {
  const repository = project.repositoryAt(project.cwd);
  const own = repository?.root ?? project.cwd;
  const others = matchesOf(/^worktree (.+)/gm, repository?.git.text(['worktree', 'list', '--porcelain']) ?? '')
    .map(([, folder]) => realPath(folder!))
    .filter((folder) => folder !== own && layoutAt(folder));
  const roots = [own, ...others];
  const all = roots.flatMap((root) => {
    const isOwn = (file: string): boolean =>
      !roots.some((it) => it !== root && isInside(root, it) && isInside(it, file));
    const files = searchFolder(project, root).filter(
      (it) => isOwn(it) && !relativePath(root, path.dirname(it)).split('/').some(isNotCurrent),
    );
    project.expect(files);
    return files.flatMap((file) => {
      const found = project.catalog.open(file);
      return found && isAboutTask(found.format) ? { note: noteForBranch(found) ?? found, root } : [];
    });
  });
  // A worktree that has not touched a committed note has nothing of its own in it.
  const once = distinct(all, ({ note, root }) => `${relativePath(root, note.path!)}\0${note.markdown?.source.text}`);
  return once
    .map(({ note, root }) => describe(note, root))
    .sort((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state));
}

function describe(note: Note, root: string): Listed {
  const { task, next, blocked } = workOf(note, new Phrases('en'));
  const branch = note.repository?.head()?.branch;
  const written = whenWritten(note)?.time.getTime();
  return {
    file: outsideName(relativePath(root, note.path!)),
    worktree: outsideName(relativePath(note.project.realFolder(note.project.cwd), root) || '.'),
    branch: branch ? outsideName(branch) : null,
    state: stateOf(note),
    age: written === undefined ? null : Math.max(Math.floor((Date.now() - written) / DAY_MS), 0),
    task: task ?? (note.unreadable ? outsideName(`(${note.unreadable.message})`) : null),
    next: next[0] ?? null,
    blocked,
  };
}
