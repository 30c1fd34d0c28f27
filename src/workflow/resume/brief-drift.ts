import path from 'node:path';
import { missingPaths } from '../../../rules/no-dead-paths/cited-paths.ts';
import { relativePath } from '../../base/paths.ts';
import { commandsIn } from '../../claims/listed-commands.ts';
import { recordedCommit } from '../../claims/recorded.ts';
import { misplacementOf } from '../../engine/related/checkout.ts';
import { workAfter, workAfterNote } from '../../engine/related/later-work.ts';
import { currentRuns, lineFrom, refutedPasses, runsFor } from '../../engine/related/recorded-passes.ts';
import type { Inspection } from '../../project/catalog/inspection.ts';
import { isCommitted } from '../../project/changes/note-history.ts';
import type { Run } from '../../project/runs/runs.ts';
import { DAY_MS, type WrittenDate } from '../../schema/dates.ts';
import { outsideName } from '../excerpts.ts';
import type { Phrases } from '../phrases.ts';
import { whenWritten } from './when-written.ts';

/** Each kind with its facts, and a sentence in the document's language. */
export type Drifted = { message: string } & (
  | { kind: 'age'; days: number }
  | { kind: 'branch'; recorded: string; current: string }
  | { kind: 'unknown-commit' | 'diverged-commit'; commit: string }
  | { kind: 'commits'; count: number; files: string[] }
  | { kind: 'failed-run'; command: string; status: number }
  | { kind: 'missing-files'; files: string[] }
);

const MINUTE_MS = 60_000;
/** A note from before the weekend is still fresh. */
const DAYS_UNTIL_OLD = 4;
const LIST_LENGTH = 120;

/** What has changed in time and in git since the note was written. */
export function driftSince(inspection: Inspection, phrases: Phrases): Drifted[] {
  const { document, subject } = inspection;
  const { branch, commit } = misplacementOf(document, subject);
  const written = whenWritten(inspection);
  const drift: Drifted[] = [];

  const days = written ? Math.floor((Date.now() - written.time.getTime()) / DAY_MS) : 0;
  if (days >= DAYS_UNTIL_OLD) drift.push({ kind: 'age', days, message: phrases.say('age', { count: days }) });
  if (branch) {
    const names = { recorded: outsideName(branch.value), current: outsideName(branch.current) };
    drift.push({ kind: 'branch', ...names, message: phrases.say('branch', names) });
  }
  if (commit) {
    const message = phrases.say(commit.standing === 'unknown' ? 'unknownCommit' : 'divergedCommit', {
      commit: commit.value,
    });
    drift.push({
      kind: commit.standing === 'unknown' ? 'unknown-commit' : 'diverged-commit',
      commit: commit.value,
      message,
    });
  }

  const work =
    workAfterNote(document, subject) ??
    (written && isPlacedByClock(inspection) ? workAfter(endOf(written), subject) : undefined);
  if (work) {
    const { root } = subject.project.repositoryAt(subject.folder)!;
    const nameOf = (file: string): string => outsideName(relativePath(subject.project.cwd, path.join(root, file)));
    // There may be thousands, each to be scanned for secrets. The sentence only counts those that cannot fit.
    const files = work.files.map((file, index) => (index <= LIST_LENGTH ? nameOf(file) : ''));
    const count = work.commits.length;
    drift.push({
      kind: 'commits',
      count,
      get files() {
        return work.files.map(nameOf);
      },
      message: phrases.say(files.length > 0 ? 'commits' : 'commitsUnseen', { count, files: listOf(files, phrases) }),
    });
  }
  return drift;
}

/** The recorded failures that the note does not know of: it calls the command passed, or does not list it as failed. */
export function failedRuns({ document, subject }: Inspection, listed: string[], phrases: Phrases): Drifted[] {
  if (runsFor(subject).runs.every(({ status }) => status === 0)) return [];
  const known = new Set(listed.flatMap(commandsIn).map(({ key }) => key));
  const unlisted = currentRuns(subject).filter(
    ({ command, key }) => !known.has(key) && !listed.some((text) => text.includes(command)),
  );
  // What failed on another branch's code says nothing of this one.
  const isOfThisBranch = ({ tree }: Run): boolean =>
    !tree?.commit || subject.project.repositoryAt(subject.folder)!.log.standing(tree.commit) === 'in-history';
  const refuted = refutedPasses(document, subject).filter(({ run, isFalse }) => isFalse || isOfThisBranch(run));
  const runs = new Set([...refuted.map(({ run }) => run), ...unlisted]);
  return [...runs].flatMap((run): Drifted | [] => {
    const facts = { command: outsideName(lineFrom(subject, run)), status: run.status };
    return run.status === 0 ? [] : { kind: 'failed-run', ...facts, message: phrases.say('failedRun', facts) };
  });
}

/** The files that the notes cite and that are not there, along with others known to be missing. */
export function missingFiles(notes: Inspection[], others: string[], phrases: Phrases): Drifted[] {
  const cited = notes.flatMap(({ document, subject }) => missingPaths(document, subject).map((it) => it.path));
  const files = [...new Set([...cited, ...others])].map(outsideName);
  if (files.length === 0) return [];
  return [{ kind: 'missing-files', files, message: phrases.say('missing', { files: listOf(files, phrases) }) }];
}

/** A clock is too rough for a lint finding, but it is all there is for a git-ignored note that names no commit. */
function isPlacedByClock({ document, subject }: Inspection): boolean {
  const speaksOfGit = document.format.withRole('branch') ?? document.format.withRole('commit');
  return speaksOfGit !== undefined && !recordedCommit(document) && !isCommitted(document, subject);
}

/** A written time is often cut to the minute, and a bare date stands for all its day. */
function endOf({ time, hasTime }: WrittenDate): Date {
  return new Date(time.getTime() + (hasTime ? MINUTE_MS : DAY_MS));
}

function listOf(files: string[], phrases: Phrases): string {
  return phrases.list(files, LIST_LENGTH, phrases.say('comma'));
}
