import path from 'node:path';
import { digest } from '../base/text.ts';
import { manualLinesIn } from '../markdown/compare-notes.ts';
import type { Source } from '../markdown/source.ts';
import { History, type Version } from './history.ts';
import { Store, STORE_FOLDER } from './store.ts';

/** The version of a file that was last let through. */
interface Accepted {
  /** The blob that HEAD had for the file at the time. The record lapses when that changes. */
  head: string | null;
  text: string;
  /** The commit that was being merged. */
  incoming?: string;
}

/** Which is the earlier version of a note, in one worktree. Paths are absolute. */
export class Versions extends History {
  readonly #accepted = new Store<Accepted>(
    path.join(this.repository.layout.gitDirectory, STORE_FOLDER),
    ({ text }) => typeof text === 'string',
  );

  /** The one that is checked out. Null for a detached HEAD. */
  get branch(): string | null {
    return this.repository.head()?.branch ?? null;
  }

  /** What a file is compared with: the version last let through, or else HEAD's. `isStaged` follows a staged rename. */
  previous(file: string, isStaged = false): string | Uint8Array | undefined {
    const { repository } = this;
    const own = this.accepted(file) ?? repository.fileAt('HEAD', file)?.content;
    if (own !== undefined) return own;
    // The manual notes outlast a task, so the next note in the file has to keep them.
    const finished = this.newest({ file, finished: true });
    if (finished && (finished.isLocal || finished.branch === this.branch) && manualLinesIn(finished.text).length > 0)
      return finished.text;
    if (!isStaged) return undefined;
    const [from] = [...repository.stagedRemovals()].find(([, to]) => to === repository.relative(file)) ?? [];
    const old = from && path.join(repository.root, from);
    return old && !this.isFinished(old) ? this.previous(old) : undefined;
  }

  override damaged(): string[] {
    return [...super.damaged(), ...this.#accepted.damaged];
  }

  accepted(file: string): string | undefined {
    return this.#recordOf(file)?.text;
  }

  /** Whether the previous version already is the outcome of the merge that is under way. */
  isMergeAccepted(file: string): boolean {
    return this.#recordOf(file)?.incoming === this.repository.incoming()?.commit;
  }

  /** Makes this the previous version, until the file is next committed. Throws a Refusal. */
  accept(file: string, { text }: Source): void {
    const incoming = this.repository.incoming()?.commit;
    this.#accepted.write(this.#nameOf(file), { head: this.#headOf(file), text, incoming });
  }

  /** The version with which `finish` ended what is at this path here, unless that has been written since. */
  endOf(file: string): Version | undefined {
    const newest = this.newest({ file });
    if (newest?.finished && newest.isLocal) return newest;
    if (!this.newest({ file, finished: true })) return undefined;
    // A tracked note's removal may have been merged from anywhere, and what other branches write is not this file.
    const wasTracked = !this.#headOf(file) && this.repository.lastCommitOf(file);
    for (const version of this.find({ file })) {
      if (wasTracked ? version.finished || version.branch === this.branch : version.isLocal)
        return version.finished ? version : undefined;
    }
    return newest?.finished ? newest : undefined;
  }

  /** Whether `finish` was the last thing to happen to the note, here or on any branch, so that it is rightly gone. */
  isFinished(file: string): boolean {
    if (this.newest({ file, branch: this.branch })?.finished) return true;
    // Another branch that tracks the note has not finished it.
    return this.endOf(file) !== undefined && !this.#headOf(file);
  }

  /** Whether this text of the file, when it was last kept, was ended by `finish`. */
  isFinishedText(file: string | undefined, text: string): boolean {
    return this.newest({ file, text })?.finished ?? false;
  }

  #recordOf(file: string): Accepted | undefined {
    const record = this.#accepted.names().length > 0 ? this.#accepted.read(this.#nameOf(file)) : undefined;
    return record && record.head === this.#headOf(file) ? record : undefined;
  }

  #headOf(file: string): string | null {
    return this.repository.fileAt('HEAD', file)?.id ?? null;
  }

  #nameOf(file: string): string {
    return digest(this.repository.relative(file), 64);
  }
}
