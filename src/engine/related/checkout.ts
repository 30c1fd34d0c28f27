// Whether the branch and commit that a note records are the ones checked out. Where git cannot tell, they are.
import type { Document } from '../../read/document.ts';
import type { Subject } from '../../project/subject.ts';
import { type Recorded, recordedBranch, recordedCommit } from '../../claims/recorded.ts';

export interface Misplacement {
  /** The document's branch, when another is checked out. */
  branch?: Recorded<string> & { current: string };
  /** The document's commit, when it is neither HEAD nor an ancestor of it. */
  commit?: Recorded<string> & { standing: 'unknown' | 'elsewhere' };
}

export function misplacementOf(document: Document, subject: Subject): Misplacement {
  const [branch, commit] = [recordedBranch(document), recordedCommit(document)];
  const repository = subject.project.repositoryAt(subject.folder);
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
