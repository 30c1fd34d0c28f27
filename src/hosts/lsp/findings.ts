import type { CodeAction, Diagnostic, Range } from 'vscode-languageserver/node';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { LintMessage } from '../../workflow/lint.ts';
import type { OpenText } from '../open-text.ts';

/** Trying a fix takes a check of the whole file, and a selection may hold thousands. */
const MOST_FIXES = 20;

export function toDiagnostic(found: LintMessage): Diagnostic {
  const { ruleId, severity, line, column, endLine, endColumn, message, hint } = found;
  return {
    range: { start: { line: line - 1, character: column - 1 }, end: { line: endLine - 1, character: endColumn - 1 } },
    severity: severity === 'error' ? 1 : 2,
    source: 'handoff-lint',
    code: ruleId,
    message: hint ? `${message}\n${hint}` : message,
  };
}

/** The fixes of the findings on the lines of `asked`. */
export function quickFixes(document: TextDocument, { messages, safeFixOf }: OpenText, asked: Range): CodeAction[] {
  return messages
    .filter(({ fix, line, endLine }) => fix && line - 1 <= asked.end.line && endLine - 1 >= asked.start.line)
    .slice(0, MOST_FIXES)
    .flatMap((found) => {
      const fix = safeFixOf(found);
      if (!fix) return [];
      const range = { start: document.positionAt(fix.range[0]), end: document.positionAt(fix.range[1]) };
      const edit = { changes: { [document.uri]: [{ range, newText: fix.text }] } };
      return { title: found.hint || found.message, kind: 'quickfix', diagnostics: [toDiagnostic(found)], edit };
    });
}
