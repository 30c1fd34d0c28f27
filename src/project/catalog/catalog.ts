import path from 'node:path';
import { UsageError } from '../../base/errors.ts';
import { oncePerKey } from '../../base/memo.ts';
import type { Role } from '../../generated/annotations.ts';
import type { Format } from '../../schema/format.ts';
import type { Config } from '../config.ts';
import { type FileContent, Note } from '../note.ts';
import type { Project } from '../project.ts';
import { NOTE_ENDING } from './file-names.ts';

/** Which files are notes, and the one reading of each that a run shares. Paths are absolute. */
export class Catalog {
  constructor(private readonly project: Project) {}

  /** The file as it is on disk, if it is a note. */
  readonly open = oncePerKey((file) => new Note(this.project, file).openAs('found'));

  /** A file that the user has named, from the folder of the run, or text that stands for one. */
  named(given: string | undefined, content?: FileContent): Note {
    if (content === undefined) this.project.requireFile(given!);
    const note = new Note(this.project, given, { content }).openAs('named');
    if (!note) throw new UsageError(`the config ignores ${given}`);
    return note;
  }

  /** By its name or the config. Nothing is read. */
  mayBeNote(file: string): boolean {
    if (this.#configOf(file).schemaFor(file) !== undefined) return true;
    return NOTE_ENDING.test(file) && this.project.formats.namedLike(file).length > 0;
  }

  /** The format that the config gives the file. */
  configured(file: string): Format | undefined {
    const config = this.#configOf(file);
    const schema = config.schemaFor(file);
    return schema === undefined ? undefined : this.project.formatNamed(schema, config.folder);
  }

  /** The config's format, or else those that the file is named like. None for a file that the config ignores. */
  candidates(file: string, usual?: Format): Format[] {
    const { formats } = this.project;
    if ((!usual && !this.mayBeNote(file)) || this.#configOf(file).ignores(file)) return [];
    const certain = this.configured(file) ?? usual;
    return certain ? [certain] : formats.namedLike(file).map((name) => formats.get(name));
  }

  /** Whether the file is the template or schema that it would be checked against. */
  isItsOwnSchema(file: string): boolean {
    const { schema } = this.project.options;
    return schema === undefined ? this.#configOf(file).namesSchema(file) : this.project.resolve(schema) === file;
  }

  /** The files directly in a folder, sorted. */
  filesIn(folder: string): string[] {
    return this.project
      .list(folder)
      .flatMap((entry) => (entry.isDirectory() ? [] : path.join(folder, entry.name)))
      .sort();
  }

  /** The notes directly in a folder that have the named format. */
  inFolder(folder: string, name: string): Note[] {
    return this.#inFolder(name)(folder);
  }

  /** The files directly in a folder that may have a format with the role, read in it whether or not they show its signs. */
  withRole(folder: string, role: Role): Note[] {
    return this.filesIn(folder).flatMap((file) => {
      const format = this.candidates(file).find(
        (it) => it.withRole(role) && (!it.traits.kind || this.configured(file)),
      );
      return format ? new Note(this.project, file, { format: format }) : [];
    });
  }

  readonly #inFolder = oncePerKey((name) =>
    oncePerKey((folder) =>
      this.filesIn(folder)
        .filter((file) => this.project.formats.namedLike(file).includes(name))
        .flatMap((file) => (this.open(file)?.format.name === name ? this.open(file)! : [])),
    ),
  );

  #configOf(file: string): Config {
    return this.project.configAt(path.dirname(file));
  }
}
