// Recorded runs: how each command last ended in each folder, and what has changed since.
import path from 'node:path';
import { Refusal } from '../../base/errors.ts';
import type { Fields } from '../../base/fields.ts';
import { once, oncePerKey, oncePerObject } from '../../base/memo.ts';
import { foldersUpFrom, relativePath } from '../../base/paths.ts';
import { digest } from '../../base/text.ts';
import { redactArguments } from '../../secrets/arguments.ts';
import { labelMasks, redact } from '../../secrets/redact.ts';
import { checksEndedBy } from '../../shell/checks.ts';
import { type Command, lineOf, LONGEST_COMMAND, parseCommands } from '../../shell/command.ts';
import { isPackageManager } from '../../shell/script.ts';
import { statOf } from '../files.ts';
import type { Repository } from '../git/repository.ts';
import type { Project } from '../project.ts';
import { Store, STORE_FOLDER } from '../store.ts';
import { changesBetween, type Fingerprint, isFingerprint, takeFingerprint } from './fingerprint.ts';

export interface Run {
  /** As it was typed, with secrets redacted. */
  command: string;
  /** As a Command has it. Worked out anew at each reading, since a later release may know more spellings. */
  key: string;
  /** Where it ran, from the repository's root; empty for the root itself. */
  folder: string;
  /** The exit status. Only 0 is a pass. */
  status: number;
  /** When it ended, in ISO 8601. */
  time: string;
  /** The working tree as the command left it. Absent where git could not tell. */
  tree?: Fingerprint;
}

export const MOST_RUNS = 50;

/** The runs of one worktree. */
export class Runs {
  readonly #store: Store<Omit<Run, 'key'> & { spelling: string }>;

  constructor(private readonly repository: Repository) {
    this.#store = new Store(path.join(repository.layout.gitDirectory, STORE_FOLDER, 'runs'), isRun);
  }

  /** Newest first. With none recorded, this is one look at the disk. */
  readonly all = once((): Run[] => {
    const runs = this.#store
      .names()
      .flatMap((name) => this.#store.read(name) ?? [])
      .map((run) => ({ ...run, key: keyOf(run.command) }))
      .sort((a, b) => Date.parse(b.time) - Date.parse(a.time));
    return runs.filter((run) => runs.find(({ key, folder }) => key === run.key && folder === run.folder) === run);
  });

  /** The absolute paths of the records that cannot be read. */
  damaged(): string[] {
    this.all();
    return [...this.#store.damaged];
  }

  /** The last run of a command that starts in a folder, whose links are resolved. */
  lastOf(command: Command, start: string): Run | undefined {
    const runs = this.all().filter(({ key }) => key === labelMasks(command.key));
    return runs.find(({ folder }) => folder === this.#folderOf(command, start));
  }

  /** The files that differ from the tree that a run left, from the root. Undefined where there is no telling. */
  readonly changedSince = oncePerObject(
    ({ tree }: Run) => tree && this.#treeNow() && changesBetween(this.repository, tree, this.#treeNow()!),
  );

  /** Replaces the command's last run, and drops the oldest past the limit. Throws a Refusal. */
  record(given: Command, start: string, status: number): void {
    const line = lineOf(given.words);
    if (line.length > LONGEST_COMMAND || line.includes('\n'))
      throw new Refusal(`it is not one line of at most ${LONGEST_COMMAND} characters`);
    const command = redact(lineOf(redactArguments(given.words, process.env)));
    const [spelling, folder] = [keyOf(command), redact(this.#folderOf(given, start))];
    const run = { command, spelling, folder, status, time: new Date().toISOString(), tree: this.#treeNow() };
    this.#store.write(digest(`${folder}\0${spelling}`), run);
    const timeOf = oncePerKey((name) => this.#store.stat(name)?.mtimeMs ?? 0);
    const byAge = this.#store.names().sort((a, b) => timeOf(b) - timeOf(a));
    this.#store.prune(byAge.slice(MOST_RUNS));
  }

  readonly #treeNow = once(() => takeFingerprint(this.repository));

  /** A package manager looks for its package.json upwards, and so runs the same in any folder of a package. */
  #folderOf({ call: [program = ''] }: Command, start: string): string {
    const { root } = this.repository;
    const isPackage = (it: string): boolean => it === root || statOf(path.join(it, 'package.json')) !== undefined;
    const home = isPackageManager(program) && statOf(start) ? foldersUpFrom(start).find(isPackage) : undefined;
    return relativePath(root, home ?? start);
  }
}

export const runsOf = oncePerObject((repository: Repository) => new Runs(repository));

/** Records a command that has just ended. Never throws: it returns why nothing was recorded, if so. */
export function recordRun(project: Project, command: Command, status: number, base = project.cwd): string | undefined {
  const start = project.realFolder(path.resolve(base, command.folder));
  const repository = statOf(start) && project.repositoryAt(start);
  if (!repository) return 'this is not a git repository';
  try {
    return void runsOf(repository).record(command, start, status);
  } catch (error) {
    return (error as Error).message;
  }
}

/** Records the checks whose end a shell line's status tells. `folder` is where the line started. */
export function recordShellLine(project: Project, line: string, folder: string, status: number): void {
  for (const command of checksEndedBy(line, status)) recordRun(project, command, status, folder);
}

function keyOf(line: string): string {
  return parseCommands(line)[0]?.key ?? line;
}

function isRun({ command, folder, time, status, tree }: Fields): boolean {
  const hasTexts = [command, folder, time].every((it) => typeof it === 'string');
  const isTime = hasTexts && !Number.isNaN(Date.parse(time as string));
  return isTime && Number.isInteger(status) && (tree === undefined || isFingerprint(tree));
}
