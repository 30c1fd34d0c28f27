import { findNotesLoss } from '../../markdown/notes-change.ts';
import { hasSoundMarkers } from '../../markdown/notes.ts';
import { Refusal } from '../../base/errors.ts';
import { writeRecord } from '../../project/record.ts';
import type { Subject } from '../../project/subject.ts';
import { keepsNotes } from './notes-guard.ts';

/**
 * Records the file on disk, whose notes the coming write keeps, so that their owner's edits are not later taken for
 * the agent's. Not the predicted text: the user may yet refuse the write. Notes lost in a rewrite stay an error.
 */
export function recordBeforeWrite(subject: Subject): void {
  const { markdown, previous } = subject;
  if (markdown && !(previous && findNotesLoss(previous, markdown)?.isRestChanged)) record(subject);
}

/** Records what the write left, unless it changed the notes after all. */
export function recordAfterWrite(subject: Subject): void {
  const { markdown, previous } = subject;
  if (markdown && (!previous || keepsNotes(previous.source, markdown.source))) record(subject);
}

function record({ project, path, markdown, previous }: Subject): void {
  const repository = project.repositoryOf(path!);
  if (!repository || markdown === previous || !markdown?.notes.content || !hasSoundMarkers(markdown.notes)) return;
  try {
    writeRecord(repository, path!, markdown.source);
  } catch (error) {
    // In a read-only git directory the older version stays the previous one, which loses nothing.
    if (!(error instanceof Refusal)) throw error;
  }
}
