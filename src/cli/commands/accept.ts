import { Refusal } from '../../base/errors.ts';
import { Note } from '../../project/note.ts';
import { nameOfFile } from '../../workflow/excerpts.ts';
import { requireSoundMarkers } from '../../workflow/save/target.ts';
import { readCommand } from '../arguments.ts';

export async function run(args: string[]): Promise<number> {
  const { positionals, project, output } = await readCommand(args, ['FILE'], ['format']);
  const note = new Note(project, project.requireFile(positionals[0]));
  const [markdown, path] = [note.requireReadable(), nameOfFile(note)];
  requireSoundMarkers(markdown, path);
  if (!note.versions)
    throw new Refusal(
      `${path} is not in a git repository, so it has no previous version and there is nothing to accept`,
    );
  note.versions.accept(note.path!, markdown.source);
  return output({ accepted: true, path }, () => `Accepted the notes of ${path} as they are now.`);
}
