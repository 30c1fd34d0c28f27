import { exportData } from '../../read/data.ts';
import { Project } from '../../project/project.ts';
import { counted } from '../../base/text.ts';
import { loadPreset } from '../../workflow/load-preset.ts';
import { oneOf, readArguments } from '../arguments.ts';
import { printJson, printProblem } from '../output.ts';
import { openOne } from '../targets.ts';

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = readArguments(args, ['FILE'], {
    schema: { type: 'string' },
    preset: { type: 'string' },
    format: { type: 'string' },
    'stdin-filename': { type: 'string' },
  });
  oneOf('--format', values.format ?? 'json', ['json']);
  const project = new Project({ schema: values.schema, preset: await loadPreset(values.preset) });
  const { document } = await openOne(project, positionals[0]!, values['stdin-filename']);
  const { secrets } = document.markdown.source;
  if (secrets.length > 0) printProblem(`redacted ${counted(secrets.length, 'secret')}`);
  printJson(exportData(document));
  return 0;
}
