import fs from 'node:fs';
import path from 'node:path';
import { attempt } from '../base/errors.ts';
import { MASK } from '../secrets/redact.ts';
import { asRefusal, refuse, uniqueName, writing } from './files.ts';

/**
 * Swaps in new content at once: whatever happens, the file is whole, either old or new.
 * `expected` is what the caller last read there, or undefined if there must be no such file yet.
 * A new file that takes the place of one elsewhere gets the mode and owner of that `original`.
 */
export function replaceFile(
  file: string,
  content: string | Uint8Array,
  expected: Uint8Array | undefined,
  original?: fs.Stats,
): void {
  const folder = path.dirname(file);
  const temporary = path.join(folder, `.write-${uniqueName()}.tmp`);
  try {
    requireUnmasked(file, content);
    const old = checkTarget(file, expected);
    fs.mkdirSync(folder, { recursive: true });
    writeDurably(temporary, content, old ?? original);
    // Writing takes time, in which someone else may have saved the file.
    checkTarget(file, expected);
    if (old) renameOver(temporary, file);
    else createFrom(temporary, file);
  } catch (error) {
    throw asRefusal(file, error);
  } finally {
    if (fs.existsSync(temporary)) fs.unlinkSync(temporary);
  }
}

/** Refuses now what `replaceFile` would refuse, for a caller that must write all of several files or none. */
export function requireReplaceable(file: string, expected: Uint8Array): void {
  writing(file, () => checkTarget(file, expected));
}

/** A mask in a user's file would stand where their text was. */
export function requireUnmasked(file: string, content: string | Uint8Array): void {
  if (Buffer.from(content).includes(MASK)) {
    throw refuse(file, 'the text holds U+FDD0, which stands in for a secret. Put the missing text in its place');
  }
}

/** Removes a file whose content is safe elsewhere, unless it has changed since it was read. */
export function removeFile(file: string, expected: Uint8Array): void {
  requireReplaceable(file, expected);
  writing(file, () => fs.unlinkSync(file));
}

function checkTarget(file: string, expected: Uint8Array | undefined): fs.Stats | undefined {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  if (!stats) {
    if (expected) throw refuse(file, 'it was removed since it was read');
    return undefined;
  }
  if (stats.isSymbolicLink()) throw refuse(file, 'it is a symbolic link');
  if (!stats.isFile()) throw refuse(file, 'it is not a regular file');
  if (!expected) throw refuse(file, 'it already exists');
  // A rename asks only for the folder's permission, so the file's own has to be looked at.
  if ((stats.mode & 0o222) === 0) throw refuse(file, 'it is read-only');
  fs.accessSync(file, fs.constants.W_OK);
  if (stats.size !== expected.length || !fs.readFileSync(file).equals(expected)) {
    throw refuse(file, 'it changed since it was read');
  }
  return stats;
}

function writeDurably(file: string, content: string | Uint8Array, old: fs.Stats | undefined): void {
  const descriptor = fs.openSync(file, 'wx', old ? 0o600 : 0o666);
  try {
    fs.writeFileSync(descriptor, content);
    if (old) {
      // Only root may give a file away. For anyone else it becomes theirs, as when an editor saves it.
      attempt(() => fs.fchownSync(descriptor, old.uid, old.gid));
      fs.fchmodSync(descriptor, old.mode & 0o7777);
    }
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Unlike a rename, a hard link fails if the name has been taken meanwhile. */
function createFrom(temporary: string, file: string): void {
  try {
    fs.linkSync(temporary, file);
  } catch {
    // Some file systems have no hard links. Claiming the name first also fails if it is taken.
    fs.closeSync(fs.openSync(file, 'wx'));
    fs.renameSync(temporary, file);
  }
}

const PATIENCE_MS = 2000;

/** Windows refuses while another process has the file open, as a virus scanner or an indexer briefly does. */
function renameOver(temporary: string, file: string): void {
  for (const deadline = Date.now() + PATIENCE_MS; ; Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50)) {
    try {
      return fs.renameSync(temporary, file);
    } catch (error) {
      if (process.platform !== 'win32' || !/EPERM|EBUSY|EACCES/.test(String(error))) throw error;
      if (Date.now() > deadline) throw refuse(file, 'another program has it open');
    }
  }
}
