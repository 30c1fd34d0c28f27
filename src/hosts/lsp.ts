import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type * as Text from 'vscode-languageserver-textdocument';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type * as Lsp from 'vscode-languageserver/node';
import type { CodeAction, Diagnostic, Range } from 'vscode-languageserver/node';
import { loadDependency } from '../base/dependency.ts';
import { attempt } from '../base/errors.ts';
import { isInside } from '../base/paths.ts';
import type { OpenPreset } from '../engine/preset.ts';
import type { LintMessage } from '../workflow/lint.ts';
import { checkOpenText, type OpenText } from './open-text.ts';

/** A check waits this long for the next edit, so that a burst of them costs one check. */
const PAUSE_MILLISECONDS = 80;

/** Serves an editor on standard input and output. The library ends the process when the editor leaves. */
export function serve(preset: OpenPreset | undefined): void {
  const lsp = loadDependency<typeof Lsp>('vscode-languageserver/node');
  const documents = new lsp.TextDocuments(
    loadDependency<typeof Text>('vscode-languageserver-textdocument').TextDocument,
  );
  const connection = lsp.createConnection(process.stdin, process.stdout);
  /** Each file's latest check. One that a later edit overtakes gives nothing. */
  const checks = new Map<string, Promise<OpenText | undefined>>();
  let folders: string[] = [];

  function check(uri: string): OpenText | undefined {
    const document = documents.get(uri);
    const [file] = toPath(uri);
    let checked: OpenText | undefined;
    if (document && file) {
      const cwd = folders.find((folder) => isInside(folder, file)) ?? path.dirname(file);
      checked = checkOpenText(cwd, file, document.getText(), preset);
    } else checks.delete(uri);
    const diagnostics = checked?.messages.map((it) => toDiagnostic(it, document!)) ?? [];
    void connection.sendDiagnostics({ uri, version: document?.version, diagnostics });
    return checked;
  }

  function checkSoon({ uri }: { uri: string }): void {
    const next: Promise<OpenText | undefined> = setTimeout(PAUSE_MILLISECONDS).then(() =>
      checks.get(uri) === next ? check(uri) : undefined,
    );
    checks.set(uri, next);
  }

  connection.onInitialize(({ workspaceFolders, rootUri }) => {
    const uris = workspaceFolders?.length ? workspaceFolders.map(({ uri }) => uri) : [rootUri ?? ''];
    folders = uris.flatMap(toPath).sort((a, b) => b.length - a.length);
    const textDocumentSync = { openClose: true, change: lsp.TextDocumentSyncKind.Incremental, save: true } as const;
    return { capabilities: { textDocumentSync, codeActionProvider: { codeActionKinds: ['quickfix'] } } };
  });
  connection.onCodeAction(async ({ textDocument: { uri }, range }) => {
    const checked = await checks.get(uri);
    return checked ? quickFixes(documents.get(uri)!, checked, range) : [];
  });
  // Not announced, or it would displace the user's Markdown formatter. An editor that asks all the same gets no edit.
  connection.onDocumentFormatting(() => null);

  const checkAll = () => documents.all().forEach(checkSoon);
  documents.onDidChangeContent(({ document }) => checkSoon(document));
  documents.onDidClose(({ document }) => checkSoon(document));
  connection.onDidChangeWatchedFiles(checkAll);
  connection.onDidChangeConfiguration(checkAll);
  documents.listen(connection);
  // After `listen`, whose own handler passes on only the saves of open files.
  connection.onDidSaveTextDocument(checkAll);
  connection.listen();
}

/** None for a buffer that is not a file on this machine. */
function toPath(uri: string): string[] {
  return attempt(() => [fileURLToPath(uri)]) ?? [];
}

/** Trying a fix takes a check of the whole file, and a selection may hold thousands. */
const MOST_FIXES = 20;

function toDiagnostic(found: LintMessage, document: TextDocument): Diagnostic {
  // Our columns do not count a byte order mark, and the editor's do.
  const at = (row: number, place: number) => ({
    line: row - 1,
    character: place - 1 + Number(row === 1 && document.getText().startsWith('\uFEFF')),
  });
  const { ruleId, severity, line, column, endLine, endColumn, message, hint } = found;
  return {
    range: { start: at(line, column), end: at(endLine, endColumn) },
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
      const diagnostics = [toDiagnostic(found, document)];
      return { title: found.hint || found.message, kind: 'quickfix', diagnostics, edit };
    });
}
