import path from 'node:path';
import { matchesOf, shellQuoted } from '../../base/text.ts';
import { readText } from '../files.ts';
import { type Git, PLAIN_DIFF } from './git.ts';
import { isLinkedWorktree, layoutAt } from './layout.ts';

/** Root-relative paths. A rename counts as its old and its new path. */
export interface Changes {
  staged: string[];
  unstaged: string[];
  untracked: string[];
  /** HEAD's id for each staged or unstaged file that is no submodule. All zeros where it has none. */
  headIds: Map<string, string>;
}

export interface StagedFile {
  path: string;
  symlink: boolean;
}

const SYMLINK_MODE = '120000';
export const SUBMODULE_MODE = '160000';
/** A changed or unmerged file: its state in the index and the tree, whether it is a submodule, HEAD's id, its path. */
const TRACKED = /^(?:1 (..) (.)\S+(?: \d+){3}|u .. (.)\S+(?: \d+){4} \w+) (\w+) \w+ (.+)/s;

/** With `ignored`, that list is filled too. A folder that a pattern covers ends in a slash, and is not looked into. */
export function readChanges(git: Git, ignored?: string[]): Changes | undefined {
  const env = withoutOwnFilters(git);
  // Looking inside a submodule would start a git for each, under that submodule's config.
  const options = ['--porcelain=v2', '-z', '--no-renames', '--untracked-files=all', '--ignore-submodules=dirty'];
  const records = env && git.records(['status', ...options, ...(ignored ? ['--ignored=matching'] : [])], { env });
  if (!records) return undefined;

  const changes: Changes = { staged: [], unstaged: [], untracked: [], headIds: new Map() };
  for (const record of records) {
    // Another worktree may lie inside this one.
    const layout = /^\?.*\/$/s.test(record) ? layoutAt(path.join(git.layout.root, record.slice(2))) : undefined;
    if (isLinkedWorktree(layout)) continue;
    if (record.startsWith('?')) changes.untracked.push(record.slice(2));
    else if (record.startsWith('!')) ignored?.push(record.slice(2));
    const [, state = '.U', type, unmergedType, id, file] = TRACKED.exec(record) ?? [];
    if (file === undefined) continue;
    if (state[0] !== '.') changes.staged.push(file);
    if (state[1] !== '.') changes.unstaged.push(file);
    if ((type ?? unmergedType) === 'N') changes.headIds.set(file, id!);
  }
  return changes;
}

export function readStagedFiles(git: Git): StagedFile[] | undefined {
  const output = git.text(['diff', '--cached', '--raw', '--diff-filter=AMT', ...PLAIN_DIFF]);
  if (output === undefined) return undefined;
  return [...output.matchAll(/:\d+ (\d+) [^\0]*\0([^\0]*)\0/gy)]
    .filter(([, mode]) => mode !== SUBMODULE_MODE)
    .map(([, mode, file = '']) => ({ path: path.join(git.layout.root, file), symlink: mode === SYMLINK_MODE }));
}

/** The files that the next commit would take away, each with the path that it seems to get instead. Root-relative. */
export function readStagedRemovals(git: Git): Map<string, string | undefined> {
  const list = (...more: string[]): string =>
    git.text(['diff', '--cached', '--name-status', '--diff-filter=DR', ...PLAIN_DIFF, ...more]) ?? '';
  // Finding renames reads the files, so it waits until something is gone. A handoff may be rewritten on the way.
  const entries = list() && list('--find-renames=30%');
  const pairs = entries.matchAll(/D\0([^\0]*)\0|R\d*\0([^\0]*)\0([^\0]*)\0/gy);
  return new Map(Array.from(pairs, ([, deleted, from, to]) => [deleted ?? from!, to]));
}

/**
 * `git status` pipes touched files through their clean filters. Returns the variables that switch off
 * those which the repository itself defines. The user's own, such as Git LFS, stay on.
 */
export function withoutOwnFilters(git: Git): Record<string, string> | undefined {
  const { commonDirectory, gitDirectory } = git.layout;
  const configs = [path.join(commonDirectory, 'config'), path.join(gitDirectory, 'config.worktree')];
  if (!configs.some((file) => /\[\s*(filter|include)/i.test(readText(file) ?? ''))) return {};

  const settings = git.settings();
  if (!settings) return undefined;
  const drivers = settings
    .filter(({ scope, key }) => (scope === 'local' || scope === 'worktree') && key.startsWith('filter.'))
    .map(({ key }) => key.slice(0, key.lastIndexOf('.')));

  const keys = [...new Set(drivers)].flatMap((it) => ['clean', 'process', 'required'].map((key) => `${it}.${key}`));
  // As -c hands them on. Only git 2.31 and later take the second form, and an older one fails on it and runs nothing.
  const given = keys.map((key) => (key.includes('=') ? `${shellQuoted(key)}=''` : shellQuoted(`${key}=`)));
  return { GIT_CONFIG_PARAMETERS: [process.env.GIT_CONFIG_PARAMETERS ?? [], given].flat().join(' ') };
}

/** The tracked files whose changes `git status` has been told to overlook. */
export function readOverlooked(git: Git): string[] {
  const listed = `\0${git.text(['ls-files', '-z', '-v']) ?? ''}`;
  return matchesOf(/\0[Sa-z] ([^\0]+)/g, listed).map(([, file]) => file!);
}
