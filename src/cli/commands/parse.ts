import { exportData } from '../../read/data.ts';
import { Project } from '../../project/project.ts';
import { counted } from '../../base/text.ts';
import { linesLeftOut } from '../../workflow/left-out.ts';
import { loadPreset } from '../../workflow/load-preset.ts';
import { oneOf, readArguments } from '../arguments.ts';
import { printJson, printProblem } from '../output.ts';
import { openOne } from '../targets.ts';

const MOST_NAMED = 20;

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
  const data = exportData(document);
  const lines = linesLeftOut(document, data);
  if (lines.length > 0) {
    const named = lines.slice(0, MOST_NAMED).join(', ') + (lines.length > MOST_NAMED ? ', …' : '');
    printProblem(`the data lacks words of ${counted(lines.length, 'line')} (${named}), which saving it would lose`);
  }
  printJson(data);
  return 0;
}
