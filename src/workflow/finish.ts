import { Refusal } from '../base/errors.ts';
import { relativePath } from '../base/paths.ts';
import type { Inspection } from '../project/catalog/inspection.ts';
import type { Version } from '../project/history.ts';
import { withLock } from '../project/lock.ts';
import { removeFile, requireReplaceable } from '../project/write.ts';
import { KeptNote } from './branch-note.ts';
import { nameOfFile } from './excerpts.ts';
import { isSessionNote } from './find-handoff.ts';
import { keepFound, versionsOf } from './history.ts';
import { openTarget } from './save/target.ts';

export interface Finished {
  version: Version;
  /** False for a plan, which is a record too, and where this branch's version was only in the history. */
  removed: boolean;
}

/** Ends the note's task. Its file goes only once the history has it. */
export async function finish(note: Inspection): Promise<Finished> {
  const { subject, format } = note;
  const name = nameOfFile(subject);
  const history = versionsOf(subject);
  if (!history) throw new Refusal(`${name} is not in a git repository, so there is no history to keep it in`);
  const isPlan = format.traits.kind === 'plan';
  if (!isSessionNote(format) && !isPlan)
    throw new Refusal(`${name} is a ${format.name} file, not the handoff of a task`);
  const file = subject.path!;
  const end = ({ subject: { path: ended }, document }: Inspection): Version =>
    history.keep(ended!, document.markdown.source, history.branch, true);
  subject.requireReadable();
  if (note instanceof KeptNote || isPlan) return { version: end(note), removed: false };

  // The history masks it, so the file may hold the only copy, and it may be no secret after all.
  if (note.document.markdown.source.secrets.length > 0)
    throw new Refusal(`${name} holds a secret, which the history would not keep. Move it elsewhere first`);
  openTarget(subject.project, relativePath(subject.project.cwd, file));
  return withLock(file, () => {
    const content = Buffer.from(subject.content!);
    requireReplaceable(file, content);
    keepFound(subject);
    // The steps of the task stay on disk, and are offered again once they change.
    for (const list of subject.project.catalog.withRole(subject.folder, 'step')) {
      if (list.subject.markdown && list.format.traits.signs?.some(({ beside }) => beside === format.name)) end(list);
    }
    const version = end(note);
    removeFile(file, content);
    return { version, removed: true };
  });
}
