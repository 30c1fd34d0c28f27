// The commits that came after a note. Where git cannot tell, there are none.
import { once } from '../../base/memo.ts';
import type { Span } from '../../base/text.ts';
import { citationsOf } from '../../claims/citations.ts';
import { recordedCommit, recordedDate } from '../../claims/recorded.ts';
import { inPackageOf, type Work, workIn } from '../../project/changes/changed-files.ts';
import { isCommitted, lastRevisionOf } from '../../project/changes/note-history.ts';
import { type FileKind, isCode, isSource } from '../../project/file-kinds.ts';
import type { Commit } from '../../project/git/graph.ts';
import type { Subject } from '../../project/subject.ts';
import { placeOf } from '../../project/tree.ts';
import type { Document } from '../../read/document.ts';
import { localDay } from '../../schema/dates.ts';
import { isFallback } from '../../schema/format.ts';
import { citesFile } from './cited-files.ts';

export interface LaterWork extends Work {
  /** What it came after: the recorded commit, the note's own commit, or the day of an open task's update. */
  after: 'commit' | 'file' | 'day';
  span?: Span;
}

type Since = Omit<LaterWork, 'files'>;

/** All later work on the note's package or on what it cites. In a treeless clone, it may name no file. */
export function workAfterNote(document: Document, subject: Subject): LaterWork | undefined {
  const cites = once(() => citesFile(document, subject));
  // Only a document that says where the repository stood can fall behind all of it.
  if (!document.format.withRole('branch') && !document.format.withRole('commit'))
    return narrowed(sinceTaskUpdate(document, subject), subject, (_, file) => cites()(file));

  const since = sinceNote(document, subject);
  const isNear = inPackageOf(subject);
  const work = narrowed(since, subject, (kind, file) => (isCode(kind) && isNear(kind, file)) || cites()(file));
  // The oldest of the commits that cannot be looked into may be the note's own.
  const opaque =
    since?.commits.filter((it) => it.opaque).slice(0, isCommitted(document, subject) ? -1 : undefined) ?? [];
  return opaque.length === 0
    ? work
    : { ...since!, commits: [...(work?.commits ?? []), ...opaque], files: work?.files ?? [] };
}

/** The later work on source files that the note cites and that are still there. */
export function workOnCitedSource(document: Document, subject: Subject): LaterWork | undefined {
  if (!citationsOf(document).some((it) => isSource(it.path))) return undefined;
  const cites = once(() => citesFile(document, subject));
  const { tree } = placeOf(subject);
  const bearsOn = (kind: FileKind, file: string): boolean =>
    kind === 'source' && cites()(file) && tree.has(`${tree.root}/${file}`);
  return narrowed(sinceNote(document, subject), subject, bearsOn);
}

/** The code committed after a time. For a note that git cannot place, since it is not committed and names no commit. */
export function workAfter(time: Date, subject: Subject): Work | undefined {
  const commits = subject.project.repositoryAt(subject.folder)?.log.commitsAfter(time) ?? [];
  const isNear = inPackageOf(subject);
  return workIn(commits, subject, (kind, file) => isCode(kind) && isNear(kind, file));
}

function narrowed(
  since: Since | undefined,
  subject: Subject,
  bearsOn: (kind: FileKind, file: string) => boolean,
): LaterWork | undefined {
  const work = since && workIn(since.commits, subject, bearsOn);
  return work && { ...since, ...work };
}

/** The commits after the recorded one and the note's own, whichever is later. */
function sinceNote(document: Document, subject: Subject): Since | undefined {
  const { path: file, project } = subject;
  const repository = project.repositoryAt(subject.folder);
  if (!repository?.head()) return undefined;
  const recorded = recordedCommit(document);
  const standing = recorded && repository.log.standing(recorded.value);
  if (recorded && !standing) return undefined;
  // A squash or a rebase leaves the recorded commit behind, and takes the note along.
  const commit = standing === 'in-history' ? recorded : undefined;
  const sinceRecorded = commit && repository.log.commitsSince(commit.value);
  if (sinceRecorded?.length === 0) return undefined;

  const isAsCommitted = isCommitted(document, subject);
  const lastCommit = (): Commit | undefined =>
    file && repository.fileAt('HEAD', file) ? repository.lastCommitOf(file) : undefined;
  const revision = isFallback(document.format) ? lastRevisionOf(document, subject) : undefined;
  // An edited file is newer than its last commit, and a staged one is about to have a new last commit.
  if (!isAsCommitted && !revision && (!commit || project.options.staged)) return undefined;
  const own = revision ?? lastCommit();
  const isUnplaced = !own && file !== undefined && repository.fileAt('HEAD', file) !== undefined;
  if (isUnplaced && !sinceRecorded?.some((it) => it.opaque)) return undefined;

  const commits = repository.log.commitsSince(...[commit?.value, own?.id].filter((id) => id !== undefined)) ?? [];
  const isFileLater = !commit || sinceRecorded?.some(({ id }) => id === own?.id);
  return { commits, after: isFileLater ? 'file' : 'commit', span: commit?.span };
}

function sinceTaskUpdate(document: Document, subject: Subject): Since | undefined {
  const status = document.root.children.find(({ shape }) => shape.role === 'status');
  const updated = recordedDate(document);
  if (!updated || !status || status.value === 'done') return undefined;
  const { day } = updated.value;
  const commits = subject.project.repositoryAt(subject.folder)?.log.commitsAfter(new Date(`${day}T00:00`)) ?? [];
  return { commits: commits.filter(({ time }) => localDay(time) > day), after: 'day', span: updated.span };
}
