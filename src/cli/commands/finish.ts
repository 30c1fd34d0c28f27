import { Refusal } from '../../base/errors.ts';
import { Project } from '../../project/project.ts';
import { nameOfFile } from '../../workflow/excerpts.ts';
import { findNamed } from '../../workflow/find-handoff.ts';
import { finish } from '../../workflow/finish.ts';
import { loadPreset } from '../../workflow/load-preset.ts';
import { asksForJson, readArguments } from '../arguments.ts';
import { print, printJson } from '../output.ts';

const OPTIONS = {
  format: { type: 'string', default: 'text' },
  schema: { type: 'string' },
  preset: { type: 'string' },
} as const;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = readArguments(args, ['[FILE]'], OPTIONS);
  const isJson = asksForJson(values.format);
  const project = new Project({ schema: values.schema, preset: await loadPreset(values.preset) });
  const [note] = findNamed(project, positionals[0] ?? '.');
  if (!note) throw new Refusal('there is no handoff to finish');

  const { version, removed } = await finish(note);
  const path = nameOfFile(note);
  if (isJson) printJson({ finished: true, path, id: version.id, removed });
  else {
    const why = note.version ? "it holds another branch's note" : 'a plan is a record too';
    const outcome = removed ? `Finished, and removed ${path}` : `Finished, and left ${path} as it is, since ${why}`;
    print(`${outcome}. To read it: handoff-lint history ${path} --show ${version.id}`);
  }
  return 0;
}
