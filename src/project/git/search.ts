// Searches of the files and of HEAD's history. They could take minutes, so each has a limit.
import { once } from '../../base/memo.ts';
import { matchesOf } from '../../base/text.ts';
import { type Git, PLAIN_DIFF, SEARCH_MS } from './git.ts';

export interface Removal {
  /** From the repository's root. */
  file: string;
  commit: string;
}

export interface RemovedLines extends Removal {
  lines: string[];
}

/** Along the first parents. Lines take longer to search than names. */
const [FILES_DEPTH, LINES_DEPTH] = [10_000, 2000];
const MOST_DIFF_BYTES = 16 * 2 ** 20;
/** Of one run: each is a process, and compares the files of its commits. */
const MOST_RENAME_SEARCHES = 8;
const MOST_COMMITS_PER_SEARCH = 200;

export class Past {
  readonly #renames = new Map<string, Map<string, string>>();
  #renameSearches = 0;

  constructor(private readonly git: Git) {}

  /** Every file that a commit deleted or renamed, newest first. It may have come back since. */
  readonly removedFiles = once((): Removal[] => {
    const options = ['--diff-filter=D', '--name-only', '-m', '--format=/%H %P', ...newest(FILES_DEPTH)];
    const all = this.#commits(options).flatMap(([header, ...files]) => {
      const [commit = '', ...parents] = header!.split(' ');
      return files.map((file) => ({ file, commit, isMerge: parents.length > 1 }));
    });
    // A merge repeats what its branch removed, but may also drop a file by itself.
    const ordinary = new Set(all.flatMap(({ file, isMerge }) => (isMerge ? [] : file)));
    return all.flatMap(({ file, commit, isMerge }) => (isMerge && ordinary.has(file) ? [] : { file, commit }));
  });

  /** For each removal, the name that its commit gave the file, if it was a rename. */
  newNames(removals: Removal[]): (string | undefined)[] {
    const unread = [...new Set(removals.map(({ commit }) => commit))].filter((commit) => !this.#renames.has(commit));
    if (unread.length > 0 && this.#renameSearches++ < MOST_RENAME_SEARCHES) {
      const commits = unread.slice(0, MOST_COMMITS_PER_SEARCH);
      for (const commit of commits) this.#renames.set(commit, new Map());
      const options = ['--find-renames', '--diff-filter=R', '--name-status', '--no-walk', ...commits];
      for (const [commit, ...fields] of this.#commits(options)) {
        for (let at = 0; at + 2 < fields.length; at += 3)
          this.#renames.get(commit!)?.set(fields[at + 1]!, fields[at + 2]!);
      }
    }
    return removals.map(({ commit, file }) => this.#renames.get(commit)?.get(file));
  }

  /** The lines that commits took out of the files that match, newest first. */
  removedLines(pathspecs: string[]): RemovedLines[] {
    const log = ['-c', 'core.quotePath=false', 'log', '--format=commit %H', '--full-history', ...newest(LINES_DEPTH)];
    const patch = [
      '--patch',
      '--unified=0',
      '--no-prefix',
      '--diff-filter=DM',
      ...PLAIN_DIFF.filter((it) => it !== '-z'),
    ];
    const text = this.#read([...log, ...patch, '--', ...pathspecs], MOST_DIFF_BYTES);
    const found: RemovedLines[] = [];
    let commit = '';
    let isHeader = false;
    for (const line of text.split('\n').slice(0, -1)) {
      if (line.startsWith('commit ')) commit = line.slice('commit '.length);
      else if (line.startsWith('diff ')) isHeader = true;
      else if (line.startsWith('@@')) isHeader = false;
      else if (isHeader && line.startsWith('--- ')) found.push({ commit, file: line.slice(4).trimEnd(), lines: [] });
      else if (line.startsWith('-')) found.at(-1)?.lines.push(line.slice(1));
    }
    return found;
  }

  /** Each commit as its id, and then the fields that git lists for it. */
  #commits(options: string[]): string[][] {
    const text = this.#read(['log', '--format=/%H', ...PLAIN_DIFF, ...options, '--']);
    const [, ...entries] = `\0${text.slice(0, Math.max(text.lastIndexOf('\0'), 0))}`.split('\0/');
    return entries.map((entry) => entry.replace('\0\n', '\0').split('\0'));
  }

  /** All that git prints before it ends, fails on an object that a partial clone lacks, or is stopped. */
  #read(args: string[], maxBytes?: number): string {
    return this.git.run(args, { timeoutMs: SEARCH_MS, maxBytes, env: { GIT_FLUSH: '1' } }).output.toString();
  }
}

/** A shorter history has no such ancestor, and is read whole. */
function newest(count: number): string[] {
  return ['--ignore-missing', 'HEAD', `^HEAD~${count}`];
}

export interface FoundLine {
  file: string;
  line: string;
}

const MOST_SEARCH_BYTES = 32 * 2 ** 20;

/**
 * The lines that hold one of the words, or with no words all lines, of the text files that match. `source` is a
 * commit's id, or else the working tree or index. Undefined if the search fails or takes too long.
 */
export function grep(git: Git, words: string[], pathspecs: string[], source: string): FoundLine[] | undefined {
  const place = { worktree: '--untracked', index: '--cached' }[source];
  const format = ['-z', '-I', '--no-line-number', '--no-column', '--no-color', '--no-recurse-submodules'];
  const patterns = words.length > 0 ? ['-F', '-w', '-f', '-'] : ['-G', '-e', '.'];
  const { status, output, errors } = git.run(['grep', ...format, ...patterns, place ?? source, '--', ...pathspecs], {
    input: words.length > 0 ? `${words.join('\n')}\n` : undefined,
    timeoutMs: SEARCH_MS,
    maxBytes: MOST_SEARCH_BYTES,
  });
  // Git goes on past a file that it cannot read, and then a word may only seem to be absent.
  if ((status !== 0 && status !== 1) || /^(?:error|fatal):/m.test(errors)) return undefined;
  const skip = place ? 0 : source.length + 1;
  const found = matchesOf(/([^\0]*)\0([^\n]*)\n/gy, output.toString());
  return found.map(([, file = '', line = '']) => ({ file: file.slice(skip), line }));
}
