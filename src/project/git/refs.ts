// What git's refs say: the branches, the remote, and a merge or the like that waits for the user.
import fs from 'node:fs';
import path from 'node:path';
import { readText, statOf } from '../files.ts';
import type { Git } from './git.ts';
import type { GitLayout } from './layout.ts';

export interface Branch {
  /** `main`, or `origin/main` for a remote-tracking branch. */
  name: string;
  /** The branch that an alias such as `origin/HEAD` stands for. */
  target?: string;
  isRemote: boolean;
}

export interface RemoteState {
  /** A name, never a URL, which could hold credentials. */
  remote?: string;
  upstream?: string;
  ahead?: number;
  behind?: number;
  baseBranch?: string;
}

const USUAL_REMOTE = 'origin';
const USUAL_BASES = ['main', 'master'];

const shortName = (ref: string) => ref.replace(/^refs\/(heads|remotes)\//, '');

export function readCurrentBranch(git: Git): string | undefined {
  const written = readText(path.join(git.layout.gitDirectory, 'HEAD'))?.match(/^ref: refs\/heads\/(.+)/)?.[1];
  // A repository that keeps its refs in a reftable has only this stand-in in the file.
  return written === '.invalid' ? git.lines(['branch', '--show-current'])?.[0] : written;
}

/** HEAD's commit, where a plain file names it. */
export function readLooseHead({ gitDirectory, commonDirectory }: GitLayout): string | undefined {
  const head = readText(path.join(gitDirectory, 'HEAD'));
  const ref = head?.match(/^ref: (refs\/heads\/.+)/)?.[1];
  return (ref ? readText(path.join(commonDirectory, ref)) : head)?.match(/^([0-9a-f]{40,64})\n$/)?.[1];
}

export function readBranches(git: Git): Branch[] | undefined {
  return git.lines(['for-each-ref', '--format=%(refname) %(symref)', 'refs/heads', 'refs/remotes'])?.map((line) => {
    const [ref = '', target] = line.split(' ');
    const isRemote = ref.startsWith('refs/remotes/');
    return { name: shortName(ref), target: target ? shortName(target) : undefined, isRemote };
  });
}

export function readRemoteState(git: Git, branch: string | undefined, branches: Branch[]): RemoteState {
  const remotes = git.settings()?.flatMap(({ key }) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []) ?? [];
  const preferred = [branch && git.setting(`branch.${branch}.remote`), USUAL_REMOTE, ...remotes];
  const remote = preferred.find((name) => name && remotes.includes(name) && !/[:@]/.test(name));
  return {
    remote,
    ...(branch ? readUpstream(git, branch) : {}),
    baseBranch: findBaseBranch(branches, remote ? [USUAL_REMOTE, remote] : [USUAL_REMOTE]),
  };
}

function readUpstream(git: Git, branch: string): Pick<RemoteState, 'upstream' | 'ahead' | 'behind'> {
  const format = '--format=%(upstream)%00%(upstream:track)';
  const [ref, track = ''] = git.lines(['for-each-ref', format, `refs/heads/${branch}`])?.[0]?.split('\0') ?? [];
  if (!ref) return {};
  const upstream = shortName(ref);
  if (track === '[gone]') return { upstream };
  const count = (pattern: RegExp) => Number(pattern.exec(track)?.[1] ?? 0);
  return { upstream, ahead: count(/ahead (\d+)/), behind: count(/behind (\d+)/) };
}

function findBaseBranch(branches: Branch[], remotes: string[]): string | undefined {
  const targets = new Map(branches.map(({ name, target }) => [name, target]));
  for (const remote of remotes) {
    const target = targets.get(`${remote}/HEAD`);
    if (target) return target.slice(remote.length + 1);
  }
  return USUAL_BASES.find((base) => targets.has(base) || remotes.some((remote) => targets.has(`${remote}/${base}`)));
}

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
  return { commit, base, files: git.filesBetween(base ?? 'HEAD', commit) };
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
