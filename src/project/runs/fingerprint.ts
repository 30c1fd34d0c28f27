// A working tree's content, as a commit and the files that differ from it. Taking one costs a `git status` and writes
// nothing; two are compared by content, so a commit between them is no change.
import fs from 'node:fs';
import path from 'node:path';
import { redact } from '../../secrets/redact.ts';
import { isNewWork } from '../file-kinds.ts';
import { statOf } from '../files.ts';
import type { Git } from '../git/git.ts';
import type { Repository } from '../git/repository.ts';
import { SUBMODULE_MODE, withoutOwnFilters } from '../git/status.ts';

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

/** Undefined where git cannot tell. */
export function takeFingerprint(repository: Repository): Fingerprint | undefined {
  const [changes, head] = [repository.changes(), repository.head()];
  if (!changes || !head) return undefined;
  const committed = new Map(Array.from(changes.headIds, ([file, id]) => [file, presentId(id)]));
  // A file that was only taken out of the index is listed twice.
  const untracked = changes.untracked.filter((file) => !committed.has(file));
  for (const file of untracked.filter(isNewWork)) committed.set(file, ABSENT);
  const ids = committed.size <= MOST_FILES ? contentIds(repository.git, [...committed.keys()]) : undefined;
  if (!ids) return undefined;
  const differing = [...ids].filter(([file, id]) => id !== committed.get(file));
  const strays = untracked.filter((file) => !ids.has(file)).map((file) => [file, STRAY] as const);
  const submodules = Array.from(repository.submodules(), ([folder, inner]) => [folder, takeFingerprint(inner)]);
  const files = [...differing, ...strays.slice(0, MOST_FILES)].map(([file, id]) => [redact(file), id]);
  const fingerprint = { commit: head.commit ?? null, files, submodules };
  return isFingerprint(fingerprint) ? fingerprint : undefined;
}

/** The files whose content differs, from the root. Undefined where git cannot tell, as when a commit has been pruned. */
export function changesBetween(repository: Repository, then: Fingerprint, now: Fingerprint): string[] | undefined {
  const committed = committedChanges(repository.git, then.commit, now.commit);
  if (!committed) return undefined;
  const [before, after] = [new Map(then.files), new Map(now.files)];
  const changed = [...new Set([...committed.keys(), ...before.keys(), ...after.keys()])].filter((file) => {
    const ids = [before.get(file) ?? committed.get(file)?.[0], after.get(file) ?? committed.get(file)?.[1]];
    return ids[0] !== ids[1] && !ids.includes(STRAY);
  });

  const [innerBefore, innerAfter] = [new Map(then.submodules), new Map(now.submodules)];
  for (const folder of new Set([...innerBefore.keys(), ...innerAfter.keys()])) {
    const [inner, from, to] = [repository.submodules().get(folder), innerBefore.get(folder), innerAfter.get(folder)];
    const files = inner && from && to && changesBetween(inner, from, to);
    for (const file of files ?? ['']) changed.push(path.posix.join(folder, file));
  }
  return changed.sort();
}

/** Those that differ from its commit. */
export function filesOf({ files }: Fingerprint): string[] {
  return files.flatMap(([file, id]) => (id === STRAY ? [] : file));
}

/** The same, but those files differ from whatever they are compared with. */
export function withUnknown(tree: Fingerprint, unknown: string[]): Fingerprint {
  return { ...tree, files: tree.files.map(([file, id]) => [file, unknown.includes(file) ? 'unknown' : id]) };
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
function contentIds(git: Git, files: string[]): Map<string, string> | undefined {
  const env = withoutOwnFilters(git);
  if (!env) return undefined;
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
