import { Refusal } from '../base/errors.ts';
import { relativePath } from '../base/paths.ts';
import type { Version } from '../project/history.ts';
import { withLock } from '../project/lock.ts';
import type { Note } from '../project/note.ts';
import { removeFile, requireReplaceable } from '../project/write.ts';
import { nameOfFile } from './excerpts.ts';
import { isAboutTask } from './find-handoff.ts';
import { keepVersion } from './history.ts';
import { openTarget } from './save/target.ts';

export interface Finished {
  version: Version;
  /** False for a plan, which is a record too, and where this branch's version was only in the history. */
  removed: boolean;
}

/** Ends the note's task. Its file goes only once the history has it. */
export async function finish(note: Note): Promise<Finished> {
  const { format } = note;
  const name = nameOfFile(note);
  const history = note.versions;
  if (!history) throw new Refusal(`${name} is not in a git repository, so there is no history to keep it in`);
  const isPlan = format.traits.kind === 'plan';
  if (!isAboutTask(format)) throw new Refusal(`${name} is a ${format.name} file, not the handoff of a task`);
  const file = note.path!;
  const end = ({ path: ended, document }: Note): Version =>
    history.keep(ended!, document.markdown.source, history.branch, true);
  note.requireReadable();
  if (note.version || isPlan) return { version: end(note), removed: false };

  // The history masks it, so the file may hold the only copy, and it may be no secret after all.
  if (note.document.markdown.source.secrets.length > 0)
    throw new Refusal(`${name} holds a secret, which the history would not keep. Move it elsewhere first`);
  openTarget(note.project, relativePath(note.project.cwd, file));
  return withLock(file, () => {
    const content = note.bytes;
    requireReplaceable(file, content);
    keepVersion(note, 'found');
    // The steps of the task stay on disk, and are offered again once they change.
    for (const list of note.project.catalog.withRole(note.folder, 'step')) {
      if (list.markdown && list.format.traits.signs?.some(({ beside }) => beside === format.name)) end(list);
    }
    const version = end(note);
    removeFile(file, content);
    return { version, removed: true };
  });
}
