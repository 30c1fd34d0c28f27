import os from 'node:os';
import path from 'node:path';
import { once } from '../../base/memo.ts';
import { leadsOut, relativePath } from '../../base/paths.ts';
import { firstFew } from '../../base/text.ts';
import { currentRuns, lineFrom } from '../../evidence/recorded-passes.ts';
import type { Role } from '../../generated/annotations.ts';
import type { PhraseName } from '../../generated/language.ts';
import { say } from '../../language/languages.ts';
import { statOf } from '../../project/files.ts';
import { isLinkedWorktree } from '../../project/git/layout.ts';
import type { Repository } from '../../project/git/repository.ts';
import type { Note } from '../../project/note.ts';
import type { Run } from '../../project/runs/runs.ts';
import { localDay, localTimestamp } from '../../schema/dates.ts';
import { redact } from '../../secrets/redact.ts';
import { holdsCheck } from '../../shell/checks.ts';

/** Null means None, and undefined that there is no telling. */
export type Fact = string | string[] | null | undefined;
export type Facts = Partial<Record<Role, () => Fact>>;

const MOST_FILES = 40;
const HASH_LENGTH = 12;

/** What the clock and git can say for each role. `ownFile`, from the repository's root, is the file being drafted. */
export function factsOf(repository: Repository | undefined, language: string, ownFile?: string): Facts {
  const now = new Date();
  const clock: Facts = { updated: () => localTimestamp(now), date: () => localDay(now) };
  const head = repository?.head();
  if (!repository || !head) return clock;

  return {
    ...clock,
    branch: () => (head.branch ? redact(head.branch) : null),
    commit: () => head.commit?.slice(0, HASH_LENGTH) ?? null,
    'base-branch': () => redact(repository.remoteState().baseBranch ?? '') || undefined,
    worktree: () => describeWorktree(repository, language),
    remote: () => describeRemote(repository, language),
    uncommitted: () => describeChanges(repository, language, ownFile),
  };
}

/** The commands whose last recorded run was on the code as it is now. With none, there is no telling. */
export function runFacts(note: Note, language: string, failure = ''): Facts {
  const runs = once(() => currentRuns(note).reverse());
  const lines = (wanted: (run: Run) => boolean, mark = ''): string[] | undefined => {
    const found = runs().filter(wanted);
    return found.length > 0 ? found.map((run) => named(lineFrom(note, run)) + (run.status ? mark : '')) : undefined;
  };
  // Nothing else there says that it failed.
  const lastFailure = ` ${say(language, 'brief.failed')}${failure && `:${failure}`}`;
  return {
    passed: () => lines(({ status }) => status === 0),
    failed: () => lines(({ status }) => status !== 0, failure),
    'last-check': () => lines(({ command }) => holdsCheck(command), lastFailure)?.at(-1),
  };
}

/** A code span. The writer sees to what else in a name could be taken for structure. */
export function named(name: string): string {
  const text = redact(name).replaceAll('\n', '\\n');
  const longest = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longest + 1);
  return [fence, text, fence].join(longest > 0 ? ' ' : '');
}

function describeWorktree(repository: Repository, language: string): string {
  // The file may be published, and the home folder's path holds the user's name.
  const fromHome = relativePath(os.homedir(), repository.root);
  const folder = named(leadsOut(fromHome) ? repository.root : `~/${fromHome}`);
  return say(language, isLinkedWorktree(repository.layout) ? 'draft.linkedWorktree' : 'draft.mainWorktree', { folder });
}

function describeRemote(repository: Repository, language: string): string {
  const { remote, upstream, ahead, behind = 0 } = repository.remoteState();
  if (!upstream)
    return remote ? say(language, 'draft.noUpstream', { remote: named(remote) }) : say(language, 'draft.noRemote');
  const phrase = ahead === undefined ? 'draft.upstreamGone' : ahead + behind > 0 ? 'draft.diverged' : 'draft.upToDate';
  return say(language, phrase, { upstream: named(upstream), ahead: ahead ?? 0, behind });
}

function describeChanges(repository: Repository, language: string, ownFile: string | undefined): Fact {
  const changes = repository.changes();
  if (!changes) return undefined;
  const [staged, unstaged] = [new Set(changes.staged), new Set(changes.unstaged)];
  const phraseFor = (file: string): PhraseName => {
    if (!staged.has(file) && !unstaged.has(file)) return 'draft.untracked';
    if (!statOf(path.join(repository.root, file)))
      return unstaged.has(file) ? 'draft.unstagedDeletion' : 'draft.stagedDeletion';
    return !staged.has(file) ? 'draft.unstaged' : unstaged.has(file) ? 'draft.partlyStaged' : 'draft.staged';
  };

  const files = [...new Set([...staged, ...unstaged, ...changes.untracked])].filter((file) => file !== ownFile);
  if (files.length === 0) return null;
  const lines = files.map((file, at) => (at < MOST_FILES ? say(language, phraseFor(file), { file: named(file) }) : ''));
  return firstFew(lines, MOST_FILES, (count) => say(language, 'draft.moreFiles', { count }));
}
