import path from 'node:path';
import { readText } from '../files.ts';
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
