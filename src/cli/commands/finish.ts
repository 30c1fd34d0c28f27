import { Refusal } from '../../base/errors.ts';
import { nameOfFile } from '../../workflow/excerpts.ts';
import { findNamed } from '../../workflow/find-handoff.ts';
import { finish } from '../../workflow/finish.ts';
import { readCommand } from '../arguments.ts';

export async function run(args: string[]): Promise<number> {
  const { positionals, project, output } = await readCommand(args, ['[FILE]'], ['format', 'schema', 'preset']);
  const [note] = findNamed(project, positionals.at(0) ?? '.');
  if (!note) throw new Refusal('there is no handoff to finish');
  const { version, removed } = await finish(note);
  const path = nameOfFile(note);
  const why = note.version ? "it holds another branch's note" : 'a plan is a record too';
  const outcome = removed ? `Finished, and removed ${path}` : `Finished, and left ${path} as it is, since ${why}`;
  const text = `${outcome}. To read it: handoff-lint history --show ${version.id}`;
  return output({ finished: true, path, id: version.id, removed }, () => text);
}
