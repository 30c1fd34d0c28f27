/** One thing that a tool call does to one file, whichever client asked for it. Paths are absolute. */
export type FileChange =
  | { type: 'write'; path: string; text: string; /** CRLF stays CRLF. */ keepsLineEnds?: boolean }
  | { type: 'append'; path: string; text: string }
  | Replacement
  | { type: 'move'; path: string; to: string }
  | { type: 'delete'; path: string };

export interface Replacement {
  type: 'replace';
  path: string;
  oldText: string;
  newText: string;
  /** How often `oldText` has to occur. */
  count: number | 'any';
}

/** The file that holds the result of a change. */
export function destinationOf(change: FileChange): string {
  return change.type === 'move' ? change.to : change.path;
}
