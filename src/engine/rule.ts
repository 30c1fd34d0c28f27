// What a rule is, for whoever writes one.
import type { Root } from 'mdast';
import type { Plugin } from 'unified-lint-rule';
import type { VFile } from 'vfile';
import type { Span } from '../base/text.ts';
import type { Severity } from '../generated/report.ts';
import type { Note } from '../project/note.ts';
import type { Project } from '../project/project.ts';
import type { Document } from '../read/document.ts';

export interface Finding {
  span: Span;
  /** What was found. */
  message: string;
  /** How to mend it. */
  hint?: string;
  /** An edit that keeps the meaning and invents nothing. Its text is written as it is, line ends included. */
  fix?: Span & { text: string };
  /** Keeps reports from showing the line. */
  conceal?: boolean;
}

export interface RuleContext<Options = object> {
  /** The file, read against its schema, with secrets masked. */
  document: Document;
  /** The previous version, where there is one and it differs. */
  previous: () => Document | undefined;
  /** The file's absolute path, if it has one. */
  subject: { path: string | undefined };
  /** All else that is known of it. This serves the built-in rules, and may change between releases. */
  note: Note;
  /** The disk and git. */
  project: Project;
  /** What the user set, over the defaults of `meta.options`. */
  options: Partial<Options>;
  report: (finding: Finding) => void;
}

/** A case for a rule's docs and tests. */
export interface RuleExample {
  title: string;
  /** The file's path. With no `text`, the file is read from the folder of examples that the tester is given. */
  file?: string;
  text?: string;
  /** A built-in schema, or the path of a schema or template beside the file. */
  schema?: string;
  edits?: [from: string, to: string][];
  /** Makes the unedited file the previous version. */
  committed?: boolean;
  /** For a tester that lays out a project: moves the file there and leaves a symbolic link in its place. */
  linkedTo?: string;
  /** For such a tester too: records a run, and may change a file after it. */
  ran?: { command: string; status: number; thenChanged?: string };
  /** For a tester that lays out a project: the name of the commits that it is to make first. */
  history?: string;
  options?: object;
  /** Each finding as its line, or as `line:column-line:column`. None makes this a good example. */
  findings: (number | string)[];
  /** The text after the rule's fixes. */
  fixed?: string;
}

export interface RuleMeta {
  /** A rule that is not built in has a scope, as in `team/needs-ticket`. */
  id: string;
  severity: Severity;
  /** One sentence on what holds when the rule is content. */
  summary: string;
  why?: string;
  cannotKnow?: string;
  fixable?: boolean;
  /** A lint comment cannot silence it: a document may not excuse itself. */
  unsilenceable?: boolean;
  runsOnUnreadable?: boolean;
  /**
   * For a rule that compares a note with the project of today, which a record of the past need not pass: `current`
   * notes and memories, or only those of `current-work`.
   */
  appliesTo?: 'current' | 'current-work';
  /** A JSON Schema for each option. */
  options?: Record<string, { description?: string; default?: unknown; [keyword: string]: unknown }>;
  examples?: RuleExample[];
}

/** All that it takes to run a rule, also one that another copy of this package defined. */
export interface RuleDefinition<Options = object> {
  meta: RuleMeta;
  check(context: RuleContext<Options>): void;
}

/** A remark-lint rule too. */
export type Rule<Options = object> = Plugin<Root, Partial<Options>> &
  RuleDefinition<Options> & {
    /** Checks a file outside a processor's turn. */
    run: (file: VFile, options?: Partial<Options>) => void;
  };
