// Recorded runs: how each command last ended, and what has changed since.
import path from 'node:path';
import { once, oncePerObject } from '../../base/memo.ts';
import { foldersUpFrom, relativePath } from '../../base/paths.ts';
import { redactArguments } from '../../secrets/arguments.ts';
import { labelMasks, redact } from '../../secrets/redact.ts';
import { checksEndedBy } from '../../shell/checks.ts';
import { type Command, lineOf, LONGEST_COMMAND } from '../../shell/command.ts';
import { isPackageManager } from '../../shell/script.ts';
import { workAmong } from '../changes/changed-files.ts';
import { isCode } from '../file-kinds.ts';
import { causeOf, statOf } from '../files.ts';
import type { Repository } from '../git/repository.ts';
import type { Project } from '../project.ts';
import type { Subject } from '../subject.ts';
import { changesBetween, takeFingerprint } from './fingerprint.ts';
import { keyOfLine, readRuns, type Run, type StoredRuns, writeRun } from './store.ts';

export type { Run };

/** What differs from the tree that a run left, from the repository's root. Handoff files never do. */
export interface Changed {
  all: string[];
  /** Without documents, pictures, logs, and editor or CI settings. */
  code: string[];
}

/** Records a command that has just ended. Never throws: it returns why nothing was recorded, if so. */
export function recordRun(project: Project, { words, folder, call }: Command, status: number): string | undefined {
  try {
    const start = project.realFolder(project.resolve(folder));
    const repository = statOf(start) && project.repositoryAt(start);
    if (!repository) return 'this is not a git repository';
    const line = lineOf(words);
    if (line.length > LONGEST_COMMAND || line.includes('\n'))
      return `it is not one line of at most ${LONGEST_COMMAND} characters`;
    const command = redact(lineOf(redactArguments(words, process.env)));
    writeRun(repository.layout.gitDirectory, {
      command,
      key: keyOfLine(command),
      folder: redact(folderOf(repository, call, start)),
      status,
      time: new Date().toISOString(),
      tree: takeFingerprint(repository),
    });
    return undefined;
  } catch (error) {
    return `the git directory cannot be written: ${causeOf(error)}`;
  }
}

/** Records the checks whose end a shell line's status tells. `folder` is where the line started. Never throws. */
export function recordShellLine(project: Project, line: string, folder: string, status: number): void {
  for (const step of checksEndedBy(line, status)) {
    recordRun(project, { ...step, folder: path.resolve(folder, step.folder) }, status);
  }
}

/** The runs of the repository that a note lies in. With none recorded, this is one look at the disk. */
export function runsFor(subject: Subject): StoredRuns {
  const repository = subject.project.repositoryAt(subject.folder);
  return repository ? storedIn(repository) : { runs: [], damaged: [] };
}

/** The last run of a command, as a note gives it: its folder counts from `base`. */
export function lastRunOf(subject: Subject, { key, call, folder }: Command, base: string): Run | undefined {
  const { project } = subject;
  const runs = runsFor(subject).runs.filter((run) => run.key === labelMasks(key));
  if (runs.length === 0) return undefined;
  const where = folderOf(project.repositoryAt(subject.folder)!, call, project.realFolder(path.resolve(base, folder)));
  return runs.find((run) => run.folder === where);
}

/** Undefined where there is no telling. */
export function changedSince(subject: Subject, run: Run): Changed | undefined {
  const repository = subject.project.repositoryAt(subject.folder);
  const files = repository && comparerFor(repository)(run);
  return (
    files && {
      all: workAmong(files, subject),
      code: workAmong(files, subject, isCode),
    }
  );
}

/** The runs that no change to the code has outdated, newest first. */
export function currentRuns(subject: Subject): Run[] {
  return runsFor(subject).runs.filter((run) => changedSince(subject, run)?.code.length === 0);
}

/** The line that repeats a run from a folder, as a note in that folder would cite it: `cd app && npm test`. */
export function lineFrom(subject: Subject, run: Run, prefix = ''): string {
  const { project, folder } = subject;
  const move = relativePath(project.realFolder(folder), path.join(project.repositoryAt(folder)!.root, run.folder));
  return `${move ? `cd ${lineOf([move])} && ` : ''}${prefix}${run.command}`;
}

const storedIn = oncePerObject((repository: Repository): StoredRuns => {
  const gitDirectory = repository.gitDirectory();
  return gitDirectory ? readRuns(gitDirectory) : { runs: [], damaged: [] };
});

const comparerFor = oncePerObject((repository: Repository) => {
  const now = once(() => takeFingerprint(repository));
  return oncePerObject(({ tree }: Run) => tree && now() && changesBetween(repository, tree, now()!));
});

function folderOf({ root }: Repository, [program = '']: string[], start: string): string {
  const inPackage = (it: string): boolean => it === root || statOf(path.join(it, 'package.json')) !== undefined;
  // A package manager looks for its package.json upwards, and so runs the same in any folder of a package.
  const home = isPackageManager(program) && statOf(start) ? foldersUpFrom(start).find(inPackage) : undefined;
  return relativePath(root, home ?? start);
}
