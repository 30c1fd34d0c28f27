import { surplus } from '../base/groups.ts';
import { once, oncePerKey } from '../base/memo.ts';
import { decodeBytes } from '../base/text.ts';
import { type Recorded, recordedBranch, recordedCommit } from '../claims/git.ts';
import { TICK } from '../markdown/sentences.ts';
import { isSource } from './file-kinds.ts';
import type { Commit } from './git/graph.ts';
import type { Note } from './note.ts';

/** The branch and commit that a note records, where they are not the ones checked out. Where git cannot tell, they are. */
export interface Misplacement {
  branch?: Recorded<string> & { current: string };
  commit?: Recorded<string> & { standing: 'unknown' | 'elsewhere' };
}

/** Where a note stands in its repository's history. */
export class NoteInGit {
  constructor(private readonly note: Note) {}

  /** Whether HEAD holds the file as it is now. */
  readonly isCommitted = once(() => this.#textAt('HEAD') === this.#text());

  /** The commit that holds the note as it is now. */
  readonly commit = once(() => (this.isCommitted() ? this.note.repository!.lastCommitOf(this.note.path!) : undefined));

  /** The commits after that one, newest first, and the files that they changed. */
  readonly laterCommits = once(
    () => (this.commit() && this.note.repository!.log.commitsSince(this.commit()!.id)) ?? [],
  );
  readonly laterFiles = once(() => this.laterCommits().flatMap(({ files }) => files));
  readonly hasLaterSource = once(() => this.laterFiles().some(isSource));

  isLater(commit: string): boolean {
    return this.laterCommits().some(({ id }) => id === commit);
  }

  /** Whether the note's own commit has the file, given from the root. */
  hadFile(file: string): boolean {
    return this.note.repository!.fileAt(this.commit()!.id, this.note.place.tree.absolute(file)) !== undefined;
  }

  readonly misplacement = once((): Misplacement => {
    const { document, repository } = this.note;
    const [branch, commit] = [recordedBranch(document), recordedCommit(document)];
    const head = (branch ?? commit) && repository?.head();
    const current = head?.branch;
    const isCurrent = [current, `origin/${current}`, `upstream/${current}`].includes(branch?.value.normalize('NFC'));
    const standing = head && commit && repository!.log.standing(commit.value);
    return {
      branch: branch && current && !isCurrent ? { ...branch, current } : undefined,
      commit: standing && standing !== 'in-history' ? { ...commit, standing } : undefined,
    };
  });

  /** The commit since which the note has had none but trivial edits. Undefined for one that is new or rewritten. */
  readonly lastRevision = once((): Commit | undefined => {
    const isAsNow = (revision: string): boolean => {
      const text = this.#textAt(revision);
      return text !== undefined && differsTrivially(text, this.#text());
    };
    const commitOf = (skip: number): Commit | undefined => this.note.repository!.lastCommitOf(this.note.path!, skip);
    if (!isAsNow('HEAD')) return undefined;
    let skip = 0;
    while (skip < MOST_TRIVIAL_COMMITS && commitOf(skip) && isAsNow(`${commitOf(skip)!.id}^`) && commitOf(skip + 1))
      skip++;
    return commitOf(skip);
  });

  readonly #text = once(() => plain(this.note.document.markdown.source.raw));

  readonly #textAt = oncePerKey((revision) => {
    const { path: file, repository } = this.note;
    const content = file === undefined ? undefined : repository?.fileAt(revision, file)?.content;
    return content && plain(decodeBytes(content));
  });
}

/** An edit of no more words than this mends a slip, and says nothing new. */
const MOST_TRIVIAL_WORDS = 2;

const MOST_TRIVIAL_COMMITS = 8;

const DATE_OR_TIME = /\d{4}[-/.年]\d\d?[-/.月]\d\d?日?T?|\d\d?(?::\d\d){1,2}(?:Z|[+-]\d\d:?\d\d)?/g;

/** Chinese and Japanese are counted by the character. */
const WORD = /[\u3040-\u9fff]|[\w\u00c0-\u1fff\uac00-\ud7af]+/g;

const DONE_MARKS = new RegExp(`\\[[xX]\\]|${TICK.source}|~~`, 'g');

function differsTrivially(one: string, other: string): boolean {
  if (one === other) return true;
  if (one.match(DONE_MARKS)?.length !== other.match(DONE_MARKS)?.length) return false;
  const [before, after] = [one, other].map((text) => text.replace(DATE_OR_TIME, ' ').toLowerCase().match(WORD) ?? []);
  return (
    Math.max(surplus(before!, String, after!).length, surplus(after!, String, before!).length) <= MOST_TRIVIAL_WORDS
  );
}

function plain(text: string): string {
  return text.replace(/^\uFEFF/, '').replaceAll('\r', '');
}
