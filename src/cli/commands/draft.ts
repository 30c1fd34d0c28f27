import { oneOf, Refusal } from '../../base/errors.ts';
import { decodeBytes } from '../../base/text.ts';
import { readFile, statOf } from '../../project/files.ts';
import { Note } from '../../project/note.ts';
import type { Project } from '../../project/project.ts';
import { replaceFile } from '../../project/write.ts';
import { TODO_MARK } from '../../read/placeholders.ts';
import { draftOf } from '../../workflow/draft/draft.ts';
import { usualNote } from '../../workflow/find-handoff.ts';
import { readCommand } from '../arguments.ts';
import { printProblem, printVerbatim } from '../output.ts';

const OPTIONS = {
  lang: { type: 'string' },
  new: { type: 'boolean' },
  from: { type: 'string' },
  output: { type: 'string' },
} as const;

export async function run(args: string[]): Promise<number> {
  const { values, positionals, project } = await readCommand(args, ['[SCHEMA]'], ['preset', 'no-git'], OPTIONS);
  const named = values.from === undefined ? undefined : new Note(project, project.requireFile(values.from));
  const schema = positionals.at(0);
  const usual = schema === undefined ? (named ?? usualNote(project)) : undefined;
  const format = usual?.format ?? project.formatNamed(project.formats.standInFor(schema!));
  const from = named?.path ?? (usual && statOf(usual.path!) && !usual.version ? usual.path : undefined);
  const language = values.lang === undefined ? undefined : oneOf('--lang', values.lang, format.languages);
  const { text, notices } = draftOf(project, format, { language, from, isNewTask: values.new });
  notices.forEach(printProblem);
  if (values.output === undefined) printVerbatim(text);
  else writeDraft(project, values.output, text);
  return 0;
}

/** Only an earlier draft is replaced, which is known by what is still to fill in and by a name that no note has. */
function writeDraft(project: Project, given: string, text: string): void {
  const file = project.resolve(given);
  const old = statOf(file) && readFile(file);
  if (old && old.length > 0 && (project.catalog.mayBeNote(file) || decodeBytes(old).search(TODO_MARK) < 0))
    throw new Refusal(`${given} is there, and is no unfinished draft. Name another file, and save that over the note`);
  replaceFile(file, text, old);
}
