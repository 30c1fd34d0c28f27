import type { Root } from 'mdast';
import { lintRule, type Plugin } from 'unified-lint-rule';
import type { VFile } from 'vfile';
import type { Severity } from '../generated/report.ts';
import type { Document } from '../read/document.ts';
import { type Inspection, inspectionOf } from './inspection.ts';
import type { Project } from '../project/project.ts';
import type { Subject } from '../project/subject.ts';
import { printable } from '../secrets/redact.ts';
import type { Span } from '../base/text.ts';

export interface Finding {
  span: Span;
  /** What was found. */
  message: string;
  /** How to mend it. */
  hint: string;
  /** An edit that keeps the meaning and invents nothing. Its text is written as it is, line ends included. */
  fix?: Span & { text: string };
  /** Keeps reports from showing the line. */
  conceal?: boolean;
}

export interface RuleContext<Options> {
  document: Document;
  /** The previous version, where there is one and it differs. */
  previous: () => Document | undefined;
  subject: Subject;
  project: Project;
  options: Partial<Options>;
  report: (finding: Finding) => void;
}

/** A case for a rule's docs and tests: a file of examples/, in a small git project, with some edits. */
export interface RuleExample {
  title: string;
  /** The folder of examples/, a slash, and the file in it. */
  file: string;
  /** The template or schema, in the same folder, that the config gives the file. */
  schema?: string;
  edits?: [from: string, to: string][];
  /** Commits the project before the edits, which makes the unedited file the previous version. */
  committed?: boolean;
  /** Moves the file there and leaves a symbolic link in its place. */
  linkedTo?: string;
  options?: object;
  /** Each finding as `line:column-line:column`. None makes this a good example. */
  findings: string[];
}

export interface RuleMeta {
  id: string;
  severity: Severity;
  summary: string;
  why: string;
  cannotKnow?: string;
  fixable?: boolean;
  /** A lint comment cannot silence it: a document may not excuse itself. */
  unsilenceable?: boolean;
  runsOnUnreadable?: boolean;
  /** A JSON Schema for each option. */
  options?: Record<string, { description: string; default?: unknown; [keyword: string]: unknown }>;
  examples: RuleExample[];
}

export type Rule<Options = object> = Plugin<Root, Partial<Options>> & {
  meta: RuleMeta;
  /** Checks a file outside a processor's turn. */
  run: (file: VFile, options?: Partial<Options>) => void;
};

/** What a message carries beyond remark's fields. Offsets count in the text as it was saved. */
export interface MessageExtras {
  fix?: { range: [number, number]; text: string };
  conceal?: boolean;
}

export const MOST_MESSAGES_PER_RULE = 500;

/** remark-lint's comments reach only the messages of its own source. */
export const SOURCES = { silenceable: 'remark-lint', unsilenceable: 'handoff-lint' };

export function defineRule<Options = object>(
  meta: RuleMeta,
  check: (context: RuleContext<Options>) => void,
): Rule<Options> {
  const source = meta.unsilenceable ? SOURCES.unsilenceable : SOURCES.silenceable;

  function run(file: VFile, hostOptions?: Partial<Options>): void {
    const inspection = inspectionOf(file);
    if (!inspection) return;
    const { subject, document } = inspection;
    const setting = subject.config.rules.get(meta.id);
    inspection.checked.add(meta.id);
    if (setting?.severity === 'off' || (subject.unreadable && !meta.runsOnUnreadable)) return;
    // A lint comment may silence the first findings, so then the later ones are needed too.
    let room = document.markdown.lintComments.length > 0 ? Infinity : MOST_MESSAGES_PER_RULE;
    check({
      document,
      previous: () => inspection.previous,
      subject,
      project: subject.project,
      options: setting?.options ?? hostOptions ?? {},
      report: (finding) => {
        if (room-- > 0) addMessage(file, inspection, finding, { source, ruleId: meta.id });
      },
    });
  }

  const plugin = lintRule<Root, Partial<Options>>(`${source}:${meta.id}`, (_, file, options) => run(file, options));
  return Object.assign(plugin, { meta, run });
}

function addMessage(
  file: VFile,
  inspection: Inspection,
  finding: Finding,
  origin: { source: string; ruleId: string },
): void {
  const { source } = inspection.document.markdown;
  const { span, fix, conceal } = finding;
  const point = (offset: number): { line: number; column: number; offset: number } => ({
    ...source.point(offset),
    offset: source.rawOffset(offset) - source.rawOffset(0),
  });
  // A message is an Error, and would otherwise pay for a stack that it then discards.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  const message = file.message(printable(finding.message), {
    place: { start: point(span.start), end: point(span.end) },
    ...origin,
  });
  Error.stackTraceLimit = stackTraceLimit;
  message.note = printable(finding.hint);

  const extras: MessageExtras = conceal ? { conceal } : {};
  // A fix travels into editors and reports, so it may not carry a secret.
  if (fix && !source.secrets.some(({ start, end }) => start < fix.end && end > fix.start)) {
    extras.fix = { range: [source.rawOffset(fix.start), source.rawOffset(fix.end)], text: fix.text };
    if (fix.start === span.start && fix.end === span.end) message.expected = [fix.text];
  }
  Object.assign(message, extras);
}
