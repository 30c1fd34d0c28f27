import { Refusal } from '../base/errors.ts';
import type { Subject } from '../project/subject.ts';
import { nameOfFile } from './excerpts.ts';
import { versionsOf } from './history.ts';
import { requireSoundMarkers } from './save/target.ts';

/** Makes the file, as it is now, the version that its notes are compared with. */
export function accept(subject: Subject): void {
  const markdown = subject.requireReadable();
  const name = nameOfFile(subject);
  requireSoundMarkers(markdown, name);
  const versions = versionsOf(subject);
  if (!versions)
    throw new Refusal(
      `${name} is not in a git repository, so it has no previous version and there is nothing to accept`,
    );
  versions.accept(subject.path!, markdown.source);
}
