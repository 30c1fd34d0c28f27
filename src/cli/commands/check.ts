import { faultOf, oneOf, Refusal, UsageError } from '../../base/errors.ts';
import { relativePath } from '../../base/paths.ts';
import { counted } from '../../base/text.ts';
import { Note } from '../../project/note.ts';
import type { Project } from '../../project/project.ts';
import { replaceFile } from '../../project/write.ts';
import { applyFixes, errorsIn, type Linted, lintNote, onlyNew } from '../../workflow/lint.ts';
import { loadPreset } from '../../workflow/load-preset.ts';
import { lintStagedDeletions } from '../../workflow/staged-notes.ts';
import { openProject, readArguments, SHARED } from '../arguments.ts';
import { printProblem } from '../output.ts';
import { type CheckedFile, checkedFile, reportJson } from '../reporters/checked-file.ts';
import { reportGithub } from '../reporters/github.ts';
import { reportSarif } from '../reporters/sarif.ts';
import { reportText } from '../reporters/text.ts';
import { findTargets, type Target } from '../targets.ts';

const OPTIONS = {
  ...SHARED,
  fix: { type: 'boolean' },
  strict: { type: 'boolean' },
  'max-warnings': { type: 'string' },
  quiet: { type: 'boolean' },
  staged: { type: 'boolean' },
  changed: { type: 'boolean' },
  'only-new': { type: 'boolean' },
  'handoffs-only': { type: 'boolean' },
  base: { type: 'string' },
  baseline: { type: 'string' },
  'stdin-filename': { type: 'string' },
} as const;

const REPORTERS = { text: reportText, json: reportJson, sarif: reportSarif, github: reportGithub };

const MANY_FILES = 200;
const FILES_PER_TURN = 16;

/** The options that each one rules out. */
const EXCLUSIVE = {
  'no-git': ['base', 'staged', 'changed', 'only-new'],
  staged: ['fix', 'changed'],
  base: ['baseline'],
};

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = readArguments(args, ['[PATH…]'], OPTIONS);
  const report = REPORTERS[oneOf('--format', values.format, ['text', 'json', 'sarif', 'github'])];
  const { schema, base, baseline, staged, changed, 'project-root': projectRoot, 'stdin-filename': stdinName } = values;
  for (const [one, others] of Object.entries(EXCLUSIVE)) {
    const other = one in values && others.find((it) => it in values);
    if (other) throw new UsageError(`--${one} and --${other} cannot be used together`);
  }
  const paths = positionals.length > 0 ? positionals : [stdinName === undefined ? '.' : '-'];
  if (paths.includes('-') && (values.fix ?? staged ?? changed))
    throw new UsageError('--fix, --staged and --changed need files, not standard input');

  const mostWarnings = values.strict ? 0 : warningLimit(values['max-warnings']);
  const lint = values.quiet && mostWarnings === Infinity && !values.fix ? errorsIn : lintNote;

  const preset = await loadPreset(values.preset);
  const project = openProject({ preset, schema, base, baseline, staged, projectRoot, git: !values['no-git'] });
  const { targets, problems } = await findTargets(project, paths, { stdinName, changed });
  const files = await checkTargets(project, { targets, problems }, values, lint);
  for (const linted of staged ? lintStagedDeletions(project, paths) : []) {
    files.push(checkedFile(relativePath(project.cwd, linted.note.path!), linted));
  }

  const severities = files.flatMap(({ messages }) => messages.map(({ severity }) => severity));
  const warnings = severities.filter((it) => it === 'warning').length;
  const fails = severities.includes('error') || warnings > mostWarnings;
  if (values.quiet) for (const file of files) file.messages = file.messages.filter((it) => it.severity === 'error');
  for (const problem of problems) printProblem(problem);
  // Most commits have no handoff in them, and their hook should say nothing.
  const quiet = values.quiet ?? (staged === true && files.length === 0);
  if (files.length > 0 || problems.length === 0) report(files, { quiet, project, changed });
  if (staged && fails) printProblem('this is about the staged text: mend the note, and "git add" it again');
  if (warnings > mostWarnings && !values.strict)
    printProblem(`${counted(warnings, 'warning')}, and --max-warnings is ${mostWarnings}`);
  return problems.length > 0 || project.gaps().some((it) => it.hidesErrors) ? 2 : Number(fails);
}

/** A rule that could not do its work is added to the `problems`. */
export async function checkTargets(
  project: Project,
  { targets, problems }: { targets: Target[]; problems: string[] },
  flags: Partial<Record<'fix' | 'only-new' | 'handoffs-only', boolean>>,
  lint = lintNote,
): Promise<CheckedFile[]> {
  project.expect(targets.flatMap((target) => target.path ?? []));
  // The work is spread over so many functions that V8 would spend longer inlining them than that saves.
  if (targets.length > MANY_FILES) process.getBuiltinModule('node:v8').setFlagsFromString('--no-turbo-inlining');
  const files: CheckedFile[] = [];
  for (const [index, target] of targets.entries()) {
    // The native parser's buffers are freed only when the event loop gets a turn.
    if (index % FILES_PER_TURN === FILES_PER_TURN - 1) await new Promise(setImmediate);
    const note = new Note(project, target.path, target).openAs(flags['handoffs-only'] ? 'found' : target.reach);
    if (!note) continue;
    const linted = { note, messages: lint(note) };
    for (const { failed, message } of linted.messages)
      if (failed && !problems.includes(message)) problems.push(message);
    const result = flags.fix ? fixOnDisk(linted) : linted;
    const name = target.path === undefined ? '<stdin>' : relativePath(project.cwd, target.path);
    files.push(checkedFile(name, flags['only-new'] ? { ...result, messages: onlyNew(result) } : result));
  }
  return files;
}

function warningLimit(given: string | undefined): number {
  if (given === undefined) return Infinity;
  if (!/^\d+$/.test(given)) throw new UsageError(`--max-warnings must be a whole number, not "${given}"`);
  return Number(given);
}

/** Returns the findings of the file as it now is on disk. */
function fixOnDisk(linted: Linted): Linted {
  const fixed = applyFixes(linted);
  if (fixed === linted) return linted;
  const { path, bytes } = linted.note;
  const refusal = faultOf(Refusal, () => replaceFile(path!, fixed.note.markdown!.source.raw, bytes));
  if (refusal) printProblem(refusal);
  return refusal ? linted : fixed;
}
