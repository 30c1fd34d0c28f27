// Where a project's code has a name now, had it at a commit, and lost it. Notes share each search.
import tools from '../../schemas/data/tools.json' with { type: 'json' };
import { once, oncePerKey, oncePerObject } from '../base/memo.ts';
import { isSource } from '../project/file-kinds.ts';
import type { Repository } from '../project/git/repository.ts';
import { grep, type Removal } from '../project/git/search.ts';
import type { Tree } from '../project/tree.ts';

export interface Use {
  /** From the repository's root. */
  file: string;
  line: string;
}

/** Prose keeps a name long after the code has dropped it. */
const NOT_PROSE = ['md', 'mdx', 'markdown', 'rst', 'log', 'jsonl'].map((extension) => `:(exclude,icase)*.${extension}`);
const SOURCE = [
  ...tools.sourceExtensions.map((extension) => `*.${extension}`),
  ...['node_modules/', 'vendor/', '.min.'].map((part) => `:(exclude)*${part}*`),
];
const COMMENT = /^\s*(?:\/\/|\/\*|\*\s|#\s|--\s|<!--)/;
const NAME = /[A-Za-z_]\w{4,}/g;
/** A longer line is generated. */
const LONGEST_LINE = 500;
const MOST_USES = 200;
/** After this many searches of one tree, it is cheaper to read all of it once. */
const MOST_SEARCHES = 3;
const MOST_TREES = 6;
const MOST_FILES_READ = 20;

const DECLARES =
  '(?:function\\*?|def|defp|defmodule|fn|fun|func(?: \\([^()]*\\))?|class|struct|enum|interface|protocol|trait|type|typealias|record|object|actor|module|const|let|var|val|#define)';

/** Whether a line of code declares the name, in the manner of most languages. */
export function declares(line: string, name: string): boolean {
  const typed = `^\\s*(?:(?:public|private|protected|internal|static|async|override)\\s+)+(?:[\\w<>[\\],.?*&]+\\s+){0,2}${name}\\s*[(={<]`;
  const method = `^\\s*${name}\\([^()]*\\)(?::[^={]+)?\\s*\\{\\s*$`;
  const assigned = `^${name === name.toUpperCase() ? '\\s*' : ''}${name}\\s*(?::[^=]+)?=[^=]`;
  const isDeclared = new RegExp(`(?:^|\\s)${DECLARES}\\s+${name}\\b|${assigned}|${typed}|${method}`).test(line);
  return isDeclared && !/\bimport\b|\brequire\(/.test(line);
}

class CodeSearch {
  readonly #trees = new Map<string, { uses: Map<string, Use[]>; searches: number; isWhole: boolean }>();

  constructor(
    private readonly tree: Tree,
    private readonly repository: Repository,
  ) {}

  /** The lines outside prose and comments that hold each name, now or at a commit. Undefined where git cannot tell. */
  usesOf(names: string[], commit?: string): ((name: string) => Use[]) | undefined {
    const source = commit ?? (this.tree.project.options.staged || this.tree.isSparse() ? 'index' : 'worktree');
    if (!this.#trees.has(source) && this.#trees.size < MOST_TREES)
      this.#trees.set(source, { uses: new Map(), searches: 0, isWhole: false });
    const known = this.#trees.get(source);
    const unasked = known?.isWhole ? [] : [...new Set(names)].filter((name) => !known?.uses.has(name));
    if (!known || (unasked.length > 0 && known.searches > MOST_SEARCHES)) return undefined;
    if (unasked.length > 0) {
      const isWhole = known.searches++ === MOST_SEARCHES;
      const found = grep(this.repository.git, isWhole ? [] : unasked, NOT_PROSE, source);
      if (!found) {
        known.searches = Infinity;
        return undefined;
      }
      if (isWhole) Object.assign(known, { uses: new Map(), isWhole });
      const wanted = new Set(unasked);
      for (const name of unasked) known.uses.set(name, []);
      const code = found.filter(({ file, line }) => !(COMMENT.test(line) && isSource(file)));
      indexByName(code, known.uses, (name) => isWhole || wanted.has(name));
    }
    return (name) => known.uses.get(name) ?? [];
  }

  /** The names that the project lacks. Where the likely files have them all, no process is started. */
  missingAmong(names: string[], likelyFiles: string[]): string[] {
    const likely = likelyFiles.filter(isSource).slice(0, MOST_FILES_READ);
    const unseen = names.filter((name) => !likely.some((file) => this.#namesIn(file).has(name)));
    const usesOf = unseen.length > 0 ? this.usesOf(unseen) : undefined;
    return unseen.filter((name) => usesOf?.(name).length === 0 && !this.#namesOfFiles().has(name));
  }

  /** The lines with the name that commits took out of source files, newest first. Reads the history. */
  removalsOf(name: string): (Removal & Use)[] {
    return this.#removed().get(name) ?? [];
  }

  readonly #removed = once(() => {
    const lines = (this.repository.past()?.removedLines(SOURCE) ?? []).flatMap(({ commit, file, lines }) =>
      lines
        .filter((line) => line.length <= LONGEST_LINE && !COMMENT.test(line))
        .map((line) => ({ commit, file, line })),
    );
    return indexByName(lines, new Map<string, (Removal & Use)[]>(), () => true);
  });

  readonly #namesIn = oncePerKey((file) => {
    const code = this.tree.linesOf(file)?.filter((line) => !COMMENT.test(line));
    return new Set(code?.join('\n').match(NAME));
  });

  /** A module is named by its file or folder. */
  readonly #namesOfFiles = once(() => new Set(this.repository.files()?.all?.join('/').split(/[/.]/)));
}

/** Undefined without git. */
export const codeOf = oncePerObject((tree: Tree) => tree.repository && new CodeSearch(tree, tree.repository));

function indexByName<Line extends Use>(
  lines: Line[],
  index: Map<string, Line[]>,
  isWanted: (name: string) => boolean,
): Map<string, Line[]> {
  for (const use of lines) {
    for (const name of use.line.match(NAME) ?? []) {
      if (!isWanted(name)) continue;
      const uses = index.get(name);
      const kept = use.line.length > LONGEST_LINE ? { ...use, line: '' } : use;
      if (!uses) index.set(name, [kept]);
      else if (uses.length < MOST_USES) uses.push(kept);
    }
  }
  return index;
}
