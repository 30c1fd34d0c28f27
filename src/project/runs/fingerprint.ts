// A working tree's content, as a commit and the files that differ from it. Taking one costs a `git status` and writes
// nothing; two are compared by content, so a commit between them is no change.
import fs from 'node:fs';
import path from 'node:path';
import { redact } from '../../secrets/redact.ts';
import { statOf } from '../files.ts';
import { Git } from '../git/git.ts';
import type { Layout } from '../git/layout.ts';
import { SUBMODULE_MODE, withoutOwnFilters } from '../git/status.ts';
import { isSource, submodulesOf } from '../changes/work-tree.ts';

export interface Fingerprint {
  /** Null before the first commit. */
  commit: string | null;
  /** The files that differ from the commit, from the root, each with git's id for its content, ABSENT or STRAY. */
  files: [file: string, id: string][];
  submodules: [folder: string, fingerprint: Fingerprint][];
}

const ABSENT = '';
/** Untracked and not source, such as a log or a draft. It is not read, and never counts as changed. */
const STRAY = '?';
/** With more uncommitted files than this, a tree gets no fingerprint. */
const MOST_FILES = 2000;
/** Keeps a command line within the 32,767 characters that Windows allows, for paths of a usual length. */
const FILES_AT_ONCE = 200;
/** A changed or unmerged file in `status --porcelain=v2`: HEAD's id for it, and its path. */
const TRACKED = /^(?:1 .. N\S+(?: \d+){3}|u .. N\S+(?: \d+){4} \w+) (\w+) \w+ (.+)/s;

/** Undefined where git cannot tell. */
export function takeFingerprint(layout: Layout): Fingerprint | undefined {
  const git = new Git(layout);
  const env = withoutOwnFilters(git);
  const options = ['--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames', '--untracked-files=all'];
  const records = env && git.records(['status', ...options, '--ignore-submodules=all'], { env });
  if (!records) return undefined;

  const committed = new Map<string, string>();
  const strays: string[] = [];
  for (const record of records) {
    const [, id = '', file] = TRACKED.exec(record) ?? [];
    if (file !== undefined) committed.set(file, presentId(id));
    // A file that was only taken out of the index is listed twice.
    else if (record.startsWith('? ') && !committed.has(record.slice(2))) {
      if (isSource(record.slice(2))) committed.set(record.slice(2), ABSENT);
      else strays.push(record.slice(2));
    }
  }
  const ids = committed.size <= MOST_FILES ? contentIds(git, [...committed.keys()], env) : undefined;
  if (!ids) return undefined;

  const differing = [...ids].filter(([file, id]) => id !== committed.get(file));
  const unread = strays.slice(0, MOST_FILES).map((file) => [file, STRAY] as const);
  const fingerprint: Fingerprint = {
    commit: /^# branch\.oid (\w+)/.exec(records[0] ?? '')?.[1] ?? null,
    files: [...differing, ...unread].map(([file, id]) => [redact(file), id]),
    submodules: [],
  };
  for (const [folder, inner] of submodulesOf(layout.root)) {
    const innerFingerprint = takeFingerprint(inner);
    if (!innerFingerprint) return undefined;
    fingerprint.submodules.push([folder, innerFingerprint]);
  }
  return fingerprint;
}

/** The files whose content differs, from the root. Undefined where git cannot tell, as when a commit has been pruned. */
export function changesBetween(layout: Layout, then: Fingerprint, now: Fingerprint): string[] | undefined {
  const committed = committedChanges(new Git(layout), then.commit, now.commit);
  if (!committed) return undefined;
  const [before, after] = [new Map(then.files), new Map(now.files)];
  const changed = [...new Set([...committed.keys(), ...before.keys(), ...after.keys()])].filter((file) => {
    const ids = [before.get(file) ?? committed.get(file)?.[0], after.get(file) ?? committed.get(file)?.[1]];
    return ids[0] !== ids[1] && !ids.includes(STRAY);
  });

  const [innerBefore, innerAfter] = [new Map(then.submodules), new Map(now.submodules)];
  const layouts = submodulesOf(layout.root);
  for (const folder of new Set([...innerBefore.keys(), ...innerAfter.keys()])) {
    const [inner, from, to] = [layouts.get(folder), innerBefore.get(folder), innerAfter.get(folder)];
    const files = inner && from && to && changesBetween(inner, from, to);
    for (const file of files ?? ['']) changed.push(path.posix.join(folder, file));
  }
  return changed.sort();
}

/** Whether data from a record is fit for `changesBetween`, which hands the commit to git. */
export function isFingerprint(data: unknown): data is Fingerprint {
  const { commit, files, submodules } = (data ?? {}) as Record<string, unknown>;
  const holds = (list: unknown, fits: (value: unknown) => boolean): boolean =>
    Array.isArray(list) && list.every((it) => Array.isArray(it) && typeof it[0] === 'string' && fits(it[1]));
  const isCommit = commit === null || (typeof commit === 'string' && /^[0-9a-f]{40,64}$/.test(commit));
  return isCommit && holds(files, (id) => typeof id === 'string') && holds(submodules, isFingerprint);
}

/** The ids that a commit would give the files, with line ends converted as git is set to. */
function contentIds(git: Git, files: string[], env: Record<string, string>): Map<string, string> | undefined {
  const ids = new Map<string, string>();
  const regular: string[] = [];
  for (const file of files) {
    const stats = statOf(path.join(git.layout.root, file));
    if (stats?.isFile()) regular.push(file);
    // `hash-object` would follow a link.
    else ids.set(file, stats?.isSymbolicLink() ? linkId(git, file) : ABSENT);
  }
  for (let start = 0; start < regular.length; start += FILES_AT_ONCE) {
    const chunk = regular.slice(start, start + FILES_AT_ONCE);
    const lines = git.text(['hash-object', '--', ...chunk], { env })?.split('\n');
    if (!lines) return undefined;
    chunk.forEach((file, at) => ids.set(file, lines[at]!));
  }
  return ids;
}

function linkId(git: Git, file: string): string {
  return objectId(git, 'blob', fs.readlinkSync(path.join(git.layout.root, file)));
}

function objectId(git: Git, type: 'blob' | 'tree', content: string): string {
  const hash = process.getBuiltinModule('node:crypto').createHash(git.setting('extensions.objectformat') ?? 'sha1');
  return hash.update(`${type} ${Buffer.byteLength(content)}\0${content}`).digest('hex');
}

/** Each file that differs between two commits, with its id in both. */
function committedChanges(git: Git, from: string | null, to: string | null): Map<string, string[]> | undefined {
  const changes = new Map<string, string[]>();
  if (from === to) return changes;
  const trees = [from, to].map((commit) => commit ?? objectId(git, 'tree', ''));
  const output = git.text(['diff-tree', '-r', '-z', '--raw', '--no-abbrev', '--no-renames', ...trees, '--']);
  if (output === undefined) return undefined;
  for (const [, oldMode, newMode, oldId, newId, file] of output.matchAll(
    /:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/gy,
  )) {
    if (oldMode !== SUBMODULE_MODE && newMode !== SUBMODULE_MODE)
      changes.set(redact(file!), [oldId!, newId!].map(presentId));
  }
  return changes;
}

/** Git writes zeros for a file that is not there. */
function presentId(id: string): string {
  return /^0+$/.test(id) ? ABSENT : id;
}
