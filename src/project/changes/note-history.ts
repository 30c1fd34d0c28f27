// Where a note stands in its repository's history.
import { oncePerObject } from '../../base/memo.ts';
import type { Document } from '../../read/document.ts';
import type { Commit } from '../git/graph.ts';
import type { Note } from '../note.ts';

/** An edit of no more words than this mends a slip, and says nothing new. */
const MOST_TRIVIAL_WORDS = 2;
const MOST_TRIVIAL_COMMITS = 8;
const DATE_OR_TIME = /\d{4}[-/.年]\d\d?[-/.月]\d\d?日?T?|\d\d?(?::\d\d){1,2}(?:Z|[+-]\d\d:?\d\d)?/g;
/** Chinese and Japanese are counted by the character. */
const WORD = /[\u3040-\u9fff]|[\w\u00c0-\u1fff\uac00-\ud7af]+/g;
const TICK = /\[[xX]\]|[✅✔✓☑]|~~/g;

/** Whether HEAD holds the file as it is now. */
export function isCommitted(note: Note): boolean {
  const text = textAt('HEAD', note);
  return text !== undefined && text === plain(note.document.markdown.source.raw);
}

/** The commit that holds the note as it is now. */
export function commitOfNote(note: Note): Commit | undefined {
  return isCommitted(note) ? note.repository?.lastCommitOf(note.path!) : undefined;
}

/** The commits that came after that one, newest first. */
export function commitsAfterNote(note: Note): Commit[] {
  const { document } = note;
  if (!laterCommits.has(document)) {
    const own = commitOfNote(note);
    laterCommits.set(document, (own && note.repository!.log.commitsSince(own.id)) ?? []);
  }
  return laterCommits.get(document)!;
}

const laterCommits = new WeakMap<Document, Commit[]>();

/** The commit since which the note has had none but trivial edits. Undefined for one that is new or rewritten. */
export function lastRevisionOf(note: Note): Commit | undefined {
  const isAsNow = (revision: string): boolean => {
    const text = textAt(revision, note);
    return text !== undefined && differsTrivially(text, plain(note.document.markdown.source.raw));
  };
  if (!isAsNow('HEAD')) return undefined;
  const repository = note.repository!;
  let commit = repository.lastCommitOf(note.path!);
  for (let skip = 1; commit && skip <= MOST_TRIVIAL_COMMITS && isAsNow(`${commit.id}^`); skip++) {
    const earlier = repository.lastCommitOf(note.path!, skip);
    if (!earlier) break;
    commit = earlier;
  }
  return commit;
}

function differsTrivially(one: string, other: string): boolean {
  if (one === other) return true;
  if (one.match(TICK)?.length !== other.match(TICK)?.length) return false;
  const counts = new Map<string, number>();
  for (const [text, step] of [
    [one, 1],
    [other, -1],
  ] as const) {
    for (const word of text.replace(DATE_OR_TIME, ' ').toLowerCase().match(WORD) ?? [])
      counts.set(word, (counts.get(word) ?? 0) + step);
  }
  let [removed, added] = [0, 0];
  for (const count of counts.values()) {
    if (count > 0) removed += count;
    else added -= count;
  }
  return Math.max(removed, added) <= MOST_TRIVIAL_WORDS;
}

function textAt(revision: string, { path: file, project }: Note): string | undefined {
  const content = file === undefined ? undefined : project.repositoryOf(file)?.fileAt(revision, file)?.content;
  return content && decoded(content);
}

const decoded = oncePerObject((content: Uint8Array) => plain(Buffer.from(content).toString()));

function plain(text: string): string {
  return text.replace(/^\uFEFF/, '').replaceAll('\r', '');
}
