import { Refusal } from '../base/errors.ts';
import { writeRecord } from '../project/record.ts';
import type { Subject } from '../project/subject.ts';
import { nameOfFile } from './excerpts.ts';
import { requireSoundMarkers } from './save/target.ts';

/** Makes the file, as it is now, the version that its notes are compared with. */
export function accept(subject: Subject): void {
  const markdown = subject.requireReadable();
  const name = nameOfFile(subject);
  requireSoundMarkers(markdown, name);
  const repository = subject.project.repositoryOf(subject.path!);
  if (!repository || !writeRecord(repository, subject.path!, markdown.source)) {
    throw new Refusal(
      `${name} is not in a git repository, so it has no previous version and there is nothing to accept`,
    );
  }
}
