// The commits that came after a note. Where git cannot tell, there are none.
import path from 'node:path';
import { groupBy } from '../base/groups.ts';
import { once, oncePerObject } from '../base/memo.ts';
import { lastNameOf } from '../base/paths.ts';
import type { Span } from '../base/text.ts';
import { recordedCommit, recordedDate } from '../claims/git.ts';
import { type FileKind, isSource } from '../project/file-kinds.ts';
import { statOf } from '../project/files.ts';
import type { Commit } from '../project/git/graph.ts';
import type { Note } from '../project/note.ts';
import { filesCalled } from '../project/tree.ts';
import { DAY_MS, localDay } from '../schema/dates.ts';
import { isFallback } from '../schema/format.ts';
import { type FileTest, isOwnCode, type Work, workIn } from './changed-files.ts';

export interface LaterWork extends Work {
  /** What it came after: the recorded commit, the note's own commit, or the day of an open task's update. */
  after: 'commit' | 'file' | 'day';
  span?: Span;
}

type Since = Omit<LaterWork, 'files'>;

/** All later work on the note's package or on what it cites. In a treeless clone, it may name no file. */
export function workAfterNote(note: Note): LaterWork | undefined {
  const { document } = note;
  const cites = once(() => citesFile(note));
  // Only a document that says where the repository stood can fall behind all of it.
  if (!document.format.withRole('branch') && !document.format.withRole('commit'))
    return narrowed(sinceTaskUpdate(note), note, (_, file) => cites()(file));

  const since = sinceNote(note);
  const isNear = isOwnCode(note);
  const work = narrowed(since, note, (kind, file) => isNear(kind, file) || cites()(file));
  // The oldest of the commits that cannot be looked into may be the note's own.
  const opaque = since?.commits.filter((it) => it.opaque).slice(0, note.git.isCommitted() ? -1 : undefined) ?? [];
  return opaque.length === 0
    ? work
    : { ...since!, commits: [...(work?.commits ?? []), ...opaque], files: work?.files ?? [] };
}

/** The later work on source files that the note cites and that are still there. */
export function workOnCitedSource(note: Note): LaterWork | undefined {
  if (!note.claims.paths().some((it) => isSource(it.path))) return undefined;
  const cites = once(() => citesFile(note));
  const { tree } = note.place;
  const bearsOn = (kind: FileKind, file: string): boolean =>
    kind === 'source' && cites()(file) && tree.has(`${tree.root}/${file}`);
  return narrowed(sinceNote(note), note, bearsOn);
}

/** All commits since the note was written. One that git cannot place is placed by the time of its file. */
export function commitsAfterNote(note: Note): Commit[] {
  const since = sinceNote(note)?.commits;
  const written =
    (since ?? recordedCommit(note.document)) || note.git.isCommitted() ? undefined : statOf(note.path!)?.mtime;
  // Few projects move far in a day, and so a fresh note needs no reading of the history.
  const isOld = written && Date.now() - written.getTime() > DAY_MS;
  return since ?? (isOld ? note.repository?.log.commitsAfter(written) : undefined) ?? [];
}

/** The code committed after a time. For a note that git cannot place, since it is not committed and names no commit. */
export function workAfter(time: Date, note: Note): Work | undefined {
  return workIn(note.repository?.log.commitsAfter(time) ?? [], note, isOwnCode(note));
}

function narrowed(since: Since | undefined, note: Note, bearsOn: FileTest): LaterWork | undefined {
  const work = since && workIn(since.commits, note, bearsOn);
  return work && { ...since, ...work };
}

/** The commits after the recorded one and the note's own, whichever is later. */
const sinceNote = oncePerObject((note: Note): Since | undefined => {
  const { document, path: file, project, repository } = note;
  if (!repository?.head()) return undefined;
  const recorded = recordedCommit(document);
  const standing = recorded && repository.log.standing(recorded.value);
  if (recorded && !standing) return undefined;
  // A squash or a rebase leaves the recorded commit behind, and takes the note along.
  const commit = standing === 'in-history' ? recorded : undefined;
  const sinceRecorded = commit && repository.log.commitsSince(commit.value);
  if (sinceRecorded?.length === 0) return undefined;

  const isAsCommitted = note.git.isCommitted();
  const lastCommit = (): Commit | undefined =>
    file && repository.fileAt('HEAD', file) ? repository.lastCommitOf(file) : undefined;
  const revision = isFallback(document.format) ? note.git.lastRevision() : undefined;
  // An edited file is newer than its last commit, and a staged one is about to have a new last commit.
  if (!isAsCommitted && !revision && (!commit || project.options.staged)) return undefined;
  const own = revision ?? lastCommit();
  const isUnplaced = !own && file !== undefined && repository.fileAt('HEAD', file) !== undefined;
  if (isUnplaced && !sinceRecorded?.some((it) => it.opaque)) return undefined;

  const commits = repository.log.commitsSince(...[commit?.value, own?.id].filter((id) => id !== undefined)) ?? [];
  const isFileLater = !commit || sinceRecorded?.some(({ id }) => id === own?.id);
  return { commits, after: isFileLater ? 'file' : 'commit', span: commit?.span };
});

function sinceTaskUpdate(note: Note): Since | undefined {
  const status = note.document.root.children.find(({ shape }) => shape.role === 'status');
  const updated = recordedDate(note.document);
  if (!updated || !status || status.value === 'done') return undefined;
  const { day } = updated.value;
  const commits = note.repository?.log.commitsAfter(new Date(`${day}T00:00`)) ?? [];
  return { commits: commits.filter(({ time }) => localDay(time) > day), after: 'day', span: updated.span };
}

/** Makes a test of whether the note cites a file, by its path or by an end of it that fits no other file. */
function citesFile(note: Note): (file: string) => boolean {
  const { document, place } = note;
  const cited = note.claims.paths().flatMap((it) => (document.isInEarlierEntry(it.span.start) ? [] : it.path));
  const byName = groupBy([...new Set(cited)], lastNameOf);
  const spans = new Set(document.markdown.codeSpans.map(({ value }) => value));
  return (file) =>
    spans.has(file) ||
    (byName.get(lastNameOf(file)) ?? []).some((written) => {
      const files = filesCalled(written, place);
      if (files.length > 0) return files.length === 1 && files[0] === file;
      return place.bases.some((base) => place.tree.relative(path.join(base, written)) === file);
    });
}
