import { addTo, groupBy } from '../../base/groups.ts';
import { once } from '../../base/memo.ts';

export interface Commit {
  id: string;
  /** When it was committed, which a rebase or an amendment renews. */
  time: Date;
  /** Root-relative. A merge lists only the files that differ from all of its parents. */
  files: string[];
  /** A treeless clone lacks what it changed, so `files` is empty. */
  opaque?: boolean;
}

export interface LoggedCommit {
  commit: Commit;
  parents: string[];
  /** A shallow clone ends here, so git knows neither its parents nor what it changed. */
  cut: boolean;
}

interface Node {
  id: string;
  /** Absent for a parent that has not been read yet. */
  logged?: LoggedCommit;
  parents: Node[];
  unplacedChildren: number;
  position: number;
}

const SHORTEST_ID = 7;
const WANTED = 1;
const EXCLUDED = 2;

/** Finds commits by an abbreviated id. */
export class IdIndex {
  readonly #byPrefix: Map<string, string[]>;

  constructor(ids: Iterable<string>) {
    this.#byPrefix = groupBy([...ids], (id) => id.slice(0, SHORTEST_ID));
  }

  find(abbreviation: string): string | undefined {
    return this.#byPrefix.get(abbreviation.slice(0, SHORTEST_ID))?.find((id) => id.startsWith(abbreviation));
  }
}

/** The newest part of HEAD's history. It answers undefined where the answer lies beyond that part. */
export class Graph {
  readonly ids: IdIndex;
  readonly #nodes = new Map<string, Node>();
  /** Newest first, and every commit before its parents. */
  readonly #order: Node[] = [];

  constructor(head: string, commits: Iterable<LoggedCommit>) {
    for (const logged of commits) {
      const node = this.#node(logged.commit.id);
      node.logged = logged;
      node.parents = logged.parents.map((id) => this.#node(id));
      for (const parent of node.parents) parent.unplacedChildren++;
    }
    this.#sort(this.#node(head));
    this.ids = new IdIndex(this.#nodes.keys());
  }

  /** Newest first. */
  changesOf(file: string): LoggedCommit[] {
    return this.#changes().get(file) ?? [];
  }

  after(time: Date): LoggedCommit[] {
    const limit = time.getTime();
    return this.#order.flatMap(({ logged }) => (logged && logged.commit.time.getTime() > limit ? logged : []));
  }

  /** The commits that none of these full ids can reach. */
  since(ids: string[]): Commit[] | undefined {
    const marks = new Uint8Array(this.#order.length);
    marks[0] = WANTED;
    for (const id of ids) marks[this.#node(id).position] = EXCLUDED;
    let waiting = marks[0] === WANTED ? 1 : 0;

    const commits: Commit[] = [];
    for (const { logged, parents, position } of this.#order) {
      if (waiting === 0) break;
      const mark = marks[position] ?? 0;
      if (mark === WANTED) {
        if (!logged || logged.cut) return undefined;
        commits.push(logged.commit);
        waiting--;
      }
      for (const parent of parents) {
        const before = marks[parent.position] ?? 0;
        if (mark <= before) continue;
        marks[parent.position] = mark;
        if (mark === WANTED) waiting++;
        if (before === WANTED) waiting--;
      }
    }
    return commits;
  }

  readonly #changes = once(() => {
    const changes = new Map<string, LoggedCommit[]>();
    for (const { logged } of this.#order) {
      if (logged?.commit.opaque) break;
      for (const file of logged?.commit.files ?? []) addTo(changes, file, logged!);
    }
    return changes;
  });

  #node(id: string): Node {
    const node = this.#nodes.get(id) ?? { id, parents: [], unplacedChildren: 0, position: -1 };
    this.#nodes.set(id, node);
    return node;
  }

  // Git's own --date-order would read the whole history before printing its first commit.
  #sort(head: Node): void {
    const timeOf = (node: Node) => node.logged?.commit.time.getTime() ?? 0;
    const ready = [head];
    for (let node = ready.pop(); node; node = ready.pop()) {
      node.position = this.#order.push(node) - 1;
      for (const parent of node.parents) if (--parent.unplacedChildren === 0) ready.push(parent);
      ready.sort((a, b) => timeOf(a) - timeOf(b));
    }
  }
}
