/** One thing that a tool call does to one file, whichever client asked for it. Paths are absolute. */
export type FileChange = WholeWrite | Replacement | Patch | Deletion;

export interface WholeWrite {
  type: 'write';
  path: string;
  text: string;
  /** The client converts the text to CRLF when the old file has that. */
  keepsLineEnds?: boolean;
}

export interface Replacement {
  type: 'replace';
  path: string;
  oldText: string;
  newText: string;
  /** How often `oldText` has to occur. */
  count: number | 'any';
}

export interface Patch {
  type: 'patch';
  path: string;
  movedTo?: string;
  hunks: Hunk[];
}

export interface Deletion {
  type: 'delete';
  path: string;
}

export interface Hunk {
  /** A line somewhere above the hunk, given after `@@`. */
  anchor?: string;
  lines: HunkLine[];
  atEndOfFile?: boolean;
}

export interface HunkLine {
  sign: ' ' | '+' | '-';
  text: string;
}

/** The file that holds the result of a change. */
export function destinationOf(change: FileChange): string {
  return (change.type === 'patch' && change.movedTo) || change.path;
}
