import type { Report } from '../../generated/report.ts';
import { printJson } from '../output.ts';
import type { CheckedFile } from './checked-file.ts';

export function toReport(files: CheckedFile[]): Report {
  return { version: 1, files: files.map(({ path, schema, messages }) => ({ path, schema, messages })) };
}

export function reportJson(files: CheckedFile[]): void {
  printJson(toReport(files));
}
