import path from 'node:path';
import type picomatch from 'picomatch';
import { loadDependency } from '../base/dependency.ts';
import { UsageError } from '../base/errors.ts';
import { oncePerObject } from '../base/memo.ts';
import type { DocumentTraits } from '../generated/annotations.ts';
import { fileNames, type Glob } from '../generated/file-names.js';
import { traits } from '../generated/schemas.js';
import { Markdown } from '../markdown/markdown.ts';
import { parseJson } from '../schema/errors.ts';
import { builtInFormat, builtInNames, type Format, isBuiltIn } from '../schema/format.ts';
import { formatFromSchema } from '../schema/load.ts';
import { deriveSchema } from '../template/derive.ts';
import { type FilePatterns, formatsNamedLike, matchedSegments } from './catalog/file-names.ts';

/** The formats that a run knows by name: a preset's own, and the built-in ones. */
export class Formats {
  readonly names: string[];
  /** The preset's, in its order. The first serves a file that nothing else identifies. */
  readonly preferred: string[];
  readonly #own: Map<string, Format>;
  readonly #patterns = { ...fileNames };

  /** A built-in format is given by name, so that it is not prepared unless it is used. */
  constructor(preferred: (string | Format)[] = []) {
    this.preferred = preferred.map((it) => (typeof it === 'string' ? it : it.name));
    this.#own = new Map(preferred.filter((it) => typeof it !== 'string').map((it) => [it.name, it]));
    this.names = [...new Set([...this.#own.keys(), ...builtInNames])];
    for (const [name, format] of this.#own) this.#patterns[name] = patternsOf(format);
    for (const name of this.preferred) {
      const { files, exclude } = this.#patterns[name]!;
      this.#patterns[name] = { files: [...files, ...(this.traitsOf(name).presetFiles ?? []).map(globOf)], exclude };
    }
  }

  get(name: string): Format {
    return this.#own.get(name) ?? builtInFormat(name);
  }

  traitsOf(name: string): DocumentTraits {
    return this.#own.get(name)?.traits ?? traits[name] ?? {};
  }

  /** The preset's own format that takes over a built-in one's files, as an extension does; or else that name. */
  standInFor(name: string): string {
    const files = this.preferred.includes(name) ? undefined : traits[name]?.files?.join();
    return (files && this.preferred.find((it) => this.#own.get(it)?.traits.files?.join() === files)) ?? name;
  }

  /** The names of the formats whose files are named like this one. */
  namedLike(file: string): string[] {
    return formatsNamedLike(file, this.#patterns);
  }
}

/** If the path is named as the format's files are: the folder where the match begins. */
export function baseFolder(file: string, format: Format): string | undefined {
  const segments = matchedSegments(file, patternsOf(format));
  return segments === undefined ? undefined : path.join(file, '../'.repeat(segments), '.');
}

const patternsOf = oncePerObject(({ name, schema, traits: { files = [], exclude = [] } }: Format): FilePatterns => {
  return isBuiltIn(schema) ? fileNames[name]! : { files: files.map(globOf), exclude: exclude.map(globOf) };
});

function globOf(glob: string): Glob {
  const { source } = loadDependency<typeof picomatch>('picomatch').makeRe(glob, { dot: true, fastpaths: false });
  return { literal: '', pattern: new RegExp(`(?:^|/)${source.slice(1)}`, 'i') };
}

const TEMPLATE_NAME = /\.(?:md|markdown|mdx|txt)(?:\.(?!json$)\w+)?$/i;

/** Makes a format of a user's JSON Schema or Markdown template. Throws a UsageError that says what is wrong. */
export function loadFormat(file: string, text: string): Format {
  const name = path.basename(file);
  if (TEMPLATE_NAME.test(name)) return formatFromSchema(name, deriveSchema(new Markdown(text)).schema);
  if (!/\.json$/i.test(name) && !text.trimStart().startsWith('{')) {
    throw new UsageError('it is neither a JSON Schema nor a template, whose name ends in .md');
  }
  return formatFromSchema(name.replace(/(?:\.schema)?\.\w+$/, ''), parseJson(text));
}
