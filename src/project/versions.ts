// The history of a project's handoffs. Each version is a file that appears whole and never changes, so writers need no
// lock and a kill leaves nothing half done. Its name says enough to find and to prune it without reading it.
import fs from 'node:fs';
import path from 'node:path';
import { Refusal } from '../base/errors.ts';
import { oncePerObject } from '../base/memo.ts';
import { digest } from '../base/text.ts';
import type { Source } from '../markdown/source.ts';
import { redact } from '../secrets/redact.ts';
import { listFolder, statOf } from './files.ts';
import { type Layout, readText } from './git/layout.ts';
import type { Repository } from './git/repository.ts';
import type { Project } from './project.ts';
import { replaceFile, STORE_FOLDER } from './write.ts';

export interface Version {
  id: string;
  time: Date;
  /** From the repository's root. */
  file: string;
  /** Null for a detached HEAD. */
  branch: string | null;
  /** Whether `finish` ended the task with it. */
  finished: boolean;
  /** Whether this worktree kept it. In another, a file that git does not track is another file. */
  isLocal: boolean;
  /** With secrets masked. */
  text: string;
}

/** What a version's name says. The file, branch and text are digests. */
interface Entry {
  name: string;
  time: number;
  file: string;
  branch: string;
  text: string;
  finished: boolean;
}

/** Null stands for a detached HEAD, and what is left out for any. */
interface Query {
  file?: string;
  branch?: string | null;
  text?: string;
  finished?: boolean;
}

const LAYOUT_VERSION = 1;
const MOST_PER_FILE = 50;
const MOST_IN_ALL = 500;
const MOST_BYTES = 32 * 2 ** 20;
const ABANDONED_MS = 3_600_000;
const NAME = /^(\d{13,15})-([\da-f]{16})-([\da-f]{16})-([\da-f]{16})(-finished)?\.json$/;

export class Versions {
  /** The stored files that were passed over, since they are damaged or a later release wrote them. */
  readonly unreadable = new Set<string>();
  readonly #repository: Repository;
  readonly #folder: string;
  readonly #worktree: string;

  constructor(repository: Repository, { gitDirectory, commonDirectory }: Layout) {
    this.#repository = repository;
    this.#folder = path.join(commonDirectory, STORE_FOLDER, 'history');
    this.#worktree = gitDirectory === commonDirectory ? '' : digest(path.basename(gitDirectory));
  }

  /** Newest first. Each is read when it is reached. */
  *find(query: Query = {}): Generator<Version, undefined> {
    const entries = this.#entries();
    if (entries.length === 0) return;
    const wanted = Object.entries({ ...query, ...this.#digests(query) }).filter(([, value]) => value !== undefined);
    for (const entry of entries) {
      const version = wanted.every(([key, value]) => entry[key as keyof Entry] === value) && this.#read(entry);
      if (version) yield version;
    }
  }

  newest(query: Query): Version | undefined {
    return this.find(query).next().value;
  }

  /** Does nothing if it is the branch's newest version already, and `finished` says nothing new. Throws a Refusal. */
  keep(file: string, { text }: Source, branch: string | null, finished?: boolean): Version {
    const last = this.newest({ file, branch });
    if (last?.text === text && last.isLocal && last.finished === (finished ?? last.finished)) return last;
    finished ??= false;
    // The order holds even if the clock is set back.
    const time = Math.max(Date.now(), (this.#entries()[0]?.time ?? 0) + 1);
    const digests = this.#digests({ file, branch, text });
    const name = `${time}-${digests.file}-${digests.branch}-${digests.text}${finished ? '-finished' : ''}.json`;
    const facts = { file: this.#repository.relative(file), branch: branch && redact(branch), text };
    const stored = path.join(this.#folder, name);
    try {
      replaceFile(stored, JSON.stringify({ version: LAYOUT_VERSION, worktree: this.#worktree, ...facts }), undefined);
    } catch (error) {
      // Another process may have kept the same version in the same millisecond.
      if (!(error instanceof Refusal) || !statOf(stored)) throw error;
    }
    this.#prune();
    return { id: idOf(name), time: new Date(time), finished, isLocal: true, ...facts };
  }

  /** The version with which `finish` ended what is at this path here, unless that has been written since. */
  endOf(file: string): Version | undefined {
    const newest = this.newest({ file });
    if (newest?.finished && newest.isLocal) return newest;
    if (!this.newest({ file, finished: true })) return undefined;
    const repository = this.#repository;
    const branch = repository.head()?.branch ?? null;
    // A tracked note's removal may have been merged from anywhere, and what other branches write is not this file.
    const wasTracked = !repository.fileAt('HEAD', file) && repository.lastCommitOf(file);
    for (const version of this.find({ file })) {
      if (wasTracked ? version.finished || version.branch === branch : version.isLocal)
        return version.finished ? version : undefined;
    }
    return newest?.finished ? newest : undefined;
  }

  #digests({ file, branch, text }: Query): Omit<Query, 'finished'> {
    return {
      file: file && digest(this.#repository.relative(file)),
      branch: branch === undefined ? undefined : digest(branch === null ? '' : redact(branch)),
      text: text === undefined ? undefined : digest(text),
    };
  }

  #entries(): Entry[] {
    if (statOf(this.#folder)?.isFile()) this.unreadable.add(this.#folder);
    return listFolder(this.#folder)
      .flatMap(({ name }): Entry | [] => {
        const [, time, file = '', branch = '', text = '', ending] = NAME.exec(name) ?? [];
        return time ? { name, time: Number(time), file, branch, text, finished: ending !== undefined } : [];
      })
      .sort((a, b) => b.time - a.time || (a.name < b.name ? 1 : -1));
  }

  #read(entry: Entry): Version | undefined {
    const stored = path.join(this.#folder, entry.name);
    try {
      const { version, worktree, file, branch, text } = JSON.parse(readText(stored) ?? '') as Version & {
        version: number;
        worktree?: string;
      };
      const isWhole =
        digest(text) === entry.text && digest(file) === entry.file && digest(branch ?? '') === entry.branch;
      if (version === LAYOUT_VERSION && isWhole) {
        const { name, time, finished } = entry;
        const isLocal = (worktree ?? '') === this.#worktree;
        return { id: idOf(name), time: new Date(time), file, branch, finished, isLocal, text };
      }
    } catch {
      // Named below, unless another process has just pruned it.
    }
    if (statOf(stored)) this.unreadable.add(stored);
    return undefined;
  }

  /** Oldest first. A branch's newest version of a file is what it resumes from, and goes only when no other is left. */
  #prune(): void {
    const counts = new Map<string, number>();
    const count = (key: string): number => counts.set(key, (counts.get(key) ?? 0) + 1).get(key)!;
    const ranked = this.#entries().map(({ name, file, branch }) => ({
      name,
      isTip: count(file + branch) === 1,
      isSurplus: count(file) > MOST_PER_FILE,
    }));
    let [kept, bytes] = [0, 0];
    for (const { name, isTip, isSurplus } of ranked.sort((a, b) => Number(b.isTip) - Number(a.isTip))) {
      const size = statOf(path.join(this.#folder, name))?.size ?? 0;
      if ((isSurplus && !isTip) || ++kept > MOST_IN_ALL || (bytes += size) > MOST_BYTES) this.#remove(name);
    }
    for (const { name } of listFolder(this.#folder).filter((it) => it.name.endsWith('.tmp'))) {
      if (Date.now() - (statOf(path.join(this.#folder, name))?.mtimeMs ?? 0) > ABANDONED_MS) this.#remove(name);
    }
  }

  #remove(name: string): void {
    try {
      fs.unlinkSync(path.join(this.#folder, name));
    } catch {
      // Another process got there first, or the next write will try again.
    }
  }
}

/** All worktrees share one history, so that it outlives each of them. */
export const versionsOf = oncePerObject((repository: Repository): Versions | undefined => {
  return repository.gitDirectory() ? new Versions(repository, repository.layout) : undefined;
});

/** Whether `finish` was the last thing to happen to the note, here or on any branch, so that it is rightly gone. */
export function isFinished(project: Project, file: string): boolean {
  const repository = project.repositoryOf(file);
  const versions = repository && versionsOf(repository);
  if (!versions) return false;
  if (versions.newest({ file, branch: repository.head()?.branch ?? null })?.finished) return true;
  // Another branch that tracks the note has not finished it.
  return versions.endOf(file) !== undefined && !repository.fileAt('HEAD', file);
}

function idOf(name: string): string {
  return digest(name).slice(0, 8);
}
