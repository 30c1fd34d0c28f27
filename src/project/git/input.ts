import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** Linux takes 128 KiB in one argument. */
const LONGEST_ARGUMENT = 100_000;

/**
 * The descriptor of a nameless file that holds the text, to be a process's standard input: in Codex's sandbox a pipe
 * to a child never closes. Undefined where no temporary file can be written.
 */
export function openInput(text: string): number | undefined {
  const file = path.join(os.tmpdir(), `handoff-lint-${process.pid}-${Math.random().toString(36).slice(2)}`);
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(file, 'wx+', 0o600);
    fs.unlinkSync(file);
    // Written at a position, which leaves the descriptor's own at the start.
    if (fs.writeSync(descriptor, text, 0) === Buffer.byteLength(text)) return descriptor;
  } catch {
    // A read-only or full disk.
  }
  if (descriptor !== undefined) fs.closeSync(descriptor);
  return undefined;
}

/** Where no file can be written, as in Codex's read-only sandbox: what makes `sh` hand the text to git, if it can. */
export function shellArguments(text: string, gitArguments: string[]): string[] | undefined {
  const fits = process.platform !== 'win32' && !text.includes('\0') && Buffer.byteLength(text) <= LONGEST_ARGUMENT;
  return fits ? ['-c', 'printf %s "$0" | git "$@"', text, ...gitArguments] : undefined;
}
