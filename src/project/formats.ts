import path from 'node:path';
import type picomatch from 'picomatch';
import { loadDependency } from '../base/dependency.ts';
import { oncePerObject } from '../base/memo.ts';
import type { DocumentTraits } from '../generated/annotations.ts';
import { fileNames } from '../generated/file-names.js';
import { schemas } from '../generated/schemas.js';
import { builtInFormat, builtInNames, type Format } from '../schema/format.ts';
import { type FilePatterns, formatsNamedLike, matchedSegments } from './file-names.ts';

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
  }

  get(name: string): Format {
    return this.#own.get(name) ?? builtInFormat(name);
  }

  traitsOf(name: string): DocumentTraits {
    return this.#own.get(name)?.traits ?? schemas[name]?.['x-document'] ?? {};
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
  if (schema === schemas[name]) return fileNames[name]!;
  const patternOf = (glob: string): RegExp => {
    const { source } = loadDependency<typeof picomatch>('picomatch').makeRe(glob, { dot: true, fastpaths: false });
    return new RegExp(`(?:^|/)${source.slice(1)}`, 'i');
  };
  return {
    files: files.map((glob) => ({ pattern: patternOf(glob), segments: glob.split('/').length })),
    exclude: exclude.map(patternOf),
  };
});
