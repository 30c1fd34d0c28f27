// What git held as a session's turn began, which tells the agent's commits from those that it only checked out or pulled.
import path from 'node:path';
import { once } from '../../base/memo.ts';
import { decodeBytes } from '../../base/text.ts';
import { linesOf, mergedLines } from '../../markdown/compare-notes.ts';
import { Source } from '../../markdown/source.ts';
import { readText } from '../../project/files.ts';
import type { Commit, LoggedCommit } from '../../project/git/graph.ts';
import { mergeBase } from '../../project/git/refs.ts';
import type { Repository } from '../../project/git/repository.ts';
import type { Note } from '../../project/note.ts';
import type { Session } from './state.ts';

/** A repository with more refs than this has them for pull requests or releases, which an agent seldom checks out. */
const MOST_TIPS = 2000;

export function snapshotOf(repository: Repository | undefined): Pick<Session, 'head' | 'tips'> {
  const tips = repository?.git.lines(['rev-parse', '--branches', '--remotes', '--tags']);
  return { head: repository?.head()?.commit, tips: tips && [...new Set(tips)].slice(0, MOST_TIPS) };
}

export class Turn {
  constructor(
    private readonly repository: Repository | undefined,
    private readonly session: Session,
  ) {}

  /** Those that the turn has made, and HEAD reaches. */
  get commits(): Commit[] {
    return this.#made().map(({ commit }) => commit);
  }

  /** The absolute paths of the files that they changed. */
  readonly committedFiles = once(
    () => new Set(this.commits.flatMap(({ files }) => files.map((it) => path.join(this.repository!.root, it)))),
  );

  /**
   * Those of the lines whose loss comes with a version that git already held. `blob` is what HEAD had for the file
   * when the lines were last seen.
   */
  excused(lines: string[], note: Note, blob: string | undefined): string[] {
    const { repository } = this;
    if (!repository || note.repository !== repository) return [];
    const made = new Set(this.commits.map(({ id }) => id));
    const parents = made.size > 0 ? this.#made().flatMap((it) => it.parents) : ['HEAD'];
    const held = [...new Set(parents)].filter((id) => !made.has(id)).concat(repository.incoming()?.commit ?? []);
    const isOurs = (commit: string): boolean => repository.fileAt(commit, note.path!)?.id === blob;
    const ours = held.find(isOurs) ?? this.#headIfGivenUp();
    // What was never committed is not git's to bring back.
    const content = blob && repository.git.run(['cat-file', 'blob', blob]).output;
    const committed = content ? linesOf(new Source(decodeBytes(content), note.config.allowedSecrets).text) : [];
    return held
      .filter((commit) => !isOurs(commit))
      .flatMap((theirs) => {
        // In a merge, a line that the other side never had is not that side's to take out.
        const base = ours ? note.manualLinesAt(mergeBase(repository.git, ours, theirs)) : lines;
        const { kept } = mergedLines(lines, note.manualLinesAt(theirs), base);
        return lines.filter((line) => !kept.includes(line) && committed.includes(line));
      });
  }

  /** The turn's first HEAD, where an amendment, a reset or a rebase has left it on no branch. */
  #headIfGivenUp(): string | undefined {
    const { head } = this.session;
    return head && this.repository!.git.text(['for-each-ref', `--contains=${head}`, 'refs/heads']) === ''
      ? head
      : undefined;
  }

  readonly #made = once((): LoggedCommit[] => {
    const { repository, session } = this;
    const now = repository?.head()?.commit;
    if (!repository || !now || !Array.isArray(session.tips) || now === session.head) return [];
    const fetched = readText(path.join(repository.layout.gitDirectory, 'FETCH_HEAD'))?.match(/^\w+/gm) ?? [];
    return repository.log.apartFrom([session.head ?? [], session.tips, fetched].flat());
  });
}
