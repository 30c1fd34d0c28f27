import { holdsMemory } from '../../evidence/note-state.ts';
import { statOf } from '../../project/files.ts';
import { nameOfFile } from '../../workflow/excerpts.ts';
import { findNamed } from '../../workflow/find-handoff.ts';
import { describeLost } from '../../workflow/history.ts';
import { briefText } from '../../workflow/resume/brief-text.ts';
import { briefOf } from '../../workflow/resume/brief.ts';
import { handoverOf, leftWithoutNote } from '../../workflow/resume/handover.ts';
import { readCommand, type SharedOption } from '../arguments.ts';
import { print, printProblem } from '../output.ts';
import { openOne } from '../targets.ts';

const MOST_OTHERS_NAMED = 3;

export async function run(args: string[]): Promise<number> {
  const shared: SharedOption[] = ['format', 'preset', 'schema', 'no-git'];
  const { values, positionals, project, isJson, output } = await readCommand(args, ['[FILE]'], shared, {
    full: { type: 'boolean' },
  });
  const given = positionals.at(0) ?? '.';
  const [note, ...others] = given === '-' ? [await openOne(project, given)] : findNamed(project, given);
  if (!note) {
    const lost = describeLost(project);
    if (lost) printProblem(lost);
    return output({ file: null }, () => ['No handoff file was found.', ...leftWithoutNote(project)].join('\n'));
  }
  if (values.full && !isJson)
    print(handoverOf([note, ...others], { isNamed: !statOf(project.resolve(given))?.isDirectory() }));
  else output(briefOf(note), briefText);
  const rivals = others.filter((it) => !holdsMemory(it));
  const names = rivals.slice(0, MOST_OTHERS_NAMED).map(nameOfFile).join(', ');
  if (names) printProblem(`chose ${nameOfFile(note)} over ${names}; name a file to resume from another`);
  return note.unreadable ? 1 : 0;
}
