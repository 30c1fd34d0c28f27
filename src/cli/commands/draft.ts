import { UsageError } from '../../base/errors.ts';
import { statOf } from '../../project/files.ts';
import { Project } from '../../project/project.ts';
import { draftOf } from '../../workflow/draft/draft.ts';
import { loadPreset } from '../../workflow/load-preset.ts';
import { oneOf, readArguments } from '../arguments.ts';
import { print, printProblem } from '../output.ts';

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = readArguments(args, ['SCHEMA'], {
    preset: { type: 'string' },
    lang: { type: 'string' },
    new: { type: 'boolean' },
    from: { type: 'string' },
    'no-git': { type: 'boolean' },
  });
  const project = new Project({ git: !values['no-git'], preset: await loadPreset(values.preset) });
  const format = project.formatNamed(project.formats.standInFor(positionals[0]!));
  const { lang, from } = values;
  if (from !== undefined && !statOf(project.resolve(from))) throw new UsageError(`--from: there is no file ${from}`);
  const language = lang === undefined ? undefined : oneOf('--lang', lang, format.languages);
  const { text, notices } = draftOf(project, format, { language, from, isNewTask: values.new });
  notices.forEach(printProblem);
  print(text);
  return 0;
}
