import path from 'node:path';
import { Refusal } from '../base/errors.ts';
import { relativePath } from '../base/paths.ts';
import { orUnreadable, Unreadable } from '../markdown/limits.ts';
import { Markdown } from '../markdown/markdown.ts';
import { Document } from '../read/document.ts';
import type { Format } from '../schema/format.ts';
import type { Config } from './config.ts';
import type { Project } from './project.ts';

export type Content = string | Uint8Array;

/** A file to be checked, before it has a schema. Nothing is read or parsed until it is asked for. */
export class Subject {
  readonly project: Project;
  /** Absolute; undefined for text with no name. */
  readonly path: string | undefined;
  readonly config: Config;
  #content: Content | undefined;
  #markdown: Markdown | Unreadable | undefined;
  #previous: { markdown: Markdown | undefined } | undefined;

  /** With no content, the file is read from its path. `previous` overrides the project's previous version. */
  constructor(project: Project, file: string | undefined, content?: Content, previous?: Markdown | null) {
    this.project = project;
    this.path = file === undefined ? undefined : project.resolve(file);
    this.config = project.configAt(this.folder);
    this.#content = content;
    if (previous !== undefined) this.#previous = { markdown: previous ?? undefined };
  }

  get folder(): string {
    return this.path === undefined ? this.project.cwd : path.dirname(this.path);
  }

  /** The bytes or text, once `markdown` has read them. */
  get content(): Content | undefined {
    return this.#content;
  }

  get markdown(): Markdown | undefined {
    const markdown = this.#parsed();
    return markdown instanceof Unreadable ? undefined : markdown;
  }

  /** Why there is no `markdown`. */
  get unreadable(): Unreadable | undefined {
    const markdown = this.#parsed();
    return markdown instanceof Unreadable ? markdown : undefined;
  }

  /** For a command that can do nothing with a file that cannot be read. */
  requireReadable(): Markdown {
    const markdown = this.#parsed();
    if (!(markdown instanceof Unreadable)) return markdown;
    const name = this.path === undefined ? 'standard input' : relativePath(this.project.cwd, this.path);
    throw new Refusal(`${name}: ${markdown.message}. ${markdown.hint}`);
  }

  /** The previous version, where there is one that can be read. The same object as `markdown` if nothing changed. */
  get previous(): Markdown | undefined {
    return (this.#previous ??= { markdown: this.#parsePrevious() }).markdown;
  }

  /** The same file with other content, as after a fix. */
  withContent(content: Content): Subject {
    return new Subject(this.project, this.path, content, this.previous ?? null);
  }

  read(format: Format): Document | undefined {
    return this.markdown && new Document(this.markdown, format);
  }

  #parsed(): Markdown | Unreadable {
    return (this.#markdown ??= orUnreadable(() => {
      this.#content ??= this.project.read(this.path!);
      return new Markdown(this.#content, this.config.allowedSecrets);
    }));
  }

  #parsePrevious(): Markdown | undefined {
    const content = this.project.previousContent(this.path);
    if (content === undefined) return undefined;
    if (this.markdown && Buffer.compare(bytesOf(content), bytesOf(this.#content!)) === 0) return this.markdown;
    const markdown = orUnreadable(() => new Markdown(content, this.config.allowedSecrets));
    return markdown instanceof Unreadable ? undefined : markdown;
  }
}

function bytesOf(content: Content): Uint8Array {
  return typeof content === 'string' ? Buffer.from(content) : content;
}
