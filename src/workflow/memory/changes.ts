// A command plans all its changes, has them all checked, and only then writes the first.
import fs from 'node:fs';
import path from 'node:path';
import { Refusal, UsageError } from '../../base/errors.ts';
import { indexFormat } from '../../evidence/tasks.ts';
import { rawNotes } from '../../markdown/compare-notes.ts';
import { isInstructionFile } from '../../project/catalog/file-names.ts';
import { filesNear } from '../../project/catalog/folders.ts';
import type { Config } from '../../project/config.ts';
import { statOf } from '../../project/files.ts';
import { withLock } from '../../project/lock.ts';
import { Note } from '../../project/note.ts';
import { Project, type ProjectOptions } from '../../project/project.ts';
import { removeFile, replaceFile, requireReplaceable } from '../../project/write.ts';
import { readNone } from '../../read/scalars.ts';
import type { Format } from '../../schema/format.ts';
import { maskSecrets } from '../../secrets/redact.ts';
import { nameOfFile, shown } from '../excerpts.ts';
import { addedErrors, errorsIn, type LintMessage } from '../lint.ts';

export interface Change {
  file: string;
  text: string;
  /** The file as it was read. Absent for a new one, and at another path for one that moves here. */
  before?: Note;
  /** Without one, the text is only checked for limits and secrets. */
  format?: Format;
}

/** Upkeep that is due never keeps a lesson from being recorded, even where the config makes it an error. */
const UPKEEP_RULES = ['lesson-promotion', 'lesson-upkeep'];

export function changeOf(before: Note, after: Note): Change {
  return { file: before.path!, text: after.document.markdown.source.raw, before, format: before.format };
}

/** Throws a Refusal for the first change that may not be made. `home` is the folder of the know-how file. */
export function checkChanges(project: Project, home: string, changes: Change[]): void {
  for (const change of changes) {
    const { file, before } = change;
    for (const it of [file, before?.path ?? file]) requireOwnPath(project, home, it);
    if (before) requireEditable(before);
    checkText(project, change);
    if (before) requireReplaceable(before.path!, before.bytes);
  }
}

/** Writes in the order given, and last removes the files that moved. Put copies first, so that a kill loses nothing. */
export function makeChanges(project: Project, home: string, changes: Change[]): void {
  checkChanges(project, home, changes);
  for (const { file, text, before } of changes) {
    if (holds(file, text)) continue;
    if (before?.path === file) replaceFile(file, text, before.bytes);
    else replaceFile(file, text, undefined, before && statOf(before.path!));
  }
  for (const { file, before } of changes) if (before && before.path !== file) removeFile(before.path!, before.bytes);
}

/** Whether a regular file with just this text is there. */
export function holds(file: string, text: string): boolean {
  const [stats, bytes] = [statOf(file), Buffer.from(text)];
  return stats?.isFile() === true && stats.size === bytes.length && fs.readFileSync(file).equals(bytes);
}

/** Refuses a path that leads through a symbolic link below `home`, and the files that instruct an agent. */
export function requireOwnPath(project: Project, home: string, file: string): void {
  if (isInstructionFile(file)) throw new Refusal(`${shown(project, file)} instructs an agent, and is never edited`);
  for (let it = file; it.length > home.length; it = path.dirname(it)) {
    const stats = statOf(it);
    if (stats?.isSymbolicLink()) throw new Refusal(`${shown(project, it)} is a symbolic link, which is not followed`);
    if (it !== file && stats?.isDirectory() === false) throw new Refusal(`${shown(project, it)} is not a folder`);
  }
}

function checkText(project: Project, { file, text, before, format }: Change): void {
  const after = new Note(project, file, { content: text });
  const markdown = after.requireReadable();
  const refuse = (what: string): never => {
    throw new Refusal(`Nothing was written, since ${shown(project, file)} would ${what}`);
  };
  const [secret] = markdown.source.secrets;
  if (secret) refuse(`hold a secret (${secret.kind})`);
  if (before && rawNotes(before.markdown!) !== rawNotes(markdown)) refuse('lose lines of its manual notes');
  if (!format) return;

  const errors = errorsOf(after.in(format));
  const old = before && errors.length > 0 ? errorsOf(before.in(format)) : [];
  const added = addedErrors(old, errors);
  const error = added.find(({ message }) => !old.some((it) => it.message === message)) ?? added[0];
  if (error) refuse(`get an error: ${error.message} (${error.ruleId})`);
}

function errorsOf(note: Note): LintMessage[] {
  return errorsIn(note).filter((it) => !UPKEEP_RULES.includes(it.ruleId));
}

export type MemoryOptions = Pick<ProjectOptions, 'cwd' | 'schema' | 'preset'>;

/** An edit is judged by its text alone: until its last file is written, the paths in it may lead nowhere. */
export function projectForEdits(options: MemoryOptions): Project {
  return new Project({ ...options, git: false });
}

/** Reads a know-how file that is fit to be edited, and runs `work` on it. Unless that only looks, no other command may. */
export async function withMemory<Result>(
  file: string,
  options: MemoryOptions,
  work: (memory: Note) => Result,
  writes = true,
): Promise<Result> {
  const project = projectForEdits(options);
  const found = requireFile(project, file);
  const open = () => work(requireEditable(inspectMemory(project, found)));
  return writes ? withLock(found, open) : open();
}

export function inspectMemory(project: Project, file: string): Note {
  const memory = project.catalog.named(file);
  if (memory.format.withRole('lesson')) return memory;
  const names = indexFormat().traits.files!.join(', ');
  throw new UsageError(`${nameOfFile(memory)} is not a know-how file: name it like ${names}, or give its --schema`);
}

/** Refuses a symbolic link, a file that cannot be read, and one that holds a secret. */
export function requireEditable(note: Note): Note {
  const { source } = note.requireReadable();
  const [secret] = source.secrets;
  if (!secret) return note;
  const place = `${nameOfFile(note)}:${source.lineOf(secret)}`;
  throw new Refusal(`${place} holds a secret (${secret.kind}). Remove it first; nothing was written`);
}

/** An argument as a document holds it. Looked at before it is escaped, which could hide a secret from the scan. */
export function userText(name: string, given: string, config: Config): string {
  const lines = given.trim().split(/\r\n|\n|\r/);
  const text = lines.map((line) => line.trimEnd()).join('\n');
  if (!text || readNone(text) === '') throw new UsageError(`the ${name} is empty`);
  const [secret] = maskSecrets(text, config.allowedSecrets).secrets;
  if (secret) throw new Refusal(`The ${name} holds a secret (${secret.kind}). Say where it is kept instead`);
  return text;
}

function requireFile(project: Project, file: string): string {
  // A guard names its file from the skill's folder, and the agent works in the project's.
  const isBare = !statOf(project.resolve(file)) && file === path.basename(file);
  const [only, other] = isBare ? filesNear(project, project.cwd).filter((it) => path.basename(it) === file) : [];
  const absolute = only && !other ? only : project.requireFile(file);
  if (statOf(absolute)!.isDirectory()) throw new UsageError(`${file} is a folder: name the know-how file in it`);
  return absolute;
}
