import { Refusal, UsageError } from '../../base/errors.ts';
import { relativePath } from '../../base/paths.ts';
import { orUnreadable, Unreadable } from '../../markdown/limits.ts';
import { readFile } from '../../project/files.ts';
import type { Project } from '../../project/project.ts';
import { fallbackFormat } from '../../schema/format.ts';
import { usualNote } from '../../workflow/find-handoff.ts';
import type { Candidate } from '../../workflow/save/candidate.ts';
import { carryOut, planSave } from '../../workflow/save/save.ts';
import { openTarget } from '../../workflow/save/target.ts';
import { oneOf, readCommand, readStandardInput, type SharedOption } from '../arguments.ts';
import { colors, oneLine, print, printJson, printProblem } from '../output.ts';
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

  const path = oneLine(relativePath(project.cwd, project.resolve(to)));
  const outcome: SaveReport = { path, dryRun: values['dry-run'], notices: [], files: [] };
  try {
    // The target comes first, so that a change to it while standard input is still arriving is noticed.
    const target = openTarget(project, to);
    const plan = planSave(target, await readCandidate(project, from), language, values.update);
    const failure = plan.messages.find(({ failed }) => failed);
    if (failure) throw new UsageError(`${failure.message}. ${path} was not written.`);
    outcome.files = [checkedFile(path, plan)];
    if (plan.refusal) throw new Refusal(plan.refusal);
    outcome.notices = [...plan.notices, ...(outcome.dryRun ? [] : await carryOut(plan))].map(oneLine);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    outcome.refusal = oneLine(error.message);
  }
  (isJson ? reportJson : reportText)(outcome);
  return Number(outcome.refusal !== undefined);
}

async function readCandidate(project: Project, name: string): Promise<Candidate> {
  if (name === '-') return { content: await readStandardInput() };
  const content = orUnreadable(() => readFile(project.resolve(name), { followLink: true }));
  if (content instanceof Unreadable) throw new Refusal(`${name}: ${content.message}`);
  return { content, name };
}

function reportJson({ files, ...outcome }: SaveReport): void {
  printJson({ ...toReport(files), saved: !outcome.dryRun && outcome.refusal === undefined, ...outcome });
}

function reportText({ path, dryRun, refusal, notices, files: [file] }: SaveReport): void {
  if (file?.messages.length) print(describeFile(file, colors()));
  if (refusal !== undefined) return printProblem(`${refusal.replace(/\.$/, '')}. ${path} was not written.`);
  print([`${dryRun ? 'Would save' : 'Saved'} ${path} (${file!.schema}).`, ...notices].join('\n'));
}
