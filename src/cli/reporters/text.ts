import { counted } from '../../base/text.ts';
import { type Colors, colors, print } from '../output.ts';
import type { CheckedFile, ReportOptions } from './checked-file.ts';

export function reportText(files: CheckedFile[], options: ReportOptions): void {
  const text = textReport(files, options, colors());
  if (text) print(text);
}

export function textReport(files: CheckedFile[], { quiet, changed, project }: ReportOptions, color: Colors): string {
  const isPartly = project.gaps().some((it) => it.hidesErrors);
  const shown = files.filter((file) => !quiet || file.messages.length > 0);
  if (shown.length === 0) return quiet ? '' : `No handoff file ${changed ? 'has changed' : 'found'}.`;
  return [...shown.map((file) => describeFile(file, color, isPartly)), summary(files, color)].join('\n');
}

export function describeFile(
  { path, schema, messages, excerpts }: CheckedFile,
  color: Colors,
  isPartly = false,
): string {
  const heading = `${color.bold(path)} ${color.dim(`(${schema})`)}`;
  if (messages.length === 0) return `${heading} ${isPartly ? color.yellow('not wholly checked') : color.green('ok')}`;
  const findings = messages.map((finding) => {
    const { line, column, severity, message, ruleId, hint } = finding;
    const label = severity === 'error' ? color.red(severity) : color.yellow(severity);
    const excerpt = excerpts.get(finding);
    return [
      `${path}:${line}:${column}  ${label}  ${message}  ${color.dim(ruleId)}`,
      excerpt && color.dim(`    | ${excerpt}`),
      hint && `    ${color.cyan(hint)}`,
    ];
  });
  return `${[heading, ...findings.flat()].filter(Boolean).join('\n')}\n`;
}

export function summary(files: CheckedFile[], color: Colors): string {
  const messages = files.flatMap((file) => file.messages);
  const errors = messages.filter(({ severity }) => severity === 'error').length;
  const text = `${counted(errors, 'error')} and ${counted(messages.length - errors, 'warning')} in ${counted(files.length, 'file')}`;
  return errors > 0 ? color.red(text) : messages.length > 0 ? color.yellow(text) : color.green(text);
}
