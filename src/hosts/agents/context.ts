import path from 'node:path';
import { catching, UsageError } from '../../base/errors.ts';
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
  const passOver = ({ message }: Error) => void onProblem(message);
  return [...real].flatMap((file) => catching(UsageError, () => new Note(project, file), passOver) ?? []);
}

/** The possible handoff files that a tool call changes, each with the path that the call gave for it. */
export function writtenHandoffs(
  project: Project,
  { paths, sought }: EventOf<'before-write' | 'after-write'>,
): { given: string; file: string }[] {
  const mayBeOurs = (file: string): boolean => mayBeHandoff(file, project.formats);
  const ending = sought && path.sep + path.normalize(sought);
  const found = ending ? searchFolder(project, project.cwd).filter((file) => file.endsWith(ending)) : [];
  return paths.flatMap((given) => [fileBehind(given, mayBeOurs) ?? [], found].flat().map((file) => ({ given, file })));
}

/** Whether the file is there, and is not simply the version of a commit that git held before this turn. */
export function isOwnWork({ project, turn }: HookContext, { path: file }: Note): boolean {
  return statOf(file!) !== undefined && (turn.committedFiles.includes(file!) || !isCommitted(project, file!));
}
