import fs from 'node:fs';
import path from 'node:path';
import type { Source } from '../markdown/source.ts';
import { statOf } from './files.ts';
import type { Repository } from './git/repository.ts';
import { replaceFile, STORE_FOLDER } from './write.ts';

/** The version of a file that was last let through, kept under the git directory. */
interface VersionRecord {
  version: 1;
  /** The blob that HEAD had for the file at the time. The record lapses when that changes. */
  head: string | null;
  /** With secrets masked. */
  text: string;
}

/** Returns false where there is no git directory to keep it in. */
export function writeRecord(repository: Repository, file: string, source: Source): boolean {
  const where = recordPath(repository, file);
  if (!where) return false;
  const record: VersionRecord = { version: 1, head: repository.fileAt('HEAD', file)?.id ?? null, text: source.text };
  const old = statOf(where)?.isFile() ? fs.readFileSync(where) : undefined;
  replaceFile(where, JSON.stringify(record), old);
  return true;
}

export function readRecord(repository: Repository, file: string): string | undefined {
  const gitDirectory = repository.gitDirectory();
  if (!gitDirectory || !fs.existsSync(path.join(gitDirectory, STORE_FOLDER))) return undefined;
  try {
    const record = JSON.parse(fs.readFileSync(recordPath(repository, file)!, 'utf8')) as VersionRecord;
    const isCurrent = record.head === (repository.fileAt('HEAD', file)?.id ?? null);
    return isCurrent && typeof record.text === 'string' ? record.text : undefined;
  } catch {
    // With no usable record, HEAD's copy is the previous version.
    return undefined;
  }
}

function recordPath(repository: Repository, file: string): string | undefined {
  const gitDirectory = repository.gitDirectory();
  // Loaded only here, since it takes longer than most rules do.
  const { createHash } = process.getBuiltinModule('node:crypto');
  const name = createHash('sha256').update(repository.relative(file)).digest('hex');
  return gitDirectory && path.join(gitDirectory, STORE_FOLDER, `${name}.json`);
}
