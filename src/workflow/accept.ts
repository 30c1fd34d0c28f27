import { Refusal } from '../base/errors.ts';
import type { Note } from '../project/note.ts';
import { nameOfFile } from './excerpts.ts';
import { requireSoundMarkers } from './save/target.ts';

/** Makes the file, as it is now, the version that its notes are compared with. */
export function accept(note: Note): void {
  const markdown = note.requireReadable();
  const name = nameOfFile(note);
  requireSoundMarkers(markdown, name);
  const versions = note.versions;
  if (!versions)
    throw new Refusal(
      `${name} is not in a git repository, so it has no previous version and there is nothing to accept`,
    );
  versions.accept(note.path!, markdown.source);
}
