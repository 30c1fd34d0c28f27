import type { Fields } from '../../../base/fields.ts';
import type { Room } from '../../../workflow/resume/fit.ts';
import type { FileChange } from './calls.ts';

/** When a hook runs. Each client has its own names for these. */
export type Moment = 'start' | 'prompt' | 'before-tool' | 'after-tool' | 'compaction' | 'stop';

export interface Hook {
  event: string;
  moment: Moment;
  /** Selects among the event's tools, or its causes. */
  matcher?: string;
}

/** Paths are absolute. `sought` is a path as it was given, which the client looks for in subfolders too. */
export type ToolCall =
  | { kind: 'write'; paths: string[]; changes: FileChange[]; sought?: string }
  | { kind: 'shell'; command: string; ending: () => Ending | undefined };

/** How a shell command ended, where the client says so. */
export interface Ending {
  status: number;
  /** Where the command started. */
  folder: string;
}

/** What a client sends to a hook, and what it takes back. */
export interface Protocol {
  hooks: Hook[];
  /** Undefined for a tool that neither writes a file nor runs a command. */
  readCall: (fields: Fields, cwd: string) => ToolCall | undefined;
  /** Those fields of an event that Claude Code has under another name. */
  usualFields?: (fields: Fields) => Fields;
  refuseWrite: (reason: string) => object;
  /** Absent where a turn's end cannot be stopped. */
  refuseStop?: (reason: string) => object;
  addContext: (event: string, text: string) => object;
  /** How much context reaches the model uncut. */
  room: Room;
  /** The `source` of a start whose context never reaches the model. */
  deafStart?: string;
  /** Whether it may forget that a stop has been blocked already. */
  forgetsBlock?: boolean;
}

/** A client's protocol, and where `setup` puts things for it. Paths are from the project's root. */
export interface Client extends Protocol {
  settingsFile: string;
  settingsAllowComments?: boolean;
  launcherFile: string;
  skillsFolder: string;
  /** What a new settings file starts from. */
  emptySettings?: object;
  /** A hook as the settings list it. `lineFor` gives its command line, for a POSIX shell or for any. */
  entryFor?: (matcher: string | undefined, lineFor: (isPosix?: boolean) => string, seconds: number) => object;
  /** Shell text for the project's root inside double quotes, where the client has a form that works there. */
  rootVariable?: string;
  /** Whether Windows runs its hooks in a POSIX shell too. */
  hasPosixShell?: boolean;
  /** What the user has to do before new hooks run. */
  activation: string;
}
