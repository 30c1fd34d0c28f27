import { UsageError } from '../../base/errors.ts';
import { statOf } from '../../project/files.ts';
import { Note } from '../../project/note.ts';
import { Project } from '../../project/project.ts';
import { accept } from '../../workflow/accept.ts';
import { nameOfFile } from '../../workflow/excerpts.ts';
import { asksForJson, readArguments } from '../arguments.ts';
import { print, printJson } from '../output.ts';

export function run(args: string[]): number {
  const { values, positionals } = readArguments(args, ['FILE'], { format: { type: 'string', default: 'text' } });
  const isJson = asksForJson(values.format);
  const note = new Note(new Project(), positionals[0]);
  if (!statOf(note.path!)) throw new UsageError(`there is no file ${positionals[0]}`);
  accept(note);
  const path = nameOfFile(note);
  if (isJson) printJson({ accepted: true, path });
  else print(`Accepted the notes of ${path} as they are now.`);
  return 0;
}
