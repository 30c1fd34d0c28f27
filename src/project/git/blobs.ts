import { once } from '../../base/memo.ts';
import type { Git } from './git.ts';

export const MAX_BLOB_BYTES = 2 ** 20;
/** How git names the index in `source:path`. */
export const INDEX = ':0';
const CHUNK_PATHS = 1000;
/** Git reads a path's folders anew for each name. For this many files it is quicker to list the tree once. */
const MANY_PATHS = 100;
const CHUNK_BYTES = 32 * MAX_BLOB_BYTES;

export interface Blob {
  id: string;
  /** Absent when the blob is larger than `MAX_BLOB_BYTES`. */
  content?: Uint8Array;
}

/** The files of one tree, or of the index, fetched together with those that will be asked for next. */
export class Blobs {
  readonly #held = new Map<string, Blob | undefined>();
  readonly #alreadyRead = new Set<string>();

  /** `source` is what git takes before the colon of `source:path`. All paths are root-relative. */
  constructor(
    private readonly git: Git,
    private readonly source: string,
    private readonly expected: ReadonlySet<string>,
  ) {}

  read(file: string): Blob | undefined {
    if (!this.#held.has(file) && this.expected.has(file)) {
      this.#forgetRead();
      this.#fetch(this.#chunkFrom(file));
    }
    if (!this.#held.has(file)) this.#fetch([file]);
    this.#alreadyRead.add(file);
    return this.#held.get(file);
  }

  /** Whether the file is known to be absent. Spends no process on an unexpected one. */
  lacks(file: string): boolean {
    return (this.#held.has(file) || this.expected.has(file)) && this.read(file) === undefined;
  }

  #forgetRead(): void {
    for (const file of this.#alreadyRead) if (this.#held.get(file)) this.#held.delete(file);
  }

  /** This file, the expected ones after it, then any before it that were passed over. */
  #chunkFrom(file: string): string[] {
    const expected = [...this.expected];
    const position = expected.indexOf(file);
    const passedOver = expected.slice(0, position).filter((other) => !this.#alreadyRead.has(other));
    const wanted = [...expected.slice(position), ...passedOver];
    return wanted.filter((other) => !this.#held.has(other)).slice(0, CHUNK_PATHS);
  }

  /** Output is cut off at a limit, so this may hold only the first files; the others come with a later chunk. */
  #fetch(files: string[]): void {
    const ids = this.source !== INDEX && files.length >= MANY_PATHS ? this.#ids() : undefined;
    const names = files.map((file) => ids?.get(file) ?? `${this.source}:${file}`);
    // Only git 2.38 and later knows -z here, so it is kept for the names that need it.
    const needsNul = names.some((name) => /[\r\n]/.test(name));
    const { output } = this.git.run(['cat-file', '--batch', ...(needsNul ? ['-z'] : [])], {
      input: names.map((name) => name + (needsNul ? '\0' : '\n')).join(''),
      maxBytes: Math.min(CHUNK_BYTES, (files.length + 1) * MAX_BLOB_BYTES),
    });

    let offset = 0;
    for (const [index, file] of files.entries()) {
      const answer = readAnswer(output, offset, names[index]!);
      if (!answer) break;
      this.#held.set(file, answer.blob);
      offset = answer.end;
    }
    // Git failed outright, and would again for each of the others.
    if (offset === 0) for (const file of files) this.#held.set(file, undefined);
  }

  readonly #ids = once(() => {
    const entries = this.git.records(['ls-tree', '-r', '-z', this.source]) ?? [];
    const ids = new Map<string, string>();
    for (const entry of entries) {
      const tab = entry.indexOf('\t');
      const file = entry.slice(tab + 1);
      if (this.expected.has(file)) ids.set(file, entry.slice(entry.lastIndexOf(' ', tab) + 1, tab));
    }
    return ids;
  });
}

/** One answer of `cat-file --batch`, or undefined where the output stops short of it. */
function readAnswer(output: Buffer, offset: number, name: string): { blob?: Blob; end: number } | undefined {
  const missing = Buffer.from(`${name} missing\n`);
  if (missing.equals(output.subarray(offset, offset + missing.length))) return { end: offset + missing.length };

  const start = output.indexOf('\n', offset) + 1;
  if (start === 0) return undefined;
  const [, id, type, size] = /^(\w+) (\w+) (\d+)\n/.exec(output.toString('latin1', offset, start)) ?? [];
  if (id === undefined) return { end: start };

  const end = start + Number(size) + 1;
  if (type !== 'blob') return { end };
  if (Number(size) > MAX_BLOB_BYTES) return { blob: { id }, end };
  if (end > output.length) return undefined;
  // A copy, so that one file does not keep the whole output alive.
  return { blob: { id, content: Buffer.from(output.subarray(start, end - 1)) }, end };
}
