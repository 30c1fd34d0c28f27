// What the hooks remember from one event to the next. Read on every shell command, so it imports nothing of the linter.
import fs from 'node:fs';
import path from 'node:path';
import { attempt, faultOf, Refusal } from '../../base/errors.ts';
import { asFields } from '../../base/fields.ts';
import { once } from '../../base/memo.ts';
import { realPath, statOf } from '../../project/files.ts';
import { isLinkedWorktree, nearestLayout } from '../../project/git/layout.ts';
import { Store, STORE_FOLDER } from '../../project/store.ts';

/** A handoff file as a hook last saw it. */
export interface SeenFile {
  /** Changes with every write. Empty once the file is gone. */
  stamp: string;
  /** The blob that HEAD had for it. */
  head?: string;
  /** The lines of its manual notes, with secrets masked. */
  notes: string[];
  /** The lines that went while an agent was at work, and are not back. */
  lost: string[];
  /** The session that wrote it last, and when. */
  writer?: string;
  writtenAt?: number;
  /** Whether a stop has yet to bring those up. */
  isDue?: boolean;
  /** The sessions that were at work when another found them gone. Until one is heard from, it may have been the owner. */
  suspects?: string[];
  /** Whether the record of the previous version lacks an edit of the owner's, since it could not be written. */
  isUnrecorded?: boolean;
}

/** By path from the root. All sessions of a worktree share it. */
export type Watch = Map<string, SeenFile>;

export interface Session {
  /** Why it may be changing files. Absent after a stop that leaves nothing running. */
  work?: 'started' | 'prompted' | 'background';
  /** HEAD as its turn began, and all that refs pointed to then. */
  head?: string;
  tips?: string[];
  /** The note that it wrote last, from the root, and the digest of that text. */
  wrote?: { file: string; text: string };
  /** When another session wrote the version that this one was last refused to replace. */
  warnedOf?: number;
  /** What it has been told could not be checked. */
  gaps?: string[];
  /** When the conversation began. */
  startedAt?: number;
  /** When its present turn began. */
  turnStartedAt?: number;
  /** Why the model has lost the brief, and gets it with the next event that can carry it. */
  briefDue?: 'start' | 'compaction';
  hasBlocked?: boolean;
  hasReminded?: boolean;
}

const DAY_MS = 86_400_000;
const SESSION_LIFE_MS = 30 * DAY_MS;

/** A record that is damaged counts as absent. */
export class State {
  /** The repository's, or else the folder that the client works in. */
  readonly root: string;
  readonly isInLinkedWorktree: boolean;
  readonly #gitDirectory: string | undefined;
  readonly sessionName: string;

  constructor(cwd: string, session = '') {
    const layout = nearestLayout(realPath(cwd));
    this.root = layout?.root ?? realPath(cwd);
    this.#gitDirectory = layout?.gitDirectory;
    this.isInLinkedWorktree = isWritable(layout?.gitDirectory ?? '') && isLinkedWorktree(layout);
    this.sessionName = `session-${asFileName(session)}`;
  }

  get session(): Session {
    return this.#session();
  }

  /** Returns whether it was kept. */
  remember(facts: Session): boolean {
    Object.assign(this.session, facts);
    return this.#store() !== undefined && !faultOf(Refusal, () => this.#store()!.write(this.sessionName, this.session));
  }

  /** A session that was killed stays at work for a day. */
  othersAtWork(): string[] {
    const store = this.#store();
    const isRecent = (name: string): boolean => Date.now() - (store!.stat(name)?.mtimeMs ?? 0) < DAY_MS;
    const names = store?.names().filter((it) => it.startsWith('session-') && it !== this.sessionName) ?? [];
    return names.filter((name) => isRecent(name) && (store!.read(name) as Session | undefined)?.work);
  }

  /** The paths of the records that could not be read so far. */
  damaged(): string[] {
    return [...(this.#store()?.damaged ?? [])];
  }

  readWatch(): Watch {
    return asWatch(this.#store()?.read('watch'));
  }

  /** Other hooks may be running, so the change is made to the watch as it is by then. */
  async updateWatch(change: (watch: Watch) => Watch): Promise<void> {
    const changed = (old: object | undefined): object => ({ files: Object.fromEntries(change(asWatch(old))) });
    // With nowhere to keep it, each note is still compared with its previous version.
    const update = this.#store()?.update('watch', changed);
    await update?.catch(() => {});
  }

  forgetOldSessions(): void {
    const store = this.#store();
    store?.prune(
      store.names().filter((it) => it !== 'watch' && Date.now() - (store.stat(it)?.mtimeMs ?? 0) > SESSION_LIFE_MS),
    );
  }

  readonly #session = once((): Session => this.#store()?.read(this.sessionName) ?? {});

  /** Under the git directory. Where there is none, or it is read-only, in a temporary folder of the user's own. */
  readonly #store = once(() => {
    const inGit = this.#gitDirectory && isWritable(this.#gitDirectory);
    const folder = inGit ? path.join(this.#gitDirectory, STORE_FOLDER, 'hooks') : temporaryFolder(this.root);
    return folder === undefined ? undefined : new Store<object>(folder, () => true, false);
  });
}

function asWatch(stored: unknown): Watch {
  const entries = Object.entries(asFields(asFields(stored).files));
  return new Map(entries.filter((entry): entry is [string, SeenFile] => isSeenFile(entry[1])));
}

export function stampOf(file: string): string {
  const stats = statOf(file);
  return stats ? `${stats.mtimeMs} ${stats.size} ${stats.ino} ${stats.ctimeMs}` : '';
}

function isSeenFile(value: unknown): boolean {
  const { stamp, notes, lost, suspects = [] } = asFields(value);
  const isLines = (it: unknown): boolean => Array.isArray(it) && it.every((line) => typeof line === 'string');
  return typeof stamp === 'string' && [notes, lost, suspects].every(isLines);
}

function isWritable(folder: string): boolean {
  return !faultOf(Error, () => fs.accessSync(folder, fs.constants.W_OK));
}

function temporaryFolder(root: string): string | undefined {
  const user = process.getuid?.() ?? 0;
  const own = path.join(process.getBuiltinModule('node:os').tmpdir(), `handoff-lint-hooks-${user}`);
  attempt(() => fs.mkdirSync(own, { recursive: true, mode: 0o700 }));
  const stats = statOf(own);
  return stats?.isDirectory() && stats.uid === user ? path.join(own, asFileName(root)) : undefined;
}

/** Not a digest, since loading node:crypto would cost more than all else that a shell event does. */
function asFileName(text: string): string {
  return Buffer.from(text).subarray(-150).toString('base64url');
}
