import { oneOf, Refusal, UsageError } from '../../base/errors.ts';
import { relativePath } from '../../base/paths.ts';
import { orUnreadable, Unreadable } from '../../markdown/limits.ts';
import { readFile } from '../../project/files.ts';
import type { Project } from '../../project/project.ts';
import { fallbackFormat } from '../../schema/format.ts';
import { usualNote } from '../../workflow/find-handoff.ts';
import type { Candidate } from '../../workflow/save/candidate.ts';
import { carryOut, planSave } from '../../workflow/save/save.ts';
import { openTarget } from '../../workflow/save/target.ts';
import { readCommand, readStandardInput, type SharedOption } from '../arguments.ts';
import { type Colors, colors, oneLine, print, printJson, printProblem } from '../output.ts';
import { type CheckedFile, checkedFile, toReport } from '../reporters/checked-file.ts';
import { describeFile } from '../reporters/text.ts';

const OPTIONS = {
  'dry-run': { type: 'boolean', default: false },
  lang: { type: 'string' },
  update: { type: 'boolean' },
} as const;

interface SaveReport {
  path: string;
  dryRun: boolean;
  refusal?: string;
  notices: string[];
  files: CheckedFile[];
}

export async function run(args: string[]): Promise<number> {
  const shared: SharedOption[] = ['format', 'preset', 'schema', 'project-root'];
  const { values, positionals, project, isJson } = await readCommand(args, ['CANDIDATE', '[TARGET]'], shared, OPTIONS);
  const [from, to = relativePath(project.cwd, usualNote(project).path!)] = positionals;
  const { languages } = values.schema === undefined ? fallbackFormat() : project.formatNamed(values.schema);
  const language = values.lang === undefined ? undefined : oneOf('--lang', values.lang, languages);
  if (from !== '-') project.requireFile(from);

  const outcome = await save(project, to, () => readCandidate(project, from), { ...values, language });
  const { files, ...facts } = outcome;
  const isRefused = outcome.refusal !== undefined;
  const findings = findingsOf(outcome, colors());
  if (isJson) printJson({ ...toReport(files), saved: !outcome.dryRun && !isRefused, ...facts });
  if (!isJson && findings) print(findings);
  if (!isJson) (isRefused ? printProblem : print)(verdictOf(outcome));
  return Number(isRefused);
}

export async function save(
  project: Project,
  to: string,
  read: () => Candidate | Promise<Candidate>,
  options: { language?: string; update?: boolean; 'dry-run'?: boolean },
): Promise<SaveReport> {
  const path = oneLine(relativePath(project.cwd, project.resolve(to)));
  const outcome: SaveReport = { path, dryRun: options['dry-run'] ?? false, notices: [], files: [] };
  try {
    // The target comes first, so that a change to it while standard input is still arriving is noticed.
    const target = openTarget(project, to);
    const plan = planSave(target, await read(), options.language, options.update);
    const failure = plan.messages.find(({ failed }) => failed);
    if (failure) throw new UsageError(`${failure.message}. ${path} was not written.`);
    outcome.files = [checkedFile(path, plan)];
    if (plan.refusal) throw new Refusal(plan.refusal);
    outcome.notices = [...plan.notices, ...(outcome.dryRun ? [] : await carryOut(plan))].map(oneLine);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    outcome.refusal = oneLine(error.message);
  }
  return outcome;
}

async function readCandidate(project: Project, name: string): Promise<Candidate> {
  if (name === '-') return { content: await readStandardInput() };
  const content = orUnreadable(() => readFile(project.resolve(name), { followLink: true }));
  if (content instanceof Unreadable) throw new Refusal(`${name}: ${content.message}`);
  return { content, name };
}

export function findingsOf({ files: [file] }: SaveReport, color: Colors): string {
  return file?.messages.length ? describeFile(file, color) : '';
}

export function verdictOf({ path, dryRun, refusal, notices, files: [file] }: SaveReport): string {
  if (refusal !== undefined) return `${refusal.replace(/\.$/, '')}. ${path} was not written.`;
  return [`${dryRun ? 'Would save' : 'Saved'} ${path} (${file!.schema}).`, ...notices].join('\n');
}
