// The build writes file-names.js from the `files` and `exclude` globs of the built-in formats.

export interface Glob {
  /** For the end of a path with forward slashes. */
  pattern: RegExp;
  /** In lower case. A path without it cannot match, so the pattern need not be compiled. */
  literal: string;
}

export const fileNames: Record<string, { files: Glob[]; exclude: Glob[] }>;
