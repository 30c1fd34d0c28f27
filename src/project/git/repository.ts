import fs from 'node:fs';
import path from 'node:path';
import { once, oncePerKey } from '../../base/memo.ts';
import { leadsOut, relativePath } from '../../base/paths.ts';
import { readText, realPath } from '../files.ts';
import { Blobs, INDEX, MAX_BLOB_BYTES } from './blobs.ts';
import { Git } from './git.ts';
import type { Commit } from './graph.ts';
import { IgnoreRules } from './ignored.ts';
import { type GitLayout, layoutAt, submodulesOf } from './layout.ts';
import { Log } from './log.ts';
import { readBranches, readCurrentBranch, readIncoming, readRemoteState } from './refs.ts';
import { Past } from './search.ts';
import { type Changes, readChanges, readStagedFiles, readStagedRemovals } from './status.ts';

export interface Head {
  /** Absent when HEAD is detached. */
  branch?: string;
  /** Absent before the first commit. */
  commit?: string;
  shallow: boolean;
}

/** A document can cite a path of any length, but no real one is longer. */
const MAX_PATH_LENGTH = 4096;
const OTHER_FILES = ['--others', '--exclude-standard'];
const NEEDS_NO_LOOKUP = /^(?:HEAD|[0-9a-f]{40,64}\^?)$/;

/** The repositories of one run. Every fact is fetched once, so a long-lived process makes a new one to look again. */
export class Repositories {
  /** With links resolved. */
  readonly realFolder = oncePerKey(realPath);

  /** Those that have been asked for. */
  readonly all: Repository[] = [];

  /** The nearest repository at or above a folder, which need not exist. Starts no process. */
  of(folder: string): Repository | undefined {
    return this.#nearest(this.realFolder(folder));
  }

  readonly #nearest = oncePerKey((folder): Repository | undefined => {
    const layout = layoutAt(folder);
    if (layout) return this.all[this.all.push(new Repository(layout, this)) - 1];
    return path.dirname(folder) === folder ? undefined : this.#nearest(path.dirname(folder));
  });
}

/** Facts about one working tree. It takes absolute paths, and gives them from the root. Undefined means that git cannot tell. */
export class Repository {
  /** With links resolved. */
  readonly root: string;
  readonly git: Git;
  readonly log: Log;
  readonly #expected = new Set<string>();
  #status: { changes: Changes | undefined } | undefined;

  constructor(
    readonly layout: GitLayout,
    private readonly others: Repositories,
  ) {
    this.root = layout.root;
    this.git = new Git(layout);
    this.log = new Log(this.git);
  }

  /** The POSIX path from the root. Links among its folders are resolved, but not a link that the path itself names. */
  readonly relative = oncePerKey((file) => {
    const { realFolder } = this.others;
    const relative = relativePath(this.root, path.join(realFolder(path.dirname(file)), path.basename(file)));
    return leadsOut(relative) ? relativePath(this.root, realFolder(file)) : relative;
  });

  /** This worktree's own. */
  readonly gitDirectory = once(() => (fs.existsSync(this.layout.gitDirectory) ? this.layout.gitDirectory : undefined));

  head(): Head | undefined {
    const tip = this.log.tip();
    return tip && { branch: this.#branch(), commit: tip.commit, shallow: this.log.shallow() };
  }

  /** Announces the files about to be checked, in order, so that one process can fetch many. */
  expect(files: string[]): void {
    for (const relative of files.map((file) => this.#inside(file))) if (relative) this.#expected.add(relative);
  }

  /** Undefined, too, for a folder or a file over 1 MiB. A symbolic link gives the path that it holds. */
  fileAt(revision: string, file: string): { id: string; content: Uint8Array } | undefined {
    const source = NEEDS_NO_LOOKUP.test(revision) ? revision : this.treeOf(revision);
    const relative = this.#inside(file);
    const blob = source && relative ? this.#blobs(source).read(relative) : undefined;
    return blob?.content && { id: blob.id, content: blob.content };
  }

  readonly treeOf = oncePerKey((revision) =>
    /^[-^]/.test(revision)
      ? undefined
      : this.git.lines(['rev-parse', '--verify', '--quiet', `${revision}^{tree}`])?.[0],
  );

  /** The files that differ between a revision and HEAD. */
  committedSince(revision: string): string[] {
    const tree = this.treeOf(revision);
    return tree ? this.git.filesBetween(tree, 'HEAD') : [];
  }

  /** What the next commit would add or change, by absolute path. */
  readonly stagedFiles = once(() => readStagedFiles(this.git));

  readonly incoming = once(() => readIncoming(this.git));

  /** What it would delete or rename, each with its new path. */
  readonly stagedRemovals = once(() => readStagedRemovals(this.git));

  /** A file over 1 MiB is not fetched: it gives zeros, one more than the limit allows. */
  stagedContent(file: string): Uint8Array | undefined {
    const relative = this.#inside(file);
    const blob = relative ? this.#blobs(INDEX).read(relative) : undefined;
    return blob && (blob.content ?? new Uint8Array(MAX_BLOB_BYTES + 1));
  }

  /** Whether git stores the file in another form, as git-crypt has it do. The filter is a program, and is never run. */
  isFiltered(file: string): boolean {
    const [, , filter = 'unset'] = this.git.records(['check-attr', '-z', 'filter', '--', this.relative(file)]) ?? [];
    return filter !== 'unset' && filter !== 'unspecified';
  }

  /** Whether a revision has the file, or may have it, although this partial clone lacks the content. */
  hasNotFetched(revision: string, file: string): boolean {
    return (
      this.isPartial() && this.git.text(['--literal-pathspecs', 'ls-tree', revision, '--', this.relative(file)]) !== ''
    );
  }

  readonly isPartial = once(() =>
    /promisor|partialclone/i.test(readText(path.join(this.layout.commonDirectory, 'config')) ?? ''),
  );

  changes(): Changes | undefined {
    return (this.#status ??= { changes: readChanges(this.git) }).changes;
  }

  /** An ignored folder ends in a slash, and stands for all in it. Asked first, it saves `changes` a process. */
  readonly ignoredEntries = once(() => {
    const ignored: string[] = [];
    this.#status = { changes: readChanges(this.git, ignored) };
    return this.#status.changes && ignored;
  });

  /** The tracked files, and the untracked ones that are not ignored. */
  readonly files = once(() => {
    // Finding the untracked ones is most of the work, and `git status` may have done it.
    const known = this.#status?.changes?.untracked;
    const records = this.git.records(['ls-files', '-z', '-t', '--cached', ...(known ? [] : OTHER_FILES)]);
    if (!records) return undefined;
    // A file in conflict is listed once for each side.
    const [tracked, untracked] = [new Set<string>(), new Set(known)];
    for (const record of records) (record.startsWith('?') ? untracked : tracked).add(record.slice(2));
    return { tracked, all: [...tracked, ...untracked] };
  });

  /** Those that are checked out, by their path. */
  readonly submodules = once(
    () => new Map(Array.from(submodulesOf(this.root), ([name, { root }]) => [name, this.others.of(root)!])),
  );

  /** Whether an ignore pattern covers the path. One that does not exist counts as a folder if it ends in a slash. */
  isIgnored(file: string): boolean | undefined {
    const relative = this.#inside(file);
    if (!relative) return relative === '' ? false : undefined;
    const isFolder = file.endsWith('/') || file.endsWith(path.sep) || fs.existsSync(file + path.sep);
    return this.#ignoreRules()?.matches(isFolder ? `${relative}/` : relative);
  }

  /** Local and remote-tracking, as `main` and `origin/main`. */
  readonly branches = once(() => this.#branches()?.flatMap(({ name, target }) => (target ? [] : name)));

  /** `skip` passes over that many of the newest. */
  lastCommitOf(file: string, skip = 0): Commit | undefined {
    const relative = this.#inside(file);
    // Many handoffs are never committed, and must not set off a search of the whole history.
    return relative ? this.log.lastCommitOf(relative, skip, () => !this.#blobs('HEAD').lacks(relative)) : undefined;
  }

  /** The newest commits that no remote has. Undefined if no remote branch has been fetched. */
  unpushedCommits(): Commit[] | undefined {
    return this.#branches()?.some(({ isRemote }) => isRemote) ? this.log.unpushed() : undefined;
  }

  readonly stashCount = once(() => this.git.lines(['stash', 'list', '--format=%H'])?.length);
  readonly remoteState = once(() => readRemoteState(this.git, this.#branch(), this.#branches() ?? []));

  /** What the history once had. Undefined in a shallow clone, which lacks it. */
  readonly past = once(() => (this.log.shallow() ? undefined : new Past(this.git)));

  #inside(file: string): string | undefined {
    if (file.length > MAX_PATH_LENGTH || file.includes('\0')) return undefined;
    return leadsOut(this.relative(file)) ? undefined : this.relative(file);
  }

  readonly #blobs = oncePerKey((source) => new Blobs(this.git, source, this.#expected));
  readonly #branch = once(() => readCurrentBranch(this.git));
  readonly #branches = once(() => readBranches(this.git));
  readonly #ignoreRules = once(() => this.git.settings() && new IgnoreRules(this.git));
}
