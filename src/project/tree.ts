import path from 'node:path';
import tools from '../../schemas/data/tools.json' with { type: 'json' };
import { groupBy } from '../base/groups.ts';
import { once, oncePerKey, oncePerObject } from '../base/memo.ts';
import { firstNameOf, fold, folderOf, foldersUpFrom, lastNameOf, relativePath } from '../base/paths.ts';
import { decodeBytes } from '../base/text.ts';
import { MAX_FILE_BYTES, orUnreadable } from '../markdown/limits.ts';
import { readFile, statOf, walk } from './files.ts';
import type { Repository } from './git/repository.ts';
import type { Note } from './note.ts';
import type { Project } from './project.ts';

/** Where git cannot list the files, a search of the disk stops after this many. */
const MOST_SEARCHED = 20_000;

/** Where a note lies. All paths are absolute, with links resolved. */
export interface Place {
  tree: Tree;
  /** The note's folder and those above it, up to the root: what a path in it may be relative to. */
  bases: string[];
  /** The top of the note's own package in a monorepo, or else the root. */
  home: string;
}

/** The files of a repository, or of a project that has none. Each fact is read once in a run. */
export class Tree {
  constructor(
    readonly project: Project,
    readonly root: string,
    readonly repository: Repository | undefined,
  ) {}

  readonly has = oncePerKey((file) => statOf(file) !== undefined || this.#isKeptByGit(file));

  readonly hasFolder = oncePerKey((folder) => statOf(folder + path.sep)?.isDirectory() ?? false);

  /** Most names are not there, which one listing of the folder tells. */
  hasSubfolder(folder: string, name: string): boolean {
    return this.#namesIn(folder).has(fold(name)) && this.hasFolder(path.join(folder, name));
  }

  /** False where a listing of the folder shows that `has` would be. The name is folded. */
  mayHold(folder: string, name: string): boolean {
    return this.#namesIn(folder).has(name) || this.project.options.staged === true || this.isSparse();
  }

  contains(file: string): boolean {
    return (file + path.sep).startsWith(this.root.endsWith(path.sep) ? this.root : this.root + path.sep);
  }

  /** The files with this name in any folder and any case, from the root. Ignored ones are left out. */
  named(name: string): string[] {
    return this.#byName().get(fold(name)) ?? [];
  }

  isTracked(file: string): boolean {
    return this.repository?.files()?.tracked.has(this.relative(file)) ?? false;
  }

  absolute(file: string): string {
    return path.join(this.root, file);
  }

  /** As `has`, for a path from the root. */
  holds(file: string): boolean {
    return this.has(this.absolute(file));
  }

  relative(file: string): string {
    return relativePath(this.root, file);
  }

  /** Of a file given from the root. Undefined for a link, a folder or a file too large to be read. */
  linesOf(file: string): string[] | undefined {
    const whole = this.absolute(file);
    const isInside = this.contains(this.project.realFolder(path.dirname(whole)));
    const content = isInside ? orUnreadable(() => readFile(whole)) : undefined;
    if (!(content instanceof Uint8Array) || content.length > MAX_FILE_BYTES) return undefined;
    const text = decodeBytes(content).replace(/\r?\n$/, '');
    return text.split(/\r\n?|\n/);
  }

  /** Whether the path of a folder that holds a file ends in this, as `a/b/c` does in `b/c`. */
  hasFolderEndingIn(tail: string): boolean {
    const namesakes = this.#foldersByName().get(lastNameOf(tail)) ?? [];
    return namesakes.some((it) => it === tail || it.endsWith(`/${tail}`));
  }

  readonly extensions = once(() => new Set([...this.#byName().keys()].map((name) => path.extname(name).slice(1))));

  /** A commit takes the index, and a sparse checkout leaves files out on purpose. */
  #isKeptByGit(file: string): boolean {
    return (this.project.options.staged === true || this.isSparse()) && this.isTracked(file);
  }

  readonly isSparse = once(() => {
    const folder = this.repository?.gitDirectory();
    return folder !== undefined && statOf(path.join(folder, 'info/sparse-checkout')) !== undefined;
  });

  readonly #namesIn = oncePerKey((folder) => new Set(this.project.list(folder).map(({ name }) => fold(name))));

  readonly #files = once(() => this.repository?.files()?.all ?? this.#search());

  readonly #foldersByName = once(() => {
    const folders = new Set<string>();
    for (const file of this.#files())
      for (let folder = folderOf(file); folder && !folders.has(folder); folder = folderOf(folder)) folders.add(folder);
    return groupBy([...folders], lastNameOf);
  });

  readonly #byName = once(() => groupBy(this.#files(), (file) => fold(lastNameOf(file))));

  #search(): string[] {
    let left = MOST_SEARCHED;
    const files = walk([this.root], (folder) => {
      const entries = left < 0 ? [] : this.project.list(folder).filter(({ name }) => name !== 'node_modules');
      left -= entries.length;
      return entries;
    });
    return files.map((file) => this.relative(file));
  }
}

/** What a path leads to from the nearest of the bases where it is there, from the root. */
export function fileAtBase(written: string, { tree, bases }: Place): string | undefined {
  const first = fold(firstNameOf(written));
  for (const base of bases) {
    const file = first === '..' || tree.mayHold(base, first) ? path.join(base, written) : undefined;
    if (file && tree.contains(file) && tree.has(file)) return tree.relative(file);
  }
  return undefined;
}

/** That file, or else those whose paths end in what is written. */
export function filesCalled(written: string, place: Place): string[] {
  const { tree } = place;
  const file = fileAtBase(written, place);
  if (file !== undefined) return [file];
  const tail = `/${fold(written.replace(/^(?:\.{0,2}\/)+/, ''))}`;
  return tree.named(lastNameOf(tail)).filter((it) => fold(`/${it}`).endsWith(tail) && tree.holds(it));
}

export function placeOf({ project, folder }: Pick<Note, 'project' | 'folder'>): Place {
  return placesIn(project)(folder);
}

const placesIn = oncePerObject((project: Project) => {
  const treeAt = oncePerKey((root) => new Tree(project, root, project.repositoryAt(root)));
  const hasManifest = oncePerKey((folder) => project.list(folder).some(({ name }) => tools.manifests.includes(name)));
  const workingFolder = once(() => project.realFolder(project.resolve(project.options.projectRoot ?? '')));

  return oncePerKey((given): Place => {
    const repository = project.repositoryAt(given);
    const above = foldersUpFrom(project.realFolder(given));
    const root =
      repository?.root ?? above.find((it) => it === workingFolder()) ?? above.find(hasManifest) ?? aboveHidden(above);
    const bases = above.slice(0, above.indexOf(root) + 1);
    return { tree: treeAt(root), bases, home: bases.slice(0, -1).find(hasManifest) ?? root };
  });
});

/** A note in `.claude/rules` or the like speaks of the folder that holds that. */
function aboveHidden(above: string[]): string {
  return above[above.slice(0, 2).findIndex((it) => path.basename(it).startsWith('.')) + 1]!;
}
