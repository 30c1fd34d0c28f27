// The history of a project's handoffs. Each version is a file that appears whole and never changes, so writers need no
// lock and a kill leaves nothing half done. Its name says enough to find and to prune it without reading it.
import path from 'node:path';
import type { Fields } from '../base/fields.ts';
import { digest } from '../base/text.ts';
import type { Source } from '../markdown/source.ts';
import { redact } from '../secrets/redact.ts';
import type { Repository } from './git/repository.ts';
import { Store, STORE_FOLDER } from './store.ts';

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
interface StoredName {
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

const MOST_PER_FILE = 50;
const MOST_IN_ALL = 500;
const MOST_BYTES = 32 * 2 ** 20;
const NAME = /^(\d{13,15})-([\da-f]{16})-([\da-f]{16})-([\da-f]{16})(-finished)?$/;

export class History {
  readonly store: Store<Pick<Version, 'file' | 'branch' | 'text'> & { worktree?: string }>;
  readonly #worktree: string;

  /** All worktrees share one history, so that it outlives each of them. */
  constructor(readonly repository: Repository) {
    const { gitDirectory, commonDirectory } = repository.layout;
    this.store = new Store(path.join(commonDirectory, STORE_FOLDER, 'history'), fitsItsName);
    this.#worktree = gitDirectory === commonDirectory ? '' : digest(path.basename(gitDirectory));
  }

  /** Newest first. Each is read when it is reached. */
  *find(query: Query = {}): Generator<Version, undefined> {
    const entries = this.#entries();
    if (entries.length === 0) return;
    const wanted = Object.entries({ ...query, ...this.#digests(query) }).filter(([, value]) => value !== undefined);
    for (const entry of entries) {
      const version = wanted.every(([key, value]) => entry[key as keyof StoredName] === value) && this.#read(entry);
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
    const name = `${time}-${digests.file}-${digests.branch}-${digests.text}${finished ? '-finished' : ''}`;
    const facts = { file: this.repository.relative(file), branch: branch && redact(branch), text };
    this.store.write(name, { worktree: this.#worktree, ...facts });
    this.#prune();
    return { id: idOf(name), time: new Date(time), finished, isLocal: true, ...facts };
  }

  #digests({ file, branch, text }: Query): Omit<Query, 'finished'> {
    return {
      file: file && digest(this.repository.relative(file)),
      branch: branch === undefined ? undefined : digest(branch === null ? '' : redact(branch)),
      text: text === undefined ? undefined : digest(text),
    };
  }

  #entries(): StoredName[] {
    return this.store
      .names()
      .flatMap((name): StoredName | [] => {
        const [, time, file = '', branch = '', text = '', ending] = NAME.exec(name) ?? [];
        return time ? { name, time: Number(time), file, branch, text, finished: ending !== undefined } : [];
      })
      .sort((a, b) => b.time - a.time || (a.name < b.name ? 1 : -1));
  }

  #read({ name, time, finished }: StoredName): Version | undefined {
    const stored = this.store.read(name);
    if (!stored) return undefined;
    const { file, branch, text, worktree = '' } = stored;
    return { id: idOf(name), time: new Date(time), file, branch, finished, isLocal: worktree === this.#worktree, text };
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
    const surplus = ranked
      .sort((a, b) => Number(b.isTip) - Number(a.isTip))
      .filter(
        ({ name, isTip, isSurplus }) =>
          (isSurplus && !isTip) || ++kept > MOST_IN_ALL || (bytes += this.store.stat(name)?.size ?? 0) > MOST_BYTES,
      );
    this.store.prune(surplus.map(({ name }) => name));
  }
}

function idOf(name: string): string {
  return digest(`${name}.json`, 8);
}

function fitsItsName({ file, branch, text }: Fields, name: string): boolean {
  return name.includes([file, branch ?? '', text].map((it) => (typeof it === 'string' ? digest(it) : '?')).join('-'));
}
