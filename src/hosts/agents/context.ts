// What the answers to all events share.
import path from 'node:path';
import { catching, UsageError } from '../../base/errors.ts';
import { firstFew } from '../../base/text.ts';
import { isCommitted } from '../../project/catalog/changed.ts';
import { searchFolder } from '../../project/catalog/folders.ts';
import { statOf } from '../../project/files.ts';
import { Note } from '../../project/note.ts';
import type { Project } from '../../project/project.ts';
import { nameOfFile } from '../../workflow/excerpts.ts';
import { type Linted, lintNote } from '../../workflow/lint.ts';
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
  return statOf(file!) !== undefined && (turn.committedFiles().has(file!) || !isCommitted(project, file!));
}

const MOST_FINDINGS = 20;

/** Checks those of the files that are handoffs. */
export function lintHandoffs(notes: Note[], lint = lintNote): Linted[] {
  return notes.flatMap((file) => {
    const note = file.openAs('found');
    return note ? { note, messages: lint(note) } : [];
  });
}

/** The findings as an agent reads them: errors first, each with its hint. Empty when there is none. */
export function listFindings(files: Linted[]): string {
  const findings = files
    .flatMap(({ note, messages }) => messages.map((it) => ({ name: nameOfFile(note), ...it })))
    .sort((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));
  const lines = findings.map((it) =>
    `${it.name}:${it.line}:${it.column}  ${it.severity}  ${it.message}  ${it.ruleId}\n  ${it.hint}`.trimEnd(),
  );
  return firstFew(lines, MOST_FINDINGS, (count) => `… and ${count} more: run handoff-lint.`).join('\n');
}
