// How a document stands against git. Where git cannot tell, there is no drift.
import path from 'node:path';
import tools from '../../../schemas/vocabulary/tools.json' with { type: 'json' };
import type { Document } from '../document/document.ts';
import { once } from '../memo.ts';
import { CONFIG_NAME } from '../project/config.ts';
import { formatsNamedLike } from '../project/file-names.ts';
import type { Commit, Repository } from '../project/git/repository.ts';
import type { Subject } from '../project/subject.ts';
import { localDay } from '../schema/dates.ts';
import type { Span } from '../text.ts';
import { citesFile } from './cited-paths.ts';
import { changeNoteOfSeries, isOneOfMany } from './past-notes.ts';
import { type Recorded, recordedBranch, recordedCommit, recordedDate } from './recorded.ts';
import { placeOf } from './tree.ts';

export interface Drift {
  /** The document's branch, when another is checked out. */
  branch?: Recorded<string> & { current: string };
  /** The document's commit, when it is neither HEAD nor an ancestor of it. */
  commit?: Recorded<string> & { standing: 'unknown' | 'elsewhere' };
  /** The work that came after the document. */
  newer?: NewerWork;
}

export interface NewerWork {
  /** What it came after: the recorded commit, the file's own last commit, or the day of an open task's update. */
  after: 'commit' | 'file' | 'day';
  /** Newest first, and never none. */
  commits: Commit[];
  /** What they changed that bears on the document, from the repository's root. */
  files: string[];
  span?: Span;
  /** Whether a later note of its series has been committed since, and so speaks for the newer work. */
  hasSuccessor?: boolean;
}

const PROSE = /\.(?:md|markdown)$/i;
const NOT_CODE =
  /\.(?:md|markdown|png|jpe?g|gif|webp|ico|pdf|docx?|pptx?|xlsx?|mp[34]|log)$|(?<!CMakeLists|requirements[\w-]{0,20})\.txt$/i;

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
  const files = new Set([...staged, ...changes.unstaged, ...changes.untracked.filter((file) => !PROSE.test(file))]);
  return [...files].filter((file) => isAtHome(file, subject) && !isBookkeeping(file, subject));
}

/** Whether HEAD holds the file as it is now. */
export function isCommitted(document: Document, { path: file, project }: Subject): boolean {
  const content = file === undefined ? undefined : project.repositoryOf(file)?.fileAt('HEAD', file)?.content;
  return content !== undefined && isSameText(content, document.markdown.source.raw);
}

/** The code committed after a time. For a note that git cannot place, since it is not committed and names no commit. */
export function workAfter(time: Date, subject: Subject): Pick<NewerWork, 'commits' | 'files'> | undefined {
  const commits = subject.project.repositoryAt(subject.folder)?.commitsAfter(time) ?? [];
  return narrow(commits, (file) => isAtHome(file, subject) && !PROSE.test(file) && !isBookkeeping(file, subject));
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
  const isCode = (it: string): boolean =>
    !isTopical &&
    isAtHome(it, subject) &&
    !NOT_CODE.test(it) &&
    !it.split('/').some((name) => tools.notCode.includes(name));
  const work = narrow(commits, (it) => (isCode(it) || cites()(it)) && !isBookkeeping(it, subject));
  if (!work) return undefined;
  const isFileLater = !commit || (last && repository.commitsSince(commit.value)?.some(({ id }) => id === last.id));
  const hasSuccessor = document.format.traits.loose && !isEdited && changeNoteOfSeries(commits, document, subject);
  return { ...work, after: isFileLater ? 'file' : 'commit', span: commit?.span, hasSuccessor };
}

function workOnTask(document: Document, subject: Subject, repository: Repository): NewerWork | undefined {
  const status = document.root.children.find(({ shape }) => shape.role === 'status');
  const updated = recordedDate(document);
  if (!updated || !status || status.value === 'done') return undefined;
  const { day } = updated.value;
  const commits = repository.commitsAfter(new Date(`${day}T00:00`))?.filter(({ time }) => localDay(time) > day) ?? [];
  const cites = citesFile(document, subject);
  const work = narrow(commits, (file) => cites(file) && !isBookkeeping(file, subject));
  return work && { ...work, after: 'day', span: updated.span };
}

function narrow(all: Commit[], bearsOn: (file: string) => boolean): Pick<NewerWork, 'commits' | 'files'> | undefined {
  const files = new Set([...new Set(all.flatMap((commit) => commit.files))].filter(bearsOn));
  const commits = all.filter((commit) => commit.files.some((file) => files.has(file)));
  return commits.length > 0 ? { commits, files: [...files] } : undefined;
}

function isAtHome(file: string, subject: Subject): boolean {
  const { tree, home } = placeOf(subject);
  return home === tree.root || file.startsWith(`${tree.relative(home)}/`);
}

/** Handoff files and the linter's own settings. */
function isBookkeeping(relative: string, subject: Subject): boolean {
  const file = path.join(placeOf(subject).tree.root, relative);
  if (file === subject.path || path.basename(file) === CONFIG_NAME) return true;
  return subject.config.schemaFor(file) !== undefined || (PROSE.test(file) && formatsNamedLike(file).length > 0);
}

function isSameText(content: Uint8Array, text: string): boolean {
  if (Buffer.from(text).equals(content)) return true;
  const plain = (it: string): string => it.replace(/^\uFEFF|\r/g, '');
  return plain(Buffer.from(content).toString()) === plain(text);
}
