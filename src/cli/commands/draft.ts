import { draftOf } from '../../workflow/draft/draft.ts';
import { oneOf, readCommand } from '../arguments.ts';
import { printProblem, printVerbatim } from '../output.ts';

const OPTIONS = { lang: { type: 'string' }, new: { type: 'boolean' }, from: { type: 'string' } } as const;

export async function run(args: string[]): Promise<number> {
  const { values, positionals, project } = await readCommand(args, ['SCHEMA'], ['preset', 'no-git'], OPTIONS);
  const format = project.formatNamed(project.formats.standInFor(positionals[0]));
  const from = values.from === undefined ? undefined : project.requireFile(values.from);
  const language = values.lang === undefined ? undefined : oneOf('--lang', values.lang, format.languages);
  const { text, notices } = draftOf(project, format, { language, from, isNewTask: values.new });
  notices.forEach(printProblem);
  printVerbatim(text);
  return 0;
}
