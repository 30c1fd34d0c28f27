import type { Rule } from '../../engine/rule.ts';
import { inspect } from '../../project/catalog/inspection.ts';
import type { Config } from '../../project/config.ts';
import type { Subject } from '../../project/subject.ts';
import { nameOfFile } from '../../workflow/excerpts.ts';
import { type Linted, lintInspection } from '../../workflow/lint.ts';

const MOST_FINDINGS = 20;

export function isError({ meta }: Rule, config: Config): boolean {
  return (config.rules.get(meta.id)?.severity ?? meta.severity) === 'error';
}

/** Checks those of the files that are handoffs. */
export function lintHandoffs(subjects: Subject[], lint = lintInspection): Linted[] {
  return subjects.flatMap((subject) => {
    const inspection = inspect(subject, 'found');
    return inspection ? { inspection, messages: lint(inspection) } : [];
  });
}

/** The findings as an agent reads them: errors first, each with its hint. Empty when there is none. */
export function listFindings(files: Linted[]): string {
  const findings = files
    .flatMap(({ inspection, messages }) => messages.map((it) => ({ name: nameOfFile(inspection.subject), ...it })))
    .sort((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));
  const lines = findings
    .slice(0, MOST_FINDINGS)
    .map((it) =>
      `${it.name}:${it.line}:${it.column}  ${it.severity}  ${it.message}  ${it.ruleId}\n  ${it.hint}`.trimEnd(),
    );
  if (findings.length > lines.length) lines.push(`… and ${findings.length - lines.length} more: run handoff-lint.`);
  return lines.join('\n');
}

export function joinLines(...parts: (string | false | undefined)[]): string | undefined {
  return parts.filter(Boolean).join('\n') || undefined;
}
