// The history of a project's handoffs. Each version is a file that appears whole and never changes, so writers need no
// lock and a kill leaves nothing half done. Its name says enough to find and to prune it without reading it.
import path from 'node:path';
import type { Fields } from '../base/fields.ts';
import { groupBy } from '../base/groups.ts';
import { oncePerKey, oncePerObject } from '../base/memo.ts';
import { digest } from '../base/text.ts';
import { linesOf, manualLinesIn } from '../markdown/compare-notes.ts';
import type { Source } from '../markdown/source.ts';
import { labelMasks, maskSecrets, redact, REDACTED } from '../secrets/redact.ts';
import { isLinkedWorktree } from './git/layout.ts';
import type { Repository } from './git/repository.ts';
import { Store, STORE_FOLDER } from './store.ts';

export interface Version {
  id: string;
  time: Date;
  /** Absolute. */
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

/**
 * What a version is worth, least first: most of it lives on in the next; it does not; it was finished, or has manual
 * notes that the next lacks; a branch resumes from it.
 */
const [EDIT, REWRITTEN, ONLY_COPY, TIP] = [0, 1, 2, 3];
const MOST_PER_FILE = 50;
const MOST_IN_ALL = 500;
const MOST_BYTES = 32 * 2 ** 20;
const NAME = /^(\d{13,15})-([\da-f]{16})-([\da-f]{16})-([\da-f]{16})(-finished)?$/;

export class History {
  readonly #store: Store<Pick<Version, 'file' | 'branch' | 'text'> & { worktree?: string }>;
  readonly #worktree: string;

  /** All worktrees share one history, so that it outlives each of them. */
  constructor(readonly repository: Repository) {
    const { gitDirectory, commonDirectory } = repository.layout;
    this.#store = new Store(path.join(commonDirectory, STORE_FOLDER, 'history'), fitsItsName);
    this.#worktree = isLinkedWorktree(repository.layout) ? digest(path.basename(gitDirectory)) : '';
  }

  /** The paths of the records that could not be read so far. */
  damaged(): string[] {
    return [...this.#store.damaged];
  }

  /** Newest first. Each is read when it is reached. */
  *find(query: Query = {}): Generator<Version, undefined> {
    const entries = this.#entries();
    if (entries.length === 0) return;
    const wanted = Object.entries({ ...query, ...this.#digests(query) }).filter(([, value]) => value !== undefined);
    for (const entry of entries) {
      const isWanted = wanted.every(([key, value]) => entry[key as keyof StoredName] === value);
      const version = isWanted && this.#read(entry, query.file && this.repository.relative(query.file));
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
    this.#store.write(name, { worktree: this.#worktree, ...facts, file: labelMasks(maskSecrets(facts.file).text) });
    this.#prune();
    return { id: idOf(name), time: new Date(time), finished, isLocal: true, ...facts, file };
  }

  #digests({ file, branch, text }: Query): Omit<Query, 'finished'> {
    return {
      file: file && digest(this.repository.relative(file)),
      branch: branch === undefined ? undefined : digest(branch === null ? '' : redact(branch)),
      text: text === undefined ? undefined : digest(text),
    };
  }

  #entries(): StoredName[] {
    return this.#store
      .names()
      .flatMap((name): StoredName | [] => {
        const [, time, file = '', branch = '', text = '', ending] = NAME.exec(name) ?? [];
        return time ? { name, time: Number(time), file, branch, text, finished: ending !== undefined } : [];
      })
      .sort((a, b) => b.time - a.time || (a.name < b.name ? 1 : -1));
  }

  /** `known` is the path from the root, which the record lacks where that holds a secret. */
  #read({ name, time, finished }: StoredName, known?: string): Version | undefined {
    const stored = this.#store.read(name);
    if (!stored) return undefined;
    const { branch, text, worktree = '' } = stored;
    const file = path.join(this.repository.root, known ?? stored.file);
    return { id: idOf(name), time: new Date(time), file, branch, finished, isLocal: worktree === this.#worktree, text };
  }

  /** Drops what is worth least, and of that the oldest. */
  #prune(): void {
    const entries = this.#entries();
    const byFile = groupBy(entries, ({ file }) => file);
    const sizeOf = oncePerKey((name) => this.#store.stat(name)?.size ?? 0);
    const worthOf = oncePerObject((entry: StoredName) => this.#worthOf(entry, byFile.get(entry.file)!));
    const branchesOf = oncePerObject((all: StoredName[]) => new Set(all.map(({ branch }) => branch)).size);
    const left = new Set(entries.toReversed());
    let bytes = entries.reduce((sum, { name }) => sum + sizeOf(name), 0);
    for (const worth of [EDIT, REWRITTEN, ONLY_COPY, TIP]) {
      for (const entry of left) {
        const others = byFile.get(entry.file)!;
        const isSurplus = worth < ONLY_COPY && others.length >= MOST_PER_FILE + branchesOf(others);
        if (!(isSurplus || left.size > MOST_IN_ALL || bytes > MOST_BYTES) || worthOf(entry) !== worth) continue;
        others.splice(others.indexOf(entry), 1);
        left.delete(entry);
        bytes -= sizeOf(entry.name);
      }
    }
    this.#store.prune(entries.filter((entry) => !left.has(entry)).map(({ name }) => name));
  }

  /** `all` are the versions of its file, newest first. */
  #worthOf(entry: StoredName, all: StoredName[]): number {
    const next = all.slice(0, all.indexOf(entry)).findLast(({ branch }) => branch === entry.branch);
    if (!next) return TIP;
    if (entry.finished) return ONLY_COPY;
    const [text = '', nextText = ''] = [entry, next].map((it) => this.#read(it)?.text);
    const kept = new Set(linesOf(nextText));
    if (manualLinesIn(text).some((line) => !kept.has(line))) return ONLY_COPY;
    const lines = linesOf(text).filter((line) => !line.startsWith('#'));
    return lines.filter((line) => kept.has(line)).length * 2 >= lines.length ? EDIT : REWRITTEN;
  }
}

function idOf(name: string): string {
  return digest(`${name}.json`, 8);
}

/** The name has the digest of the true path, which the record lacks where that holds a secret. */
function fitsItsName({ file, branch, text }: Fields, name: string): boolean {
  const digests = [file, branch ?? '', text].map((it) => (typeof it === 'string' ? digest(it) : '?'));
  return name.includes(digests.slice(String(file).includes(REDACTED) ? 1 : 0).join('-'));
}
