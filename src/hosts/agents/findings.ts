import { firstFew } from '../../base/text.ts';
import type { Note } from '../../project/note.ts';
import { nameOfFile } from '../../workflow/excerpts.ts';
import { type Linted, lintNote } from '../../workflow/lint.ts';

const MOST_FINDINGS = 20;

/** Checks those of the files that are handoffs. */
export function lintHandoffs(notes: Note[], lint = lintNote): Linted[] {
  return notes.flatMap((file) => {
    const note = file.openAs('found');
    return note ? { note, messages: lint(note) } : [];
  });
}

/** The findings as an agent reads them: errors first, each with its hint. Empty when there is none. */
export function listFindings(files: Linted[]): string {
  const findings = files
    .flatMap(({ note, messages }) => messages.map((it) => ({ name: nameOfFile(note), ...it })))
    .sort((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));
  const lines = findings.map((it) =>
    `${it.name}:${it.line}:${it.column}  ${it.severity}  ${it.message}  ${it.ruleId}\n  ${it.hint}`.trimEnd(),
  );
  return firstFew(lines, MOST_FINDINGS, (count) => `… and ${count} more: run handoff-lint.`).join('\n');
}
