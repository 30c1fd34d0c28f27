// Whether the branch and commit that a note records are the ones checked out. Where git cannot tell, they are.
import { type Recorded, recordedBranch, recordedCommit } from '../../claims/recorded.ts';
import type { Note } from '../../project/note.ts';

export interface Misplacement {
  /** The document's branch, when another is checked out. */
  branch?: Recorded<string> & { current: string };
  /** The document's commit, when it is neither HEAD nor an ancestor of it. */
  commit?: Recorded<string> & { standing: 'unknown' | 'elsewhere' };
}

export function misplacementOf(note: Note): Misplacement {
  const [branch, commit] = [recordedBranch(note.document), recordedCommit(note.document)];
  const repository = note.repository;
  const head = (branch ?? commit) && repository?.head();
  if (!repository || !head) return {};
  const found: Misplacement = {};
  if (branch && head.branch && !isSameBranch(branch.value, head.branch))
    found.branch = { ...branch, current: head.branch };
  const standing = commit && repository.log.standing(commit.value);
  if (commit && (standing === 'unknown' || standing === 'elsewhere')) found.commit = { ...commit, standing };
  return found;
}

function isSameBranch(recorded: string, current: string): boolean {
  return [current, `origin/${current}`, `upstream/${current}`].includes(recorded.normalize('NFC'));
}
