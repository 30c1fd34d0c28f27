import { attempt, catching } from '../base/errors.ts';
import { decodeBytes } from '../base/text.ts';

export const MAX_FILE_BYTES = 1024 * 1024;
export const MAX_NESTING = 64;
/** Each costs some kilobytes of memory, and 1 MiB has room for a third of a million. */
export const MAX_BLOCKS = 60_000;
/** Blocks, lines and inline marks together, since each makes a node or two of the tree. */
export const MAX_PIECES = 150_000;
export const MAX_FRONT_MATTER_BYTES = 16 * 1024;

/** A file that cannot be checked at all. */
export class Unreadable extends Error {
  constructor(
    message: string,
    readonly hint: string,
  ) {
    super(message);
  }
}

export class SymbolicLink extends Unreadable {
  constructor() {
    super('The file is a symbolic link, which is not followed', 'Replace the link with a regular file.');
  }
}

export function nestedTooDeeply(): Unreadable {
  return new Unreadable(
    `The file nests lists, quotes or emphasis past the limit of ${MAX_NESTING} levels`,
    'Flatten it, or put the text in a code block.',
  );
}

export function tooMany(limit: number, what: string): Unreadable {
  return new Unreadable(
    `The file has more than the limit of ${limit} ${what}`,
    'Move logs and old entries to another file, or put them in a code block.',
  );
}

export function decode(content: string | Uint8Array): string {
  if (Buffer.byteLength(content) > MAX_FILE_BYTES) {
    throw new Unreadable('The file is larger than the limit of 1 MiB', 'Move logs and old entries to another file.');
  }
  const text = typeof content === 'string' ? content : attempt(() => decodeBytes(content, true));
  if (text !== undefined && !text.includes('\0')) return text;
  const cause = text
    ? 'holds NUL bytes, as binary files do, and UTF-16 with no byte order mark'
    : 'is binary, or in another encoding';
  throw new Unreadable(`The file is not UTF-8 text: it ${cause}`, 'Save it as UTF-8.');
}

/** Runs something that reads a file, and gives the reason instead where the file cannot be read. */
export function orUnreadable<Result>(read: () => Result): Result | Unreadable {
  return catching(Unreadable, read, (error) => error);
}
