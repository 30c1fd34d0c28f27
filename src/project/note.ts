import path from 'node:path';
import { Refusal } from '../base/errors.ts';
import { once } from '../base/memo.ts';
import { relativePath } from '../base/paths.ts';
import { Claims } from '../claims/claims.ts';
import { findNotesLoss, manualLinesOf } from '../markdown/compare-notes.ts';
import { orUnreadable, Unreadable } from '../markdown/limits.ts';
import { Markdown } from '../markdown/markdown.ts';
import { Document } from '../read/document.ts';
import { fallbackFormat, type Format } from '../schema/format.ts';
import { chooseFormat, type Reach } from './catalog/choose-format.ts';
import type { Config } from './config.ts';
import type { Repository } from './git/repository.ts';
import type { Version } from './history.ts';
import { NoteInGit } from './note-in-git.ts';
import type { Project } from './project.ts';
import { type Place, placeOf } from './tree.ts';
import type { Versions } from './versions.ts';

export type FileContent = string | Uint8Array;

export interface NoteOptions {
  /** By default, the file is read from its path. */
  content?: FileContent;
  /** In place of the project's previous version. */
  previous?: Markdown | null;
  /** By default, the one that the file gets when it is named on purpose. */
  format?: Format;
  /** For a version from the history, read as if it were in its file. */
  version?: Version;
}

/** One file, and all that is known of it. Nothing is read, parsed or asked of git until it is wanted. */
export class Note {
  /** Absolute; undefined for text with no name. */
  readonly path: string | undefined;
  readonly folder: string;
  readonly config: Config;
  readonly version: Version | undefined;
  #claims: Claims | undefined;
  #git: NoteInGit | undefined;
  #content = once(() => this.options.content ?? this.project.read(this.path!));
  #parsed = once(() => this.#parse(this.#content));
  #previous = once(() => this.#parsePrevious());

  constructor(
    readonly project: Project,
    file: string | undefined,
    private readonly options: NoteOptions = {},
  ) {
    this.path = file === undefined ? undefined : project.resolve(file);
    this.folder = this.path === undefined ? project.cwd : path.dirname(this.path);
    this.config = project.configAt(this.folder);
    this.version = options.version;
  }

  /** The same text in another format. It is not parsed again. */
  in(format: Format): Note {
    const twin = new Note(this.project, this.path, { ...this.options, format });
    [twin.#content, twin.#parsed, twin.#previous] = [this.#content, this.#parsed, this.#previous];
    return twin;
  }

  /** In the format that it gets when it is reached in this way. Undefined when it is then not ours to check. */
  openAs(reach: Reach): Note | undefined {
    const format = chooseFormat(this, reach);
    return format && this.in(format);
  }

  /** The same file with other content, as after a fix. */
  withContent(content: FileContent): Note {
    return new Note(this.project, this.path, { content, previous: this.previous ?? null, format: this.format });
  }

  /** As they were read. Only for a file that can be. */
  get bytes(): Buffer {
    return Buffer.from(this.#content());
  }

  get markdown(): Markdown | undefined {
    return this.unreadable ? undefined : (this.#parsed() as Markdown);
  }

  /** Why there is no `markdown`. */
  get unreadable(): Unreadable | undefined {
    const parsed = this.#parsed();
    return parsed instanceof Unreadable ? parsed : undefined;
  }

  /** For a command that can do nothing with a file that cannot be read. */
  requireReadable(): Markdown {
    if (!this.unreadable) return this.markdown!;
    const name = this.path === undefined ? 'standard input' : relativePath(this.project.cwd, this.path);
    throw new Refusal(`${name}: ${this.unreadable.message}. ${this.unreadable.hint}`);
  }

  get format(): Format {
    return this.#format();
  }

  /** Empty for a file that cannot be read. */
  get document(): Document {
    return this.#document();
  }

  /** The previous version, where there is one that can be read. The same object as `markdown` if nothing changed. */
  get previous(): Markdown | undefined {
    return this.#previous();
  }

  /** The same in this format, where it differs. */
  readonly previousDocument = once(() =>
    this.previous && this.previous !== this.markdown ? new Document(this.previous, this.format) : undefined,
  );

  /** What the manual notes have lost since the previous version. */
  readonly notesLoss = once(() => {
    const incoming = (this.version ?? this.project.options.base) ? undefined : this.repository?.incoming();
    const isMerged = this.path && incoming?.files.includes(this.repository!.relative(this.path));
    if (!incoming || !isMerged || this.versions?.isMergeAccepted(this.path))
      return findNotesLoss(this.previous, this.markdown);
    const merge = { theirs: this.manualLinesAt(incoming.commit), base: this.manualLinesAt(incoming.base) };
    return findNotesLoss(this.previous, this.markdown, merge);
  });

  manualLinesAt(commit: string | undefined): string[] {
    const content = commit && this.repository?.fileAt(commit, this.path!)?.content;
    const parsed = content ? this.#parse(() => content) : undefined;
    return parsed instanceof Markdown ? manualLinesOf(parsed.source) : [];
  }

  get claims(): Claims {
    return (this.#claims ??= new Claims(this.document));
  }

  get git(): NoteInGit {
    return (this.#git ??= new NoteInGit(this));
  }

  get place(): Place {
    return placeOf(this);
  }

  get repository(): Repository | undefined {
    return this.project.repositoryAt(this.folder);
  }

  get versions(): Versions | undefined {
    return this.path === undefined ? undefined : this.project.versionsAt(this.folder);
  }

  readonly #format = once(() => this.options.format ?? chooseFormat(this, 'named') ?? fallbackFormat());
  readonly #document = once(() => new Document(this.markdown ?? new Markdown(''), this.format));

  #parse(read: () => FileContent): Markdown | Unreadable {
    return orUnreadable(() => new Markdown(read(), this.config.allowedSecrets));
  }

  #parsePrevious(): Markdown | undefined {
    // A kept version is not blamed for what has happened to the file since.
    if (this.version) return this.markdown;
    if (this.options.previous !== undefined) return this.options.previous ?? undefined;
    const content = this.project.previousContent(this.path);
    if (content === undefined) return undefined;
    const parsed =
      this.markdown && this.bytes.equals(Buffer.from(content)) ? this.markdown : this.#parse(() => content);
    if (!(parsed instanceof Unreadable)) return parsed;
    if (this.markdown?.notes.content && this.path && this.repository?.isFiltered(this.path)) {
      const name = relativePath(this.project.cwd, this.path);
      this.project.addGap(
        `git keeps ${name} behind a filter, so its manual notes were not compared with the committed ones`,
      );
    }
    return undefined;
  }
}
