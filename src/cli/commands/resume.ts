import { Note } from '../../project/note.ts';
import { Project } from '../../project/project.ts';
import { nameOfFile } from '../../workflow/excerpts.ts';
import { findNamed } from '../../workflow/find-handoff.ts';
import { describeLost } from '../../workflow/history.ts';
import { loadPreset } from '../../workflow/load-preset.ts';
import { briefOf, briefText, fullBriefText } from '../../workflow/resume/resume.ts';
import { asksForJson, readArguments, readStandardInput } from '../arguments.ts';
import { print, printJson, printProblem } from '../output.ts';

const OPTIONS = {
  format: { type: 'string', default: 'text' },
  preset: { type: 'string' },
  schema: { type: 'string' },
  full: { type: 'boolean' },
  'no-git': { type: 'boolean' },
} as const;

const MOST_OTHERS_NAMED = 3;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = readArguments(args, ['[FILE]'], OPTIONS);
  const isJson = asksForJson(values.format);
  const preset = await loadPreset(values.preset);
  const project = new Project({ preset, schema: values.schema, git: !values['no-git'] });
  if (values.schema !== undefined) project.formatNamed(values.schema);
  const [note, ...others] = await open(project, positionals[0] ?? '.');
  if (!note) {
    const lost = describeLost(project);
    if (lost) printProblem(lost);
    if (isJson) printJson({ file: null });
    else print('No handoff file was found.');
    return 0;
  }

  const brief = briefOf(note);
  if (isJson) printJson(brief);
  else print(values.full ? fullBriefText(brief) : briefText(brief));
  const names = others.slice(0, MOST_OTHERS_NAMED).map((note) => nameOfFile(note));
  if (names.length > 0)
    printProblem(`chose ${brief.file} over ${names.join(', ')}; name a file to resume from another`);
  return note.unreadable ? 1 : 0;
}

async function open(project: Project, given: string): Promise<Note[]> {
  if (given !== '-') return findNamed(project, given);
  return [new Note(project, undefined, { content: await readStandardInput() }).openAs('named')!];
}
