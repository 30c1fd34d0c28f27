// The build writes file-names.js from the `files` and `exclude` globs of the built-in formats.

/** By format: patterns for the end of a path with forward slashes, and how many of its segments each spans. */
export const fileNames: Record<string, { files: { pattern: RegExp; segments: number }[]; exclude: RegExp[] }>;
