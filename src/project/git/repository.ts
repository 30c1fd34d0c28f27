import fs from 'node:fs';
import path from 'node:path';
import { leadsOut, withSlashes } from '../../base/paths.ts';
import { Blobs, INDEX, MAX_BLOB_BYTES } from './blobs.ts';
import { Git, PLAIN_DIFF } from './git.ts';
import type { Commit } from './graph.ts';
import { type FoundLine, grep } from './grep.ts';
import { History, type Standing } from './history.ts';
import { IgnoreRules } from './ignored.ts';
import type { Layout } from './layout.ts';
import { Past } from './past.ts';
import { once, oncePerKey } from '../../base/memo.ts';
import { readBranches, readCurrentBranch, readRemoteState, type RemoteState } from './refs.ts';
import { type Changes, readChanges, readStagedFiles, readStagedRemovals, type StagedFile } from './status.ts';

export type { Changes, Commit, RemoteState, StagedFile, Standing };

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

/** Facts about one working tree. Paths are absolute unless noted; undefined means that git cannot tell. */
export class Repository {
  /** With links resolved. */
  readonly root: string;
  readonly #git: Git;
  readonly #history: History;
  readonly #realFolder: (folder: string) => string;
  readonly #expected = new Set<string>();
  #knownChanges: Changes | undefined;

  constructor(layout: Layout, realFolder: (folder: string) => string) {
    this.#realFolder = realFolder;
    this.root = layout.root;
    this.#git = new Git(layout);
    this.#history = new History(this.#git);
  }

  /** The POSIX path from the root. Links among its folders are resolved, but not a link that the path itself names. */
  relative(file: string): string {
    let relative = path.relative(this.root, path.join(this.#realFolder(path.dirname(file)), path.basename(file)));
    if (leadsOut(relative)) relative = path.relative(this.root, this.#realFolder(file));
    return withSlashes(relative);
  }

  /** This worktree's own. */
  gitDirectory(): string | undefined {
    const { gitDirectory } = this.#git.layout;
    return fs.existsSync(gitDirectory) ? gitDirectory : undefined;
  }

  head(): Head | undefined {
    const tip = this.#history.tip();
    return tip && { branch: this.#branch(), commit: tip.commit, shallow: this.#history.shallow() };
  }

  /** Announces the files about to be checked, in order, so that one process can fetch many. */
  expect(files: string[]): void {
    for (const file of files) {
      const relative = this.#inside(file);
      if (relative) this.#expected.add(relative);
    }
  }

  /** Undefined, too, for a folder or a file over 1 MiB. A symbolic link gives the path that it holds. */
  fileAt(revision: string, file: string): { id: string; content: Uint8Array } | undefined {
    const source = NEEDS_NO_LOOKUP.test(revision) ? revision : this.#treeOf(revision);
    const relative = this.#inside(file);
    const blob = source && relative ? this.#blobs(source).read(relative) : undefined;
    return blob?.content && { id: blob.id, content: blob.content };
  }

  hasRevision(revision: string): boolean {
    return this.#treeOf(revision) !== undefined;
  }

  /** The files that differ between a revision and HEAD. Root-relative. */
  committedSince(revision: string): string[] {
    const tree = this.#treeOf(revision);
    return (tree && this.#git.records(['diff', '--name-only', ...PLAIN_DIFF, tree, 'HEAD', '--'])) || [];
  }

  /** What the next commit would add or change. */
  stagedFiles(): StagedFile[] | undefined {
    return this.#stagedFiles();
  }

  /** A file over 1 MiB is not fetched: it gives zeros, one more than the limit allows. */
  stagedContent(file: string): Uint8Array | undefined {
    const relative = this.#inside(file);
    const blob = relative ? this.#blobs(INDEX).read(relative) : undefined;
    return blob && (blob.content ?? new Uint8Array(MAX_BLOB_BYTES + 1));
  }

  changes(): Changes | undefined {
    return this.#changes();
  }

  /** Root-relative. An ignored folder ends in a slash, and stands for all in it. Asked first, it saves `changes` a git. */
  ignoredEntries(): string[] | undefined {
    return this.#fullStatus()?.ignored;
  }

  /** What the next commit would delete or rename, each with its new path. Root-relative. */
  stagedRemovals(): Map<string, string | undefined> {
    return this.#stagedRemovals();
  }

  /** Root-relative. */
  trackedFiles(): string[] | undefined {
    return this.#listing()?.tracked;
  }

  /** The tracked files, and the untracked ones that are not ignored. Root-relative. */
  visibleFiles(): string[] | undefined {
    const files = this.#listing();
    return files && [...files.tracked, ...files.untracked];
  }

  /** Whether an ignore pattern covers the path. One that does not exist counts as a folder if it ends in a slash. */
  isIgnored(file: string): boolean | undefined {
    const relative = this.#inside(file);
    if (!relative) return relative === '' ? false : undefined;
    const isFolder = file.endsWith('/') || file.endsWith(path.sep) || fs.existsSync(file + path.sep);
    return this.#ignoreRules()?.matches(isFolder ? `${relative}/` : relative);
  }

  /** Local and remote-tracking, as `main` and `origin/main`. */
  branches(): string[] | undefined {
    return this.#branchNames();
  }

  /** Whether 7 to 64 hex digits name HEAD or an ancestor, some other commit, or none. */
  standing(commit: string): Standing | undefined {
    return this.#history.standing(commit);
  }

  /** `skip` passes over that many of the newest. */
  lastCommitOf(file: string, skip = 0): Commit | undefined {
    const relative = this.#inside(file);
    if (!relative) return undefined;
    // Many handoffs are never committed, and must not set off a search of the whole history.
    return this.#history.lastCommitOf(relative, skip, () => !this.#blobs('HEAD').lacks(relative));
  }

  /** The commits that HEAD reaches and none of these does, newest first. */
  commitsSince(...commits: string[]): Commit[] | undefined {
    return this.#history.commitsSince(commits);
  }

  commitsAfter(time: Date): Commit[] | undefined {
    return this.#history.commitsAfter(time);
  }

  /** Those of the commit ids, in lower case, that this clone surely lacks. */
  unknownCommits(ids: string[]): string[] {
    return this.#history.unknownAmong(ids);
  }

  /** The newest commits that no remote has. Undefined if no remote branch has been fetched. */
  unpushedCommits(): Commit[] | undefined {
    return this.#branches()?.some(({ isRemote }) => isRemote) ? this.#history.unpushed() : undefined;
  }

  readonly stashCount = once(() => this.#git.lines(['stash', 'list', '--format=%H'])?.length);

  /** What the history once had. Undefined in a shallow clone, which lacks it. */
  readonly past = once(() => (this.#history.shallow() ? undefined : new Past(this.#git)));

  search(words: string[], pathspecs: string[], source: string): FoundLine[] | undefined {
    return grep(this.#git, words, pathspecs, source);
  }

  remoteState(): RemoteState {
    return this.#remoteState();
  }

  readonly #inside = oncePerKey((file): string | undefined => {
    if (file.length > MAX_PATH_LENGTH || file.includes('\0')) return undefined;
    const relative = this.relative(file);
    return leadsOut(relative) ? undefined : relative;
  });

  readonly #blobs = oncePerKey((source) => new Blobs(this.#git, source, this.#expected));
  readonly #branch = once(() => readCurrentBranch(this.#git));
  readonly #branches = once(() => readBranches(this.#git));
  readonly #branchNames = once(() => this.#branches()?.flatMap(({ name, target }) => (target ? [] : name)));
  readonly #changes = once(() => (this.#knownChanges ??= readChanges(this.#git)));
  readonly #fullStatus = once(() => {
    const ignored: string[] = [];
    this.#knownChanges = readChanges(this.#git, ignored);
    return this.#knownChanges && { ignored };
  });
  readonly #stagedRemovals = once(() => readStagedRemovals(this.#git));
  readonly #stagedFiles = once(() => readStagedFiles(this.#git));
  readonly #remoteState = once(() => readRemoteState(this.#git, this.#branch(), this.#branches() ?? []));
  readonly #ignoreRules = once(() => this.#git.settings() && new IgnoreRules(this.#git));

  readonly #listing = once(() => {
    // Finding the untracked ones is most of the work, and `git status` may have done it.
    const known = this.#knownChanges?.untracked;
    const records = this.#git.records(['ls-files', '-z', '-t', '--cached', ...(known ? [] : OTHER_FILES)]);
    if (!records) return undefined;
    // A file in conflict is listed once for each side.
    const [tracked, untracked] = [new Set<string>(), new Set(known)];
    for (const record of records) (record.startsWith('?') ? untracked : tracked).add(record.slice(2));
    return { tracked: [...tracked], untracked: [...untracked] };
  });

  readonly #treeOf = oncePerKey((revision) => {
    if (/^[-^]/.test(revision)) return undefined;
    return this.#git.lines(['rev-parse', '--verify', '--quiet', `${revision}^{tree}`])?.[0];
  });
}
