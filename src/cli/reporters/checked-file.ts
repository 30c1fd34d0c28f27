import { relativePath } from '../../base/paths.ts';
import type { FileReport, Message, Report } from '../../generated/report.ts';
import type { Source } from '../../markdown/source.ts';
import type { Project } from '../../project/project.ts';
import { MASK, printable } from '../../secrets/redact.ts';
import type { Linted } from '../../workflow/lint.ts';
import { oneLine, printJson } from '../output.ts';

/** All that a reporter may show of a file, already redacted. The document itself is let go, to keep memory flat. */
export interface CheckedFile extends FileReport {
  /** The lines that may be shown, for each message that has one. */
  excerpts: Map<Message, string>;
}

export interface ReportOptions {
  project: Project;
  quiet: boolean;
  changed?: boolean;
}

const EXCERPT_LENGTH = 120;

export function checkedFile(path: string, { note, messages: found }: Linted): CheckedFile {
  const { source } = note.document.markdown;
  const concealed = new Set(found.filter((message) => message.conceal).map((message) => message.line));
  const excerpts = new Map<Message, string>();
  const messages = found.map(({ ruleId, severity, line, column, endLine, endColumn, message, hint }) => {
    const shown = { ruleId, severity, line, column, endLine, endColumn, message, hint };
    if (!concealed.has(line)) excerpts.set(shown, excerpt(source.slice(source.line(line)), column, source));
    return shown;
  });
  // Cloned, since a slice of a string keeps the whole of it alive.
  return structuredClone({ path: oneLine(path), schema: oneLine(note.format.name), messages, excerpts });
}

function excerpt(line: string, column: number, source: Source): string {
  const start = column > EXCERPT_LENGTH - 20 ? column - 40 : 0;
  let text = line.slice(start, start + EXCERPT_LENGTH);
  // Secrets come in pairs, and the other half may be one that we cannot recognise.
  if (source.secrets.length > 0 && line.includes(MASK)) {
    text = text.replace(/[\w+/@#$%!.-]{8,}/g, (word) => (/\d/.test(word) && /[a-z]/i.test(word) ? MASK : word));
  }
  return `${start > 0 ? '…' : ''}${printable(text).trim()}${line.length > start + EXCERPT_LENGTH ? '…' : ''}`;
}

export function toReport(files: CheckedFile[]): Report {
  return { version: 1, files: files.map(({ path, schema, messages }) => ({ path, schema, messages })) };
}

export function reportJson(files: CheckedFile[], { project }: { project: Project }): void {
  const unchecked = project.gaps().map(({ message }) => message);
  printJson({ ...toReport(files), ...(unchecked.length > 0 && { unchecked }) });
}

/** A code host finds a file by its path from the top of the repository, whichever folder the check ran in. */
export function repositoryPath(project: Project, reportedPath: string): string {
  const root = project.repositoryAt(project.cwd)?.root;
  return root ? oneLine(relativePath(root, project.resolve(reportedPath))) : reportedPath;
}
