import { oneOf } from '../../base/errors.ts';
import { counted, firstFew } from '../../base/text.ts';
import { exportData, linesLeftOut } from '../../read/data.ts';
import { readCommand } from '../arguments.ts';
import { printJson, printProblem } from '../output.ts';
import { openOne } from '../targets.ts';

const MOST_NAMED = 20;

export async function run(args: string[]): Promise<number> {
  const own = { format: { type: 'string', default: 'json' }, 'stdin-filename': { type: 'string' } } as const;
  const { values, positionals, project } = await readCommand(args, ['FILE'], ['schema', 'preset'], own);
  oneOf('--format', values.format, ['json']);
  const note = await openOne(project, positionals[0], values['stdin-filename']);
  const { document } = note;
  const { secrets } = note.requireReadable().source;
  if (secrets.length > 0) printProblem(`redacted ${counted(secrets.length, 'secret')}`);
  const data = exportData(document);
  const lines = linesLeftOut(document, data);
  if (lines.length > 0) {
    const named = firstFew(lines.map(String), MOST_NAMED, () => '…').join(', ');
    printProblem(`the data lacks words of ${counted(lines.length, 'line')} (${named}), which saving it would lose`);
  }
  printJson(data);
  return 0;
}
