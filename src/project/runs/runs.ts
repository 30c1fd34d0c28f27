// Recorded runs: how each command last ended in each folder, and what has changed since.
import path from 'node:path';
import { faultOf, Refusal } from '../../base/errors.ts';
import type { Fields } from '../../base/fields.ts';
import { distinct } from '../../base/groups.ts';
import { once, oncePerKey, oncePerObject } from '../../base/memo.ts';
import { foldersUpFrom, relativePath } from '../../base/paths.ts';
import { digest } from '../../base/text.ts';
import { redactArguments } from '../../secrets/arguments.ts';
import { labelMasks, redact } from '../../secrets/redact.ts';
import { checksEndedBy } from '../../shell/checks.ts';
import { type Command, lineOf, LONGEST_COMMAND, parseCommands, placedKey } from '../../shell/command.ts';
import { isPackageManager } from '../../shell/script.ts';
import { isProgram } from '../file-kinds.ts';
import { nativePath, statOf } from '../files.ts';
import type { Repository } from '../git/repository.ts';
import type { Project } from '../project.ts';
import { Store, STORE_FOLDER } from '../store.ts';
import {
  changesBetween,
  filesOf,
  type Fingerprint,
  isFingerprint,
  takeFingerprint,
  withUnknown,
} from './fingerprint.ts';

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
  /** Whether code changed while it ran. `tree` is then not what it left, which it never tested. */
  wasDisturbed?: boolean;
}

/** What is known of a run's beginning: the tree, or only the time. */
export interface Beginning {
  tree?: Fingerprint;
  time?: number;
}

export const MOST_RUNS = 50;
const LONGEST_LINE_MS = 3_600_000;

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
    return distinct(runs, placedKey);
  });

  /** The absolute paths of the records that could not be read so far. */
  damaged(): string[] {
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
  record(given: Command, start: string, status: number, beginning: Beginning): void {
    // A hook hears of what `run` has recorded, and knows less.
    const last = given.isGivenToRun ? this.lastOf(given, start) : undefined;
    if (last?.wasDisturbed && Date.now() - Date.parse(last.time) < LONGEST_LINE_MS) return;
    const line = lineOf(given.words);
    if (line.length > LONGEST_COMMAND || line.includes('\n'))
      throw new Refusal(`it is not one line of at most ${LONGEST_COMMAND} characters`);
    const command = redact(lineOf(redactArguments(given.words, process.env)));
    const [spelling, folder] = [keyOf(command), redact(this.#folderOf(given, start))];
    const run = { command, spelling, folder, status, time: new Date().toISOString(), ...this.#treeTested(beginning) };
    this.#store.write(digest(`${folder}\0${spelling}`), run);
    const timeOf = oncePerKey((name) => this.#store.stat(name)?.mtimeMs ?? 0);
    const byAge = this.#store.names().sort((a, b) => timeOf(b) - timeOf(a));
    this.#store.prune(byAge.slice(MOST_RUNS));
  }

  #treeTested({ tree: before, time = Infinity }: Beginning): Pick<Run, 'tree' | 'wasDisturbed'> {
    const tree = this.#treeNow();
    if (!tree) return {};
    const isWritten = (file: string): boolean => (statOf(path.join(this.repository.root, file))?.mtimeMs ?? 0) > time;
    const changed = before ? changesBetween(this.repository, before, tree) : filesOf(tree).filter(isWritten);
    // Data may be the run's own output, such as a snapshot or a report.
    const code = changed?.filter(isProgram);
    return code?.length ? { tree: before ?? withUnknown(tree, code), wasDisturbed: true } : { tree };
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
export function recordRun(
  project: Project,
  command: Command,
  status: number,
  beginning: Beginning = {},
  base = project.cwd,
): string | undefined {
  const start = project.realFolder(path.resolve(base, nativePath(command.folder)));
  const repository = statOf(start) && project.repositoryAt(start);
  if (!repository) return 'this is not a git repository';
  return faultOf(Error, () => runsOf(repository).record(command, start, status, beginning));
}

/** Records the checks whose end a shell line's status tells. `folder` is where the line started. */
export function recordShellLine(project: Project, line: string, folder: string, status: number, time?: number): void {
  const checks = checksEndedBy(line, status);
  // What came before them on the line may have written the files.
  const beginning = { time: parseCommands(line).length > checks.length ? undefined : time };
  for (const command of checks) recordRun(project, command, status, beginning, folder);
}

function keyOf(line: string): string {
  return parseCommands(line)[0]?.key ?? line;
}

function isRun({ command, folder, time, status, tree }: Fields): boolean {
  const hasTexts = [command, folder, time].every((it) => typeof it === 'string');
  const isTime = hasTexts && !Number.isNaN(Date.parse(time as string));
  return isTime && Number.isInteger(status) && (tree === undefined || isFingerprint(tree));
}
