import path from 'node:path';
import { UsageError } from '../../base/errors.ts';
import { isCommitted } from '../../project/catalog/changed.ts';
import { searchFolder } from '../../project/catalog/search.ts';
import { statOf } from '../../project/files.ts';
import { Note } from '../../project/note.ts';
import type { Project } from '../../project/project.ts';
import type { Protocol } from './clients/client.ts';
import type { EventOf } from './events.ts';
import type { NotesWatch } from './notes-watch.ts';
import { fileBehind, mayBeHandoff } from './relevance.ts';
import type { State } from './state.ts';
import type { Turn } from './turn.ts';

/** What the answer to one event draws on. */
export interface HookContext {
  client: Protocol;
  state: State;
  project: Project;
  watch: NotesWatch;
  turn: Turn;
  /** Hears why a part of the project could not be checked. */
  onProblem: (message: string) => void;
}

/** Each file once, however its folder is reached. One under a bad config is left out, so that the rest is checked. */
export function notesAt({ project, onProblem }: HookContext, files: string[]): Note[] {
  const real = new Set(files.map((file) => path.join(project.realFolder(path.dirname(file)), path.basename(file))));
  project.expect([...real]);
  return [...real].flatMap((file) => {
    try {
      return new Note(project, file);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      onProblem(error.message);
      return [];
    }
  });
}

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

/** Whether the file is there, and is not simply the version of a commit that git held before this turn. */
export function isOwnWork({ project, turn }: HookContext, { path: file }: Note): boolean {
  return statOf(file!) !== undefined && (turn.committedFiles.includes(file!) || !isCommitted(project, file!));
}
