import { inspect } from '../../engine/inspection.ts';
import { relativePath } from '../../project/files.ts';
import type { Project } from '../../project/project.ts';
import { Subject } from '../../project/subject.ts';
import { redact } from '../../secrets/redact.ts';
import { type Linted, lintInspection } from '../../workflow/lint.ts';

const MOST_FINDINGS = 20;

/** Checks those of the files on disk that are handoffs. */
export function lintHandoffs(project: Project, files: string[]): Linted[] {
  project.expect(files);
  return files.flatMap((file) => {
    const inspection = inspect(new Subject(project, file), 'found');
    return inspection ? { inspection, messages: lintInspection(inspection) } : [];
  });
}

/** The findings as an agent reads them: errors first, each with its hint. Empty when there is none. */
export function listFindings(project: Project, files: Linted[]): string {
  const findings = files
    .flatMap(({ inspection, messages }) => {
      const name = redact(relativePath(project.cwd, inspection.subject.path!));
      return messages.map((message) => ({ name, ...message }));
    })
    .sort((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));
  const lines = findings
    .slice(0, MOST_FINDINGS)
    .map((it) => `${it.name}:${it.line}:${it.column}  ${it.severity}  ${it.message}  ${it.ruleId}\n  ${it.hint}`);
  if (findings.length > lines.length) lines.push(`… and ${findings.length - lines.length} more: run handoff-lint.`);
  return lines.join('\n');
}
