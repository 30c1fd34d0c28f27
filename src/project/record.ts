import path from 'node:path';
import { digest } from '../base/text.ts';
import type { Source } from '../markdown/source.ts';
import type { Repository } from './git/repository.ts';
import { Store, STORE_FOLDER } from './store.ts';

/** The version of a file that was last let through, kept under the git directory. */
interface VersionRecord {
  /** The blob that HEAD had for the file at the time. The record lapses when that changes. */
  head: string | null;
  /** With secrets masked. */
  text: string;
}

/** Returns false where there is no git directory to keep it in. */
export function writeRecord(repository: Repository, file: string, { text }: Source): boolean {
  if (!repository.gitDirectory()) return false;
  storeOf(repository).write(nameOf(repository, file), { head: repository.fileAt('HEAD', file)?.id ?? null, text });
  return true;
}

export function readRecord(repository: Repository, file: string): string | undefined {
  const store = storeOf(repository);
  const record = store.names().length > 0 ? store.read(nameOf(repository, file)) : undefined;
  return record?.head === (repository.fileAt('HEAD', file)?.id ?? null) ? record.text : undefined;
}

function storeOf({ layout }: Repository): Store<VersionRecord> {
  return new Store(path.join(layout.gitDirectory, STORE_FOLDER), ({ text }) => typeof text === 'string');
}

function nameOf(repository: Repository, file: string): string {
  return digest(repository.relative(file), 64);
}
