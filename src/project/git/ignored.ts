import os from 'node:os';
import path from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { readText } from '../files.ts';
import type { Git } from './git.ts';

/** A comment, or a line that names nothing. */
const NO_PATTERN = /^#|^!?\/? *$/;
// Matching takes time that grows as a path's depth to the power of a pattern's `**`. Real ones stay far below both.
const MAX_DEPTH = 32;
const MAX_GLOBSTARS = 3;

/** Applies git's ignore files in this process, since `git check-ignore` would cost a process for each path. */
export class IgnoreRules {
  readonly #byFolder = new Map<string, Ignore>();
  readonly #outermost: Ignore;
  readonly #ignoreCase: boolean;

  constructor(private readonly git: Git) {
    const { root, commonDirectory } = git.layout;
    this.#ignoreCase = /^(true|yes|on|1)$/i.test(git.setting('core.ignorecase') ?? '');
    const files = [userIgnoreFile(git), path.join(commonDirectory, 'info/exclude'), path.join(root, '.gitignore')];
    this.#outermost = this.#empty().add(files.flatMap(readPatterns));
  }

  /** `file` is root-relative, with a final slash for a folder. */
  matches(file: string): boolean | undefined {
    const names = file.replace(/\/$/, '').split('/');
    if (names.length > MAX_DEPTH) return undefined;
    let rules = this.#outermost;
    let folder = '';
    for (const name of names.slice(0, -1)) {
      folder += `${name}/`;
      rules = this.#byFolder.get(folder) ?? this.#extend(rules, folder);
    }
    return rules.ignores(file);
  }

  #extend(outer: Ignore, folder: string): Ignore {
    const own = readPatterns(path.join(this.git.layout.root, folder, '.gitignore'));
    const anchored = own.map((pattern) => anchorAt(folder, pattern));
    const rules = own.length === 0 ? outer : this.#empty().add(outer).add(anchored);
    this.#byFolder.set(folder, rules);
    return rules;
  }

  #empty(): Ignore {
    return ignore({ ignoreCase: this.#ignoreCase, allowRelativePaths: true });
  }
}

function userIgnoreFile(git: Git): string {
  const configured = git.setting('core.excludesfile')?.replace(/^~(?=\/)/, () => os.homedir());
  if (configured !== undefined) return path.resolve(git.layout.root, configured);
  return path.join(process.env.XDG_CONFIG_HOME || path.join(os.homedir(), '.config'), 'git/ignore');
}

function readPatterns(file: string): string[] {
  const lines = (readText(file) ?? '').replace(/^\uFEFF/, '').split(/\r?\n/);
  return lines.filter((line) => !NO_PATTERN.test(line) && line.split('**').length - 1 <= MAX_GLOBSTARS);
}

/** Rewrites a pattern of a folder's own .gitignore so that it means the same at the root. */
function anchorAt(folder: string, pattern: string): string {
  const negation = pattern.startsWith('!') ? '!' : '';
  const glob = pattern.slice(negation.length);
  const atAnyDepth = !glob.trimEnd().slice(0, -1).includes('/');
  return `${negation}/${folder.replace(/[\\*?[]/g, '\\$&')}${atAnyDepth ? '**/' : ''}${glob.replace(/^\//, '')}`;
}
