// How a document stands against git. Where git cannot tell, there is no drift.
import { fallbackFormat } from '../../src/schema/format.ts';
import type { Document } from '../../src/read/document.ts';
import { once } from '../../src/base/memo.ts';
import type { Repository } from '../../src/project/git/repository.ts';
import type { Subject } from '../../src/project/subject.ts';
import { localDay } from '../../src/schema/dates.ts';
import type { Span } from '../../src/base/text.ts';
import { type ChangedFile, filesAmong, homeOf, type Work, workIn } from '../../src/project/changed-files.ts';
import { citesFile } from '../no-dead-paths/cited-paths.ts';
import { changeNoteOfSeries, isOneOfMany } from '../../src/project/past-notes.ts';
import { type Recorded, recordedBranch, recordedCommit, recordedDate } from '../../src/claims/recorded.ts';

export interface Drift {
  /** The document's branch, when another is checked out. */
  branch?: Recorded<string> & { current: string };
  /** The document's commit, when it is neither HEAD nor an ancestor of it. */
  commit?: Recorded<string> & { standing: 'unknown' | 'elsewhere' };
  /** The work that came after the document. */
  newer?: NewerWork;
}

export interface NewerWork extends Work {
  /** What it came after: the recorded commit, the file's own last commit, or the day of an open task's update. */
  after: 'commit' | 'file' | 'day';
  span?: Span;
}

export function driftOf(document: Document, subject: Subject): Drift {
  const repository = subject.project.repositoryAt(subject.folder);
  if (!repository) return {};
  const { format } = document;
  // Only a document that says where the repository stood can fall behind all of it.
  if (!format.withRole('branch') && !format.withRole('commit'))
    return { newer: workOnTask(document, subject, repository) };

  const head = repository.head();
  if (!head) return {};
  const drift: Drift = {};
  const branch = recordedBranch(document);
  if (branch && head.branch && !isSameBranch(branch.value, head.branch))
    drift.branch = { ...branch, current: head.branch };

  const commit = recordedCommit(document);
  const standing = commit && repository.standing(commit.value);
  if (commit && (standing === 'unknown' || standing === 'elsewhere')) drift.commit = { ...commit, standing };
  else if (!commit || standing) drift.newer = workSince(commit, document, subject, repository);
  return drift;
}

/** The uncommitted files that bear on the document, from the repository's root. */
export function uncommittedFiles(subject: Subject): string[] {
  const changes = subject.project.repositoryAt(subject.folder)?.changes();
  if (!changes) return [];
  // What is staged is about to be committed with the note, and a new Markdown file may be a draft of it.
  const staged = subject.project.options.staged ? [] : changes.staged;
  const home = homeOf(subject);
  const tracked = filesAmong([...staged, ...changes.unstaged], subject, (it) => it.path.startsWith(home));
  const untracked = filesAmong(changes.untracked, subject, (it) => it.path.startsWith(home) && it.kind !== 'prose');
  return [...new Set([...tracked, ...untracked])];
}

/** Whether HEAD holds the file as it is now. */
export function isCommitted(document: Document, { path: file, project }: Subject): boolean {
  const content = file === undefined ? undefined : project.repositoryOf(file)?.fileAt('HEAD', file)?.content;
  return content !== undefined && isSameText(content, document.markdown.source.raw);
}

/** Whether a later note of its series has been committed, and so speaks for the repository in its place. */
export function hasSuccessor(document: Document, subject: Subject): boolean {
  const repository = subject.project.repositoryAt(subject.folder);
  if (!repository || document.format !== fallbackFormat() || !isCommitted(document, subject)) return false;
  const last = repository.lastCommitOf(subject.path!);
  return changeNoteOfSeries((last && repository.commitsSince(last.id)) ?? [], document, subject);
}

/** The code committed after a time. For a note that git cannot place, since it is not committed and names no commit. */
export function workAfter(time: Date, subject: Subject): Work | undefined {
  const commits = subject.project.repositoryAt(subject.folder)?.commitsAfter(time) ?? [];
  const home = homeOf(subject);
  return workIn(commits, subject, (it) => it.kind !== 'prose' && it.path.startsWith(home));
}

function isSameBranch(recorded: string, current: string): boolean {
  return [current, `origin/${current}`, `upstream/${current}`].includes(recorded.normalize('NFC'));
}

function workSince(
  commit: Recorded<string> | undefined,
  document: Document,
  subject: Subject,
  repository: Repository,
): NewerWork | undefined {
  if (commit && repository.commitsSince(commit.value)?.length === 0) return undefined;
  const { path: file, project } = subject;
  const committed = file === undefined ? undefined : repository.fileAt('HEAD', file)?.content;
  const isEdited = !committed || !isSameText(committed, document.markdown.source.raw);
  // An edited file is newer than its last commit, and a staged one is about to have a new last commit.
  if (isEdited && (!commit || project.options.staged)) return undefined;
  const last = committed && repository.lastCommitOf(file!);
  if (committed && !last) return undefined;

  const commits = repository.commitsSince(...[commit?.value, last?.id].filter((id) => id !== undefined)) ?? [];
  const cites = once(() => citesFile(document, subject));
  const isTopical = !commit && !recordedBranch(document) && isOneOfMany(subject);
  const home = homeOf(subject);
  const isOwnCode = (it: ChangedFile): boolean => !isTopical && it.kind === 'code' && it.path.startsWith(home);
  const work = workIn(commits, subject, (it) => isOwnCode(it) || cites()(it.path));
  if (!work) return undefined;
  const isFileLater = !commit || (last && repository.commitsSince(commit.value)?.some(({ id }) => id === last.id));
  return { ...work, after: isFileLater ? 'file' : 'commit', span: commit?.span };
}

function workOnTask(document: Document, subject: Subject, repository: Repository): NewerWork | undefined {
  const status = document.root.children.find(({ shape }) => shape.role === 'status');
  const updated = recordedDate(document);
  if (!updated || !status || status.value === 'done') return undefined;
  const { day } = updated.value;
  const commits = repository.commitsAfter(new Date(`${day}T00:00`))?.filter(({ time }) => localDay(time) > day) ?? [];
  const cites = citesFile(document, subject);
  const work = workIn(commits, subject, (it) => cites(it.path));
  return work && { ...work, after: 'day', span: updated.span };
}

function isSameText(content: Uint8Array, text: string): boolean {
  if (Buffer.from(text).equals(content)) return true;
  const plain = (it: string): string => it.replace(/^\uFEFF|\r/g, '');
  return plain(Buffer.from(content).toString()) === plain(text);
}
