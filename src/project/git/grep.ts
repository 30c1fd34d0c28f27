import { type Git, SEARCH_MS } from './git.ts';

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
  return Array.from(output.toString().matchAll(/([^\0]*)\0([^\n]*)\n/gy), ([, file = '', line = '']) => ({
    file: file.slice(skip),
    line,
  }));
}
