import os from 'node:os';
import path from 'node:path';
import vocabulary from '../../../schemas/vocabulary/draft.json' with { type: 'json' };
import { relativePath, statOf } from '../../project/files.ts';
import type { Repository } from '../../project/git/repository.ts';
import { localDay, localTimestamp } from '../../schema/dates.ts';
import { redact } from '../../secrets/redact.ts';
import { fillSlots } from '../../base/text.ts';
import type { Role } from '../../generated/annotations.ts';

/** Null means None, and undefined that there is no telling. */
export type Fact = string | string[] | null | undefined;
export type Facts = Partial<Record<Role, () => Fact>>;

type Words = typeof vocabulary.en;

const MOST_FILES = 40;
const HASH_LENGTH = 12;

/** What the clock and git can say for each role. `ownFile`, from the repository's root, is the file being drafted. */
export function factsOf(repository: Repository | undefined, language: string, ownFile?: string): Facts {
  const now = new Date();
  const clock: Facts = { updated: () => localTimestamp(now), date: () => localDay(now) };
  const head = repository?.head();
  if (!repository || !head) return clock;

  const words = (vocabulary as Record<string, Words>)[language] ?? vocabulary.en;
  return {
    ...clock,
    branch: () => (head.branch ? redact(head.branch) : null),
    commit: () => head.commit?.slice(0, HASH_LENGTH) ?? null,
    'base-branch': () => redact(repository.remoteState().baseBranch ?? '') || undefined,
    worktree: () => describeWorktree(repository, words),
    remote: () => describeRemote(repository, words),
    uncommitted: () => describeChanges(repository, words, ownFile),
  };
}

/** A code span. The writer sees to what else in a name could be taken for structure. */
function named(name: string): string {
  const text = redact(name).replaceAll('\n', '\\n');
  const longest = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longest + 1);
  return [fence, text, fence].join(longest > 0 ? ' ' : '');
}

function describeWorktree(repository: Repository, words: Words): string {
  // The file may be published, and the home folder's path holds the user's name.
  const fromHome = relativePath(os.homedir(), repository.root);
  const isInHome = !fromHome.startsWith('..') && !path.isAbsolute(fromHome);
  const folder = named(isInHome ? `~/${fromHome}` : repository.root);
  return fillSlots(repository.remoteState().linkedWorktree ? words.linkedWorktree : words.mainWorktree, { folder });
}

function describeRemote(repository: Repository, words: Words): string {
  const { remote, upstream, ahead, behind = 0 } = repository.remoteState();
  if (!upstream) return remote ? fillSlots(words.noUpstream, { remote: named(remote) }) : words.noRemote;
  const phrase = ahead === undefined ? words.upstreamGone : ahead + behind > 0 ? words.diverged : words.upToDate;
  return fillSlots(phrase, { upstream: named(upstream), ahead: ahead ?? 0, behind });
}

function describeChanges(repository: Repository, words: Words, ownFile: string | undefined): Fact {
  const changes = repository.changes();
  if (!changes) return undefined;
  const [staged, unstaged] = [new Set(changes.staged), new Set(changes.unstaged)];
  const phraseFor = (file: string): string => {
    if (!staged.has(file) && !unstaged.has(file)) return words.untracked;
    if (!statOf(path.join(repository.root, file)))
      return unstaged.has(file) ? words.unstagedDeletion : words.stagedDeletion;
    return !staged.has(file) ? words.unstaged : unstaged.has(file) ? words.partlyStaged : words.staged;
  };

  const files = [...new Set([...staged, ...unstaged, ...changes.untracked])].filter((file) => file !== ownFile);
  if (files.length === 0) return null;
  const lines = files.slice(0, MOST_FILES).map((file) => fillSlots(phraseFor(file), { file: named(file) }));
  const count = files.length - lines.length;
  return count > 0 ? [...lines, fillSlots(words.moreFiles, { count })] : lines;
}
