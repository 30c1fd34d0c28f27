import path from 'node:path';
import { UsageError } from '../base/errors.ts';
import { distinct } from '../base/groups.ts';
import { oncePerKey, oncePerObject } from '../base/memo.ts';
import { relativePath } from '../base/paths.ts';
import { counted, listed } from '../base/text.ts';
import { orUnreadable, SymbolicLink, Unreadable } from '../markdown/limits.ts';
import type { Format } from '../schema/format.ts';
import { redact } from '../secrets/redact.ts';
import { Catalog } from './catalog/catalog.ts';
import { CONFIG_NAME } from './catalog/file-names.ts';
import { Config, readConfig, readSettings } from './config.ts';
import { asOnDisk, listFolder, nativePath, readFile, statOf } from './files.ts';
import { Formats, loadFormat } from './formats.ts';
import type { Gap } from './git/git.ts';
import { Repositories, type Repository } from './git/repository.ts';
import { runsOf } from './runs/runs.ts';
import { Versions } from './versions.ts';

/** The settings of a run. Paths are relative to `cwd`. */
export interface ProjectOptions {
  /** By default, the process's. */
  cwd?: string;
  /** The schema for every file: a name, or the path of a JSON Schema or Markdown template. */
  schema?: string;
  /** The revision that holds the previous version. */
  base?: string;
  /** The file that is the previous version. */
  baseline?: string;
  projectRoot?: string;
  /** False turns off all that reads the repository: git, paths and commands. */
  git?: boolean;
  /** Reads files from git's index. */
  staged?: boolean;
  /** What `loadPreset` gives. Its rules are the engine's to read. */
  preset?: { formats: Formats };
}

const FETCH = 'Clone without --filter, or have git fetch what it needs: git diff --stat BASE';

/** All that one run knows of the disk and of git. Each fact is fetched when first wanted, and only once. */
export class Project {
  readonly cwd: string;
  /** Whether rules may look at git and at the project's files. */
  readonly readsRepository: boolean;
  readonly formats: Formats;
  readonly catalog = new Catalog(this);
  readonly #repositories = new Repositories();
  readonly #expected = new Set<string>();
  readonly #gaps: Gap[] = [];

  constructor(readonly options: ProjectOptions = {}) {
    this.cwd = path.resolve(options.cwd ?? '');
    this.readsRepository = options.git !== false;
    this.formats = options.preset?.formats ?? new Formats();
  }

  resolve(file: string): string {
    return asOnDisk(path.resolve(this.cwd, nativePath(file)));
  }

  /** Notes something that could not be looked at. Every front end tells its user. */
  addGap(message: string, hidesErrors?: boolean): void {
    this.#gaps.push({ message, hidesErrors });
  }

  /** All such things so far, each once and with secrets redacted. */
  gaps(): Gap[] {
    const damaged = this.#repositories.all.flatMap((it) => [...this.#versions(it).damaged(), ...runsOf(it).damaged()]);
    const names = damaged.slice(0, 3).map((file) => relativePath(this.cwd, file));
    const stores = `passed over ${counted(damaged.length, 'record')}, damaged or written by a later release: ${names.join(', ')}`;
    const all = [...this.#repositories.all.flatMap(({ git }) => git.gaps), ...this.#gaps];
    if (damaged.length > 0) all.push({ message: stores });
    return distinct(all, (it) => it.message).map((it) => ({ ...it, message: redact(it.message) }));
  }

  /** The absolute path of a file that the user has named. */
  requireFile(given: string): string {
    if (statOf(this.resolve(given))) return this.resolve(given);
    throw new UsageError(`there is no file ${given}`);
  }

  repositoryOf(file: string): Repository | undefined {
    return this.repositoryAt(path.dirname(file));
  }

  repositoryAt(folder: string): Repository | undefined {
    return this.readsRepository ? this.#repositories.of(folder) : undefined;
  }

  /** Announces the files about to be checked, so that git is asked for them together. */
  expect(files: string[]): void {
    for (const file of files) {
      this.#expected.add(file);
      this.repositoryOf(file)?.expect([file]);
    }
  }

  /** Whether this run checks the file, so that a fault between two files can be left to one of them. */
  isExpected(file: string): boolean {
    return this.#expected.has(file);
  }

  /** The nearest config at or above a folder. */
  readonly configAt = oncePerKey((folder): Config => {
    const file = path.join(folder, CONFIG_NAME);
    if (statOf(file)) return readConfig(file, this.formats.names);
    const parent = path.dirname(folder);
    return parent === folder ? new Config(folder) : this.configAt(parent);
  });

  readonly list = oncePerKey(listFolder);

  readonly realFolder = this.#repositories.realFolder;

  /** The format that a name or a path from the folder stands for. */
  formatNamed(name: string, folder = this.cwd): Format {
    if (this.formats.names.includes(name)) return this.formats.get(name);
    const file = path.resolve(folder, name);
    if (statOf(file)) return this.#formatInFile(file);
    const config = this.configAt(folder);
    const configured = config.schemas.map((it) => this.formatNamed(it, config.folder)).find((it) => it.name === name);
    if (configured) return configured;
    throw new UsageError(`there is no schema "${name}": give a file, or ${listed(this.formats.names, 'or')}`);
  }

  /** Throws Unreadable. */
  read(file: string): Uint8Array {
    const repository = this.options.staged ? this.repositoryOf(file) : undefined;
    if (repository && this.#stagedLinks(repository.root).has(repository.relative(file))) throw new SymbolicLink();
    const staged = repository?.stagedContent(file);
    if (!staged) return readFile(file);
    const onDisk = orUnreadable(() => readFile(file));
    const differs = !(onDisk instanceof Unreadable) && Buffer.compare(onDisk, staged) !== 0;
    return differs && repository!.isFiltered(file) ? onDisk : staged;
  }

  versionsAt(folder: string): Versions | undefined {
    const repository = this.repositoryAt(folder);
    return repository?.gitDirectory() ? this.#versions(repository) : undefined;
  }

  /** What a file is compared with: the baseline, the base revision, or else its previous version. */
  previousContent(file: string | undefined): string | Uint8Array | undefined {
    const { base, baseline, staged } = this.options;
    if (baseline !== undefined) return this.#baseline(baseline);
    if (file === undefined) return undefined;
    if (base === undefined) return this.versionsAt(path.dirname(file))?.previous(file, staged);
    const repository = this.requireBase(this.repositoryOf(file));
    const content = repository.fileAt(base, file)?.content;
    if (!content && repository.hasNotFetched(base, file))
      this.addGap(`--base: this partial clone lacks ${relativePath(this.cwd, file)} at ${base}. ${FETCH}`, true);
    return content;
  }

  /** Refuses a base revision that the repository lacks. */
  requireBase(repository: Repository | undefined): Repository {
    const { base } = this.options;
    if (repository && (base === undefined || repository.treeOf(base))) return repository;
    const unknown = `--base: git knows no revision "${base}" here`;
    throw new UsageError(
      repository?.git.gaps[0]?.message ?? (repository?.isPartial() ? `${unknown}. ${FETCH}` : unknown),
    );
  }

  readonly #versions = oncePerObject((repository: Repository) => new Versions(repository));
  readonly #baseline = oncePerKey((file) => readSettings(this.resolve(file), (text) => text));

  readonly #formatInFile = oncePerKey((file) => readSettings(file, (text) => loadFormat(file, text)));

  readonly #stagedLinks = oncePerKey((root) => {
    const repository = this.repositoryAt(root)!;
    const links = repository.stagedFiles()?.filter((it) => it.symlink) ?? [];
    return new Set(links.map((it) => repository.relative(it.path)));
  });
}
