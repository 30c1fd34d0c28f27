import path from 'node:path';
import { Refusal, UsageError } from '../../base/errors.ts';
import { relativePath } from '../../base/paths.ts';
import { indexFormat } from '../../evidence/tasks.ts';
import { filesNear } from '../../project/catalog/search.ts';
import type { Config } from '../../project/config.ts';
import { statOf } from '../../project/files.ts';
import { withLock } from '../../project/lock.ts';
import type { Note } from '../../project/note.ts';
import { Project, type ProjectOptions } from '../../project/project.ts';
import { readNone } from '../../read/scalars.ts';
import { maskSecrets } from '../../secrets/redact.ts';
import { nameOfFile, outsideName } from '../excerpts.ts';

export type MemoryOptions = Pick<ProjectOptions, 'cwd' | 'schema' | 'preset'>;

/** An edit is judged by its text alone: until its last file is written, the paths in it may lead nowhere. */
export function projectForEdits(options: MemoryOptions): Project {
  return new Project({ ...options, git: false });
}

/** Reads a know-how file and runs `work` on it, while no other command does. */
export function withMemory<Result>(
  file: string,
  options: MemoryOptions,
  work: (memory: Note) => Result,
): Promise<Result> {
  const project = projectForEdits(options);
  return withLock(requireFile(project, file), () => work(openMemory(project, file)));
}

/** A know-how file that is fit to be edited. */
export function openMemory(project: Project, file: string): Note {
  const memory = inspectMemory(project, requireFile(project, file));
  requireEditable(memory);
  return memory;
}

export function inspectMemory(project: Project, file: string): Note {
  const memory = project.catalog.named(file);
  if (memory.format.withRole('lesson')) return memory;
  const names = indexFormat().traits.files!.join(', ');
  throw new UsageError(`${nameOfFile(memory)} is not a know-how file: name it like ${names}, or give its --schema`);
}

/** Refuses a symbolic link, a file that cannot be read, and one that holds a secret. */
export function requireEditable(note: Note): void {
  const { source } = note.requireReadable();
  const [secret] = source.secrets;
  if (!secret) return;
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

/** A path as a report shows it. */
export function shown(project: Project, file: string): string {
  return outsideName(relativePath(project.cwd, file) || '.');
}

function requireFile(project: Project, file: string): string {
  // A guard names its file from the skill's folder, and the agent works in the project's.
  const isBare = !statOf(project.resolve(file)) && file === path.basename(file);
  const [only, other] = isBare ? filesNear(project, project.cwd).filter((it) => path.basename(it) === file) : [];
  const absolute = only && !other ? only : project.requireFile(file);
  if (statOf(absolute)!.isDirectory()) throw new UsageError(`${file} is a folder: name the know-how file in it`);
  return absolute;
}
