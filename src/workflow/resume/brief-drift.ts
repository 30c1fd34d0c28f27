import path from 'node:path';
import { lastNameOf } from '../../base/paths.ts';
import { commandsIn } from '../../claims/commands.ts';
import { recordedCommit } from '../../claims/git.ts';
import { uncommittedWork } from '../../evidence/changed-files.ts';
import { workAfter, workAfterNote } from '../../evidence/later-work.ts';
import { missingPaths } from '../../evidence/missing-paths.ts';
import { whenWritten, workBehind } from '../../evidence/note-state.ts';
import { failingRuns, lineFrom, refutedPasses, runsFor } from '../../evidence/recorded-passes.ts';
import type { Note } from '../../project/note.ts';
import type { Run } from '../../project/runs/runs.ts';
import { DAY_MS, type WrittenDate } from '../../schema/dates.ts';
import { outsideName, shown } from '../excerpts.ts';
import type { Phrases } from '../phrases.ts';

/** Each kind with its facts, and a sentence in the document's language. */
export type Drifted = { message: string } & (
  | { kind: 'age'; days: number }
  | { kind: 'branch'; recorded: string; current: string }
  | { kind: 'unknown-commit' | 'diverged-commit'; commit: string }
  | { kind: 'commits'; count: number; files: string[] }
  | { kind: 'failed-run'; command: string; status: number }
  | { kind: 'missing-files' | 'uncommitted'; files: string[] }
);

const MINUTE_MS = 60_000;
/** A note from before the weekend is still fresh. */
const DAYS_UNTIL_OLD = 4;
const LIST_LENGTH = 200;
const MOST_UNLISTED = 200;

/** What has changed in time and in git since the note was written. */
export function driftSince(note: Note, phrases: Phrases): Drifted[] {
  const { branch, commit } = note.git.misplacement();
  const written = whenWritten(note);
  const drift: Drifted[] = [];

  const days = written ? Math.floor((Date.now() - written.time.getTime()) / DAY_MS) : 0;
  if (days >= DAYS_UNTIL_OLD) drift.push({ kind: 'age', days, message: phrases.say('age', { count: days }) });
  if (branch) {
    const names = { recorded: outsideName(branch.value), current: outsideName(branch.current) };
    drift.push({ kind: 'branch', ...names, message: phrases.say('branch', names) });
  }
  if (commit) {
    const isUnknown = commit.standing === 'unknown';
    const message = phrases.say(isUnknown ? 'unknownCommit' : 'divergedCommit', { commit: commit.value });
    drift.push({ kind: isUnknown ? 'unknown-commit' : 'diverged-commit', commit: commit.value, message });
  }

  const work =
    workAfterNote(note) ??
    workBehind(note) ??
    (written && isPlacedByClock(note) ? workAfter(endOf(written), note) : undefined);
  if (work) {
    // There may be thousands, each to be scanned for secrets. The sentence only counts those that cannot fit.
    const files = work.files.map((file, index) => (index <= LIST_LENGTH ? nameFromRoot(note, file) : ''));
    const count = work.commits.length;
    drift.push({
      kind: 'commits',
      count,
      get files() {
        return work.files.map((file) => nameFromRoot(note, file));
      },
      message: phrases.say(files.length > 0 ? 'commits' : 'commitsUnseen', { count, files: listOf(files, phrases) }),
    });
  }
  return drift;
}

/** The recorded failures that the note does not know of: it calls the command passed, or does not list it as failed. */
export function failedRuns(note: Note, listed: string[], phrases: Phrases): Drifted[] {
  if (runsFor(note).every(({ status }) => status === 0)) return [];
  const known = new Set(listed.flatMap(commandsIn).map(({ key }) => key));
  const unlisted = failingRuns(note).filter(
    ({ command, key }) => !known.has(key) && !listed.some((text) => text.includes(command)),
  );
  // What failed on another branch's code says nothing of this one.
  const isOfThisBranch = ({ tree }: Run): boolean =>
    !tree?.commit || note.repository!.log.standing(tree.commit) === 'in-history';
  const refuted = refutedPasses(note).filter(({ run, isFalse }) => isFalse || isOfThisBranch(run));
  const runs = new Set([...refuted.map(({ run }) => run), ...unlisted]);
  return [...runs].flatMap((run): Drifted | [] => {
    const facts = { command: outsideName(lineFrom(note, run)), status: run.status };
    return run.status === 0 ? [] : { kind: 'failed-run', ...facts, message: phrases.say('failedRun', facts) };
  });
}

/** The changes to source that are not committed, and that the note does not name. */
export function unlistedWork(note: Note, phrases: Phrases): Drifted[] {
  const text = note.markdown?.source.text ?? '';
  const unlisted = uncommittedWork(note, (kind, file) => kind === 'source' && !text.includes(lastNameOf(file)));
  const files = unlisted.slice(0, MOST_UNLISTED).map((file) => nameFromRoot(note, file));
  const list = listOf([...files, ...unlisted.slice(MOST_UNLISTED)], phrases);
  const message = text ? phrases.say('uncommitted', { files: list }) : phrases.line('leftBehind', list);
  return files.length > 0 ? [{ kind: 'uncommitted', files, message }] : [];
}

/** The files that the notes cite and that are not there, along with others known to be missing. */
export function missingFiles(notes: Note[], others: string[], phrases: Phrases): Drifted[] {
  const cited = notes.flatMap((note) => missingPaths(note).map((it) => it.path));
  const files = [...new Set([...cited, ...others])].map(outsideName);
  if (files.length === 0) return [];
  return [{ kind: 'missing-files', files, message: phrases.say('missing', { files: listOf(files, phrases) }) }];
}

/** A clock is too rough for a lint finding, but it is all there is for a git-ignored note that names no commit. */
function isPlacedByClock(note: Note): boolean {
  const { document } = note;
  const speaksOfGit = document.format.withRole('branch') ?? document.format.withRole('commit');
  return speaksOfGit !== undefined && !recordedCommit(document) && !note.git.isCommitted();
}

/** A written time is often cut to the minute, and a bare date stands for all its day. */
function endOf({ time, hasTime }: WrittenDate): Date {
  return new Date(time.getTime() + (hasTime ? MINUTE_MS : DAY_MS));
}

function listOf(files: string[], phrases: Phrases): string {
  return phrases.list(files, LIST_LENGTH, phrases.say('comma'));
}

function nameFromRoot({ project, repository }: Note, file: string): string {
  return shown(project, path.join(repository!.root, file));
}
