// A merge, rebase or the like that waits for the user.
import fs from 'node:fs';
import path from 'node:path';
import { readText, statOf } from '../files.ts';
import { type Git, PLAIN_DIFF } from './git.ts';

/** What git keeps in its directory meanwhile. */
const SIGNS = {
  rebase: ['rebase-merge', 'rebase-apply/rebasing'],
  merge: ['MERGE_HEAD'],
  'cherry-pick or revert': ['CHERRY_PICK_HEAD', 'REVERT_HEAD', 'sequencer/todo'],
  'git am': ['rebase-apply/applying'],
  bisection: ['BISECT_LOG'],
};

/** The change that is being joined with HEAD. */
export interface Incoming {
  commit: string;
  /** What it is a change from. Absent where the two sides share no history. */
  base?: string;
  /** The files that it changes, from the root. */
  files: string[];
}

/** The names of those that are under way. */
export function operationsIn(git: Git): string[] {
  const isThere = (name: string): boolean =>
    name.endsWith('_HEAD') ? !!commitAt(git, name) : fs.existsSync(path.join(git.layout.gitDirectory, name));
  return Object.entries(SIGNS).flatMap(([operation, signs]) => (signs.some(isThere) ? operation : []));
}

export function readIncoming(git: Git): Incoming | undefined {
  const squashed = /^commit (\w+)$/m.exec(readText(path.join(git.layout.gitDirectory, 'SQUASH_MSG')) ?? '')?.[1];
  const merged = commitAt(git, 'MERGE_HEAD') ?? squashed;
  // REBASE_HEAD can outlast its rebase.
  const isRebasing = SIGNS.rebase.some((name) => fs.existsSync(path.join(git.layout.gitDirectory, name)));
  const commit = merged ?? commitAt(git, isRebasing ? 'REBASE_HEAD' : 'CHERRY_PICK_HEAD');
  if (!commit) return undefined;
  const base = merged ? mergeBase(git, 'HEAD', merged) : git.lines(['rev-parse', '--verify', '-q', `${commit}^`])?.[0];
  return {
    commit,
    base,
    files: git.records(['diff', '--name-only', ...PLAIN_DIFF, base ?? 'HEAD', commit, '--']) ?? [],
  };
}

export function mergeBase(git: Git, one: string, other: string): string | undefined {
  return git.lines(['merge-base', one, other])?.[0];
}

/** Such a ref is a file, unless the repository keeps its refs in a reftable. */
function commitAt(git: Git, name: string): string | undefined {
  const { gitDirectory, commonDirectory } = git.layout;
  const written = readText(path.join(gitDirectory, name))?.match(/^[\da-f]{40,64}/)?.[0];
  if (written !== undefined || name === 'MERGE_HEAD' || !statOf(path.join(commonDirectory, 'reftable'))) return written;
  return git.lines(['rev-parse', '--verify', '-q', name])?.[0];
}
