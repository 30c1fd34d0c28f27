import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { faultOf, Refusal } from '../../base/errors.ts';
import { isInside, withSlashes } from '../../base/paths.ts';
import { asRefusal, isLink, writing } from '../../project/files.ts';
import { removeFile, replaceFile, requireReplaceable } from '../../project/write.ts';
import type { Site } from './site.ts';

export interface FileOutcome {
  /** Relative to the current folder. */
  path: string;
  status: 'created' | 'updated' | 'removed' | 'unchanged';
  /** Something that the user should know or still has to do. */
  note?: string;
}

/** What is to happen to one file. With none of `after`, `removes` and `movedFrom` it stays as it is. */
export interface Step {
  file: string;
  before?: string;
  after?: string;
  removes?: boolean;
  movedFrom?: string;
  executable?: boolean;
  /** Whether a line of the user's in it goes on running the command. */
  isInUse?: boolean;
  note?: string;
}

export function carryOut(steps: Step[], site: Site, dryRun: boolean): FileOutcome[] {
  const writes = steps
    .filter((step) => step.movedFrom ?? step.removes ?? changesText(step))
    .map((step) => ({ ...step, file: resolveInProject(step, site) }));
  if (!dryRun) {
    writeAllOrNone(writes);
    for (const { file, removes } of steps) if (removes) removeIfEmpty(path.dirname(file), site);
  }

  return steps.map((step) => ({
    path: withSlashes(path.relative(site.cwd, step.file)),
    status: statusOf(step, steps),
    ...(step.note && { note: step.note }),
  }));
}

/** A step that adds a file of ours, or renews one that passes `isOurs`. The user's own version stays. */
export function addFile(file: string, text: string, isOurs: (found: string) => boolean = () => false): Step {
  const before = readEditable(file);
  if (before === undefined) return { file, after: text };
  if (isSameText(before, text)) return { file };
  if (isOurs(before)) return { file, before, after: text };
  return { file, note: 'Kept, since it differs from what setup would write. For that, delete it and run setup again.' };
}

/** The step, if there is such a file, that removes it unless it is the user's. Setup makes no links. */
export function dropFile(file: string, isOurs: (found: string) => boolean): Step[] {
  const before = readEditable(file);
  if (before === undefined) return [];
  if (isOurs(before) && !isLink(file)) return [{ file, before, removes: true }];
  return [{ file, note: 'Kept, since you have changed it or what it belongs to.' }];
}

export function isSameText(one: string, other: string): boolean {
  return withPlainLineEnds(one) === withPlainLineEnds(other);
}

/** Without what git or an editor changes unasked. */
export function withPlainLineEnds(text: string): string {
  return text.replaceAll('\r\n', '\n').trim();
}

/** A file's text, BOM included, or `undefined` when there is no such file. */
export function readEditable(file: string): string | undefined {
  const bytes = readBytes(file);
  if (bytes && !isUtf8(bytes)) throw new Refusal(`Cannot change ${file}: it is not UTF-8 text`);
  return bytes?.toString();
}

export function readBytes(file: string): Buffer | undefined {
  const stats = writing(file, () => fs.statSync(file, { throwIfNoEntry: false }));
  if (stats && !stats.isFile()) throw new Refusal(`Cannot change ${file}: it is not a regular file`);
  return stats && writing(file, () => fs.readFileSync(file));
}

/** Resolves the links in a path whose last parts need not exist yet. */
export function resolveLinks(file: string): string {
  if (fs.existsSync(file)) return fs.realpathSync.native(file);
  const folder = resolveLinks(path.dirname(file));
  if (fs.existsSync(folder) && !fs.statSync(folder).isDirectory())
    throw new Refusal(`Cannot write ${file}: ${folder} is not a folder`);
  const resolved = path.join(folder, path.basename(file));
  if (isLink(resolved)) throw new Refusal(`Cannot write through ${file}: it is a broken symbolic link`);
  return resolved;
}

export function isInProject({ root, gitFolder }: Site, file: string): boolean {
  return isInside(root, file) || (gitFolder !== undefined && isInside(gitFolder, file));
}

function resolveInProject({ file, before }: Step, site: Site): string {
  // A new file may take the name of a link that an earlier step moves away, so that link is not followed.
  const real = before === undefined && fs.existsSync(file) ? file : resolveLinks(file);
  if (isInProject(site, real)) return real;
  throw new Refusal(`Cannot write ${file}: a symbolic link leads out of the project, to ${real}`);
}

export function changesText({ before, after }: Step): boolean {
  return after !== undefined && after !== before;
}

function statusOf(step: Step, steps: Step[]): FileOutcome['status'] {
  if (step.removes) return step.movedFrom ? 'updated' : 'removed';
  if (!step.movedFrom && !changesText(step)) return 'unchanged';
  return step.before !== undefined || steps.some((other) => other.movedFrom === step.file) ? 'updated' : 'created';
}

type Undo = () => void;

function writeAllOrNone(steps: Step[]): void {
  const undos: Undo[] = [];
  // Edits go last: putting one back takes room on the disk, which may be the very thing that ran out.
  const isEdit = ({ before, removes }: Step) => Number(before !== undefined && !removes);
  for (const step of steps.toSorted((a, b) => isEdit(a) - isEdit(b))) {
    try {
      write(step, undos);
    } catch (error) {
      const left = undos.reverse().flatMap((undo) => faultOf(Error, undo) ?? []);
      throw new Refusal([(asRefusal(step.file, error) as Error).message, ...left].join('. Not undone: '));
    }
  }
  for (const { file, removes } of steps) if (removes) fs.rmSync(asideOf(file));
}

/** Where a file waits until all else has worked, so that putting it back takes no room and keeps its mode. */
function asideOf(file: string): string {
  return `${file}.${process.pid}.removed`;
}

function write({ file, before, after, removes, movedFrom, executable }: Step, undos: Undo[]): void {
  makeFolder(path.dirname(file), undos);
  if (removes) {
    requireReplaceable(file, Buffer.from(before!));
    fs.renameSync(file, asideOf(file));
    undos.push(() => fs.renameSync(asideOf(file), file));
  }
  if (movedFrom) {
    fs.renameSync(movedFrom, file);
    undos.push(() => fs.renameSync(file, movedFrom));
  }
  if (after !== undefined) {
    replaceFile(file, after, before === undefined ? undefined : Buffer.from(before));
    const written = Buffer.from(after);
    undos.push(() => (before === undefined ? removeFile(file, written) : replaceFile(file, before, written)));
  }
  if (executable) fs.chmodSync(file, 0o755);
}

function makeFolder(folder: string, undos: Undo[]): void {
  if (fs.existsSync(folder)) return;
  makeFolder(path.dirname(folder), undos);
  fs.mkdirSync(folder);
  undos.push(() => fs.rmdirSync(folder));
}

function removeIfEmpty(folder: string, site: Site): void {
  if (folder === site.root || (site.gitFolder && isInside(site.gitFolder, folder))) return;
  if (!faultOf(Error, () => fs.rmdirSync(folder))) removeIfEmpty(path.dirname(folder), site);
}
