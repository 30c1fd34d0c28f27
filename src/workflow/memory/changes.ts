// A command plans all its changes, has them all checked, and only then writes the first.
import fs from 'node:fs';
import path from 'node:path';
import { Refusal } from '../../base/errors.ts';
import { rawNotes } from '../../markdown/compare-notes.ts';
import { isInstructionFile } from '../../project/catalog/file-names.ts';
import { statOf } from '../../project/files.ts';
import { Note } from '../../project/note.ts';
import type { Project } from '../../project/project.ts';
import { removeFile, replaceFile, requireReplaceable } from '../../project/write.ts';
import type { Format } from '../../schema/format.ts';
import { addedErrors, errorsIn, type LintMessage } from '../lint.ts';
import { requireEditable, shown } from './open.ts';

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
