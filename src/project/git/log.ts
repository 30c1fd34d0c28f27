import fs from 'node:fs';
import path from 'node:path';
import { type Git, PLAIN_DIFF } from './git.ts';
import { type Commit, Graph, IdIndex, type LoggedCommit } from './graph.ts';
import { readLooseHead } from './refs.ts';
import { once, oncePerKey } from '../../base/memo.ts';

export type Standing = 'in-history' | 'elsewhere' | 'unknown';

const MAX_COMMITS = 4096;
/** How many of the newest commits are read, at first and each time that a question reaches further back. */
const WINDOWS = [64, 512, MAX_COMMITS];
/** After this many questions about single commits, it is cheaper to list all commits once. */
const MAX_PROBES = 4;
const LACKS_OBJECT = /promisor|unable to read tree|bad tree object/;
const COMMIT_ID = /^[0-9a-f]{7,64}$/;

interface Probe {
  standing?: Standing;
  /** Where HEAD's history meets that of the commit: it reaches these, and nothing newer. */
  boundary?: string[];
}

/** HEAD's history, read only as far back as the questions need. */
export class Log {
  readonly #commits = new Map<string, LoggedCommit>();
  readonly #probes = new Map<string, Probe>();
  readonly #exists = new Map<string, boolean>();
  readonly #windowsLeft = [...WINDOWS];
  #head?: string;
  #graph?: Graph;
  /** Every commit after this time, in milliseconds, has been read. */
  #readBackTo = Infinity;

  constructor(private readonly git: Git) {}

  readonly shallow = once(() => fs.existsSync(path.join(this.git.layout.commonDirectory, 'shallow')));

  /** Undefined if git fails, and without a commit if there is none yet. */
  readonly tip = once(() => {
    // A fresh note names HEAD, and then no history need be read.
    if (this.git.hasAnswered) this.#head ??= readLooseHead(this.git.layout);
    return this.#head || this.#readNewest() ? { commit: this.#head } : undefined;
  });

  /** Whether 7 to 64 hex digits name HEAD or an ancestor, some other commit, or none. */
  standing(commit: string): Standing | undefined {
    const id = commit.toLowerCase();
    if (!COMMIT_ID.test(id) || !this.tip()?.commit) return undefined;
    if (this.#isRecent(id)) return 'in-history';
    const probe = this.#probe(id);
    const standing = probe ? probe.standing : this.#standingFromLists(id);
    return this.shallow() && standing !== 'in-history' ? undefined : standing;
  }

  /** Those of the ids, whole or abbreviated, that name no object. Reads no history. */
  unknownAmong(ids: string[]): string[] {
    if (this.shallow() || !this.tip()?.commit) return [];
    const unasked = ids.filter((id) => COMMIT_ID.test(id) && !this.#isRecent(id) && !this.#exists.has(id));
    const input = unasked.map((id) => `${id}\n`).join('');
    const answers = input ? this.git.lines(['cat-file', '--batch-check'], { input }) : [];
    for (const [index, id] of unasked.entries()) this.#exists.set(id, answers?.[index] !== `${id} missing`);
    return ids.filter((id) => this.#exists.get(id) === false);
  }

  /** The newest commits that no remote-tracking branch reaches. */
  readonly unpushed = once(() =>
    this.#log(WINDOWS[0]!, ['HEAD', '--not', '--remotes']).commits?.map((it) => it.commit),
  );

  /** The commits that HEAD reaches and none of these does. They may be many, and some may be gone. */
  apartFrom(ids: string[]): LoggedCommit[] {
    const input = ids.flatMap((id) => (COMMIT_ID.test(id) ? `^${id}\n` : [])).join('');
    return this.#log(MAX_COMMITS, ['--ignore-missing', 'HEAD', '--stdin'], input).commits ?? [];
  }

  /** `skip` passes over that many of the newest. `isWorthSearching` is asked before reading further back. */
  lastCommitOf(file: string, skip: number, isWorthSearching: () => boolean): Commit | undefined {
    const found = this.#search((graph) => graph.changesOf(file)[skip], isWorthSearching);
    return found?.cut ? undefined : found?.commit;
  }

  /** The commits that HEAD reaches and none of these does, newest first. */
  commitsSince(...commits: string[]): Commit[] | undefined {
    const ids = commits.map((commit) => commit.toLowerCase());
    if (ids.some((id) => (this.standing(id) ?? 'unknown') === 'unknown')) return undefined;
    if (ids.some((id) => this.#head?.startsWith(id))) return [];
    return this.#search((graph) => {
      const reached = ids.map((id) => this.#probes.get(id)?.boundary ?? graph.ids.find(id));
      return reached.every((known) => known !== undefined) ? graph.since(reached.flat()) : undefined;
    });
  }

  /** Without the first commit, which takes in files that may be much older than it. */
  commitsAfter(time: Date): Commit[] | undefined {
    const found = this.#search((graph) => (this.#readBackTo <= time.getTime() ? graph.after(time) : undefined));
    if (found?.some(({ cut }) => cut)) return undefined;
    return found?.flatMap(({ commit, parents }) => (parents.length > 0 ? commit : []));
  }

  #search<T>(ask: (graph: Graph) => T | undefined, isWorthSearching = () => true): T | undefined {
    if (!this.tip()?.commit || !this.#readNewest()) return undefined;
    let answer: T | undefined;
    do answer = this.#graph && ask(this.#graph);
    while (answer === undefined && this.#windowsLeft.length > 0 && isWorthSearching() && this.#readFurther());
    return answer;
  }

  #isRecent(id: string): boolean {
    return Boolean(this.#head?.startsWith(id) || (this.#readNewest() && this.#graph?.ids.find(id)));
  }

  readonly #readNewest = once(() => this.#readFurther());

  #readFurther(): boolean {
    const size = this.#windowsLeft.shift() ?? MAX_COMMITS;
    const { commits } = this.#log(size, ['--ignore-missing', this.#head ?? 'HEAD']);
    if (!commits || commits.length < size) this.#windowsLeft.length = 0;
    if (commits) this.#readBackTo = commits[size - 1]?.commit.time.getTime() ?? -Infinity;
    return commits !== undefined;
  }

  #probe(id: string): Probe | undefined {
    if (!this.#probes.has(id) && this.#probes.size < MAX_PROBES) this.#probes.set(id, this.#readSince(id));
    return this.#probes.get(id);
  }

  /** One process tells whether the commit exists, whether HEAD descends from it, and what came since. */
  #readSince(id: string): Probe {
    const head = this.#head ?? 'HEAD';
    const { commits, errors } = this.#log(MAX_COMMITS, [head, `^${id}^{commit}`]);
    if (!commits)
      return /bad (revision|object)/.test(errors) && !/ambiguous/.test(errors) ? { standing: 'unknown' } : {};
    if (commits.length === MAX_COMMITS) {
      const { status } = this.git.run(['merge-base', '--is-ancestor', `${id}^{commit}`, head]);
      return status === 0 || status === 1 ? { standing: status === 0 ? 'in-history' : 'elsewhere' } : {};
    }
    const newer = new Set(commits.map(({ commit }) => commit.id));
    const boundary = [head, ...commits.flatMap(({ parents }) => parents)].filter((other) => !newer.has(other));
    return { standing: boundary.some((other) => other.startsWith(id)) ? 'in-history' : 'elsewhere', boundary };
  }

  readonly #standingFromLists = oncePerKey((id): Standing | undefined => {
    const ancestors = this.#ancestors();
    if (!ancestors) return undefined;
    if (ancestors.find(id)) return 'in-history';
    const all = this.#allCommits();
    return all && (all.find(id) ? 'elsewhere' : 'unknown');
  });

  readonly #ancestors = once(() => {
    const ids = this.git.lines(['rev-list', this.#head ?? 'HEAD', '--']);
    return ids && new IdIndex(ids);
  });

  readonly #allCommits = once(() => {
    const format = '--batch-check=%(objecttype) %(objectname)';
    const objects = this.git.text(['cat-file', '--batch-all-objects', '--unordered', format]);
    // With too many objects to list, settle for the commits that a ref or its log still reaches.
    const ids = objects?.match(/(?<=^commit )\w+/gm) ?? this.git.lines(['rev-list', '--all', '--reflog', '--']);
    return ids && new IdIndex(ids);
  });

  /** Reads commits into the graph. */
  #log(limit: number, revisions: string[], input?: string): { commits?: LoggedCommit[]; errors: string } {
    const log = ['log', `--max-count=${limit}`, '--format=/%H %ct %P', ...PLAIN_DIFF];
    const { status, output, errors } = this.git.run([...log, '--name-only', '-c', ...revisions, '--'], { input });
    let commits = parseLog(output.toString(), this.shallow());
    if (status !== 0) {
      // A treeless clone has every commit, but git stops at the first whose trees it lacks.
      const bare = LACKS_OBJECT.test(errors) ? this.git.text([...log, ...revisions, '--'], { input }) : undefined;
      if (bare === undefined) return { errors };
      const listed = commits;
      commits = parseLog(bare, this.shallow()).map(
        (it, at) => listed[at] ?? { ...it, commit: { ...it.commit, opaque: true } },
      );
    }
    for (const logged of commits) this.#commits.set(logged.commit.id, logged);
    this.#head ??= commits[0]?.commit.id;
    if (this.#head) this.#graph = new Graph(this.#head, this.#commits.values());
    return { commits, errors };
  }
}

/** Each commit opens with a slash, which no path in a repository can. */
function parseLog(output: string, shallow: boolean): LoggedCommit[] {
  const entries = `\0${output}`.split('\0/').slice(1);
  return entries.map((entry) => {
    const [header = ''] = entry.split('\0', 1);
    const [id = '', seconds, ...parents] = header.trim().split(' ');
    // A commit may have tens of thousands, and most are never asked for.
    const files = once(() => entry.slice(header.length).replace(/^\0\n/, '').split('\0').filter(Boolean));
    const commit = {
      id,
      time: new Date(Number(seconds) * 1000),
      get files() {
        return files();
      },
    };
    return { commit, parents, cut: shallow && parents.length === 0 };
  });
}
