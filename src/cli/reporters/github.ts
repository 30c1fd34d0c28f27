import type { Message } from '../../generated/report.ts';
import { colors, printVerbatim } from '../output.ts';
import { type CheckedFile, type ReportOptions, repositoryPath } from './checked-file.ts';
import { summary } from './text.ts';

/** Workflow commands, which GitHub Actions shows as annotations on the lines of a pull request. */
export function reportGithub(files: CheckedFile[], { quiet, project }: ReportOptions): void {
  const lines = files.flatMap(({ path, messages }) => {
    const file = repositoryPath(project, path);
    return messages.map((message) => annotation(file, message));
  });
  if (!quiet || lines.length > 0) printVerbatim([...lines, summary(files, colors())].join('\n'));
}

function annotation(
  file: string,
  { ruleId, severity, line, column, endLine, endColumn, message, hint }: Message,
): string {
  // GitHub takes columns only within one line.
  const columns = line === endLine ? { col: column, endColumn } : {};
  const properties = Object.entries({ file, line, endLine, ...columns, title: ruleId })
    .map(([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`)
    .join(',');
  return `::${severity} ${properties}::${`${message}\n${hint}`.replace(/[%\r\n]/g, encodeURIComponent)}`;
}
