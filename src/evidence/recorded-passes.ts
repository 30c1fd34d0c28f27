// Holds the commands that a note calls passed to the recorded runs.
import path from 'node:path';
import tools from '../../schemas/data/tools.json' with { type: 'json' };
import { asFields, parseFields } from '../base/fields.ts';
import { distinct } from '../base/groups.ts';
import { oncePerObject } from '../base/memo.ts';
import { relativePath } from '../base/paths.ts';
import type { Span } from '../base/text.ts';
import { commandsInText } from '../claims/commands.ts';
import { passesAmong, suitesIn } from '../claims/results.ts';
import { isCode } from '../project/file-kinds.ts';
import { readText, statOf } from '../project/files.ts';
import type { Note } from '../project/note.ts';
import { type Run, runsOf } from '../project/runs/runs.ts';
import { type Command, lineOf, parseCommands } from '../shell/command.ts';
import { workAmong } from './changed-files.ts';
import { isPastNote } from './note-state.ts';

/** What differs from the tree that a run left, from the repository's root. Handoff files never do. */
interface Changed {
  all: string[];
  /** Without documents, pictures, logs, and editor or CI settings. */
  code: string[];
}

export interface RefutedPass {
  span: Span;
  /** In the list of passed commands, and not in a sentence elsewhere. */
  isListed: boolean;
  /** The command's last run. It failed, or the code has changed since. */
  run: Run;
  /** Undefined where there is no telling. */
  changed: Changed | undefined;
  /** Whether it failed on the very files that are there now. */
  isFalse: boolean;
}

/** As in "`npm test` in `packages/web`". */
const FOLDER_NEXT = /^[^`\n,;]{1,10}`([\w./@-]+)`/;
/** Bounds the work on a document that cites one command over and over. */
const MOST_CITATIONS = 500;
const TEST = /test|\b(?:r?spec|jest|mocha|ava|phpunit|tox)\b/;

/** In the note's order, whether or not it has changed since the runs. */
export const refutedPasses = oncePerObject((note: Note): RefutedPass[] => {
  const runs = runsFor(note);
  if (runs.length === 0 || isPastNote(note)) return [];
  const { markdown } = note.document;
  const programs = runs.flatMap(({ command, key }) => [command, key].map((it) => it.split(' ')[0]!));
  const cited = commandsInText(markdown, programs).flatMap((command) => {
    const { within, isStatusHidden } = command;
    const named = FOLDER_NEXT.exec(markdown.text.slice(within.end, within.end + 200))?.[1];
    const run = !isStatusHidden && !note.document.isInEarlierEntry(within.start) && runMeantBy(note, command, named);
    return run ? { ...command, run } : [];
  });
  // Any test that fails on this very tree refutes "all tests pass".
  const lastTest = runs.find(({ key }) => TEST.test(key));
  const isFailing = lastTest?.status && !isMistyped(lastTest, note) && changedSince(note, lastTest)?.all.length === 0;
  const suites = isFailing ? suitesIn(note.claims).filter(({ start }) => !note.document.isInEarlierEntry(start)) : [];
  // Without backticks, `python -m pytest` holds the command `pytest` too.
  const apart = distinct(cited, ({ span }) => span.end);
  const all = [...apart.slice(0, MOST_CITATIONS), ...suites.map((within) => ({ within, run: lastTest! }))];
  all.sort((a, b) => a.within.start - b.within.start);
  return passesAmong(note.claims, all).flatMap(({ within: span, run }) => {
    const changed = changedSince(note, run);
    if (run.status === 0 && !changed?.code.length) return [];
    const isListed = note.claims.at(span).role === 'passed';
    return { span, isListed, run, changed, isFalse: run.status !== 0 && changed?.all.length === 0 };
  });
});

/** A note that is as it was in its previous version is not to blame for what has happened since. */
export function isBeingWritten({ markdown, previous }: Note): boolean {
  return previous?.text !== markdown?.text;
}

/** The command line that runs it again and records the result, from the note's folder. */
export function rerunLine(note: Note, run: Run): string {
  // No shell reads the words after `--`, so it takes `env` to set a variable.
  return lineFrom(note, run, `handoff-lint run -- ${/^\w+=/.test(run.command) ? 'env ' : ''}`);
}

/** A note's commands run in its own folder, or in one above it within its package. A `cd` may count from any higher. */
function runMeantBy(note: Note, step: Command, namedFolder: string | undefined): Run | undefined {
  const { tree, bases, home } = note.place;
  // A folder beside the command may be where it ran, or what it tested. A package is the former.
  const isPackage =
    namedFolder && bases.some((base) => tools.manifests.some((name) => statOf(path.join(base, namedFolder, name))));
  const folder = isPackage ? namedFolder : step.folder;
  const starts = folder === '.' ? bases.slice(0, bases.indexOf(home) + 1) : bases;
  const runs = starts.flatMap(
    (base) => runsOf(tree.repository!).lastOf(step, note.project.realFolder(path.resolve(base, folder))) ?? [],
  );
  return runs.sort((a, b) => Date.parse(b.time) - Date.parse(a.time))[0];
}

export function runsFor({ repository }: Note): Run[] {
  return repository ? runsOf(repository).all() : [];
}

/** Undefined where there is no telling. */
export function changedSince(note: Note, run: Run): Changed | undefined {
  const files = runsOf(note.repository!).changedSince(run);
  return files && { all: workAmong(files, note), code: workAmong(files, note, isCode) };
}

/** The runs that no change to the code has outdated, newest first. */
export function currentRuns(note: Note): Run[] {
  return runsFor(note).filter((run) => !isMistyped(run, note) && changedSince(note, run)?.code.length === 0);
}

/** Those that failed on this code, or on this commit before the edits that a session left half done. */
export function failingRuns(note: Note): Run[] {
  const failed = runsFor(note).filter((run) => run.status !== 0 && !isMistyped(run, note));
  return failed.filter(
    (run) => run.tree?.commit === note.repository!.head()?.commit || changedSince(note, run)?.code.length === 0,
  );
}

/** A shell gives 126 and 127 for a program that did not start. A script may do so too, and has then failed. */
function isMistyped({ command, folder, status }: Run, { repository }: Note): boolean {
  const script = status === 0 ? undefined : parseCommands(command)[0]?.script;
  if (script?.kind !== 'script' || script.mayBeProgram || script.folder || script.workspace)
    return status === 126 || status === 127;
  const { scripts } = parseFields(readText(path.join(repository!.root, folder, 'package.json')));
  return scripts !== undefined && !Object.hasOwn(asFields(scripts), script.names[0]!);
}

/** The line that repeats a run from a folder, as a note in that folder would cite it: `cd app && npm test`. */
export function lineFrom({ project, folder }: Note, run: Run, prefix = ''): string {
  const move = relativePath(project.realFolder(folder), path.join(project.repositoryAt(folder)!.root, run.folder));
  return `${move ? `cd ${lineOf([move])} && ` : ''}${prefix}${run.command}`;
}
