import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type * as Lsp from 'vscode-languageserver/node';
import type * as Text from 'vscode-languageserver-textdocument';
import { loadDependency } from '../../base/dependency.ts';
import { lintOpenText } from '../open-text.ts';
import { isInside } from '../setup/site.ts';
import { quickFixes, toDiagnostic } from './findings.ts';

/** A check waits this long for the next edit, so that a burst of them costs one check. */
const PAUSE_MILLISECONDS = 80;

/** Serves an editor on standard input and output. The library ends the process when the editor leaves. */
export function serve(): void {
  const lsp = loadDependency<typeof Lsp>('vscode-languageserver/node');
  const documents = new lsp.TextDocuments(
    loadDependency<typeof Text>('vscode-languageserver-textdocument').TextDocument,
  );
  const connection = lsp.createConnection(process.stdin, process.stdout);
  const timers = new Map<string, NodeJS.Timeout>();
  let folders: string[] = [];

  function check(document: Text.TextDocument) {
    const [file] = toPath(document.uri);
    if (!file) return [];
    const cwd = folders.find((folder) => isInside(folder, file)) ?? path.dirname(file);
    return lintOpenText(cwd, file, document.getText());
  }

  function publishSoon({ uri }: { uri: string }): void {
    const publish = () => {
      timers.delete(uri);
      const document = documents.get(uri);
      const diagnostics = document ? check(document).map(toDiagnostic) : [];
      void connection.sendDiagnostics({ uri, version: document?.version, diagnostics });
    };
    clearTimeout(timers.get(uri));
    timers.set(uri, setTimeout(publish, PAUSE_MILLISECONDS));
  }

  connection.onInitialize(({ workspaceFolders, rootUri }) => {
    const uris = workspaceFolders?.length ? workspaceFolders.map(({ uri }) => uri) : [rootUri ?? ''];
    folders = uris.flatMap(toPath).sort((a, b) => b.length - a.length);
    const textDocumentSync = { openClose: true, change: lsp.TextDocumentSyncKind.Incremental, save: true } as const;
    return { capabilities: { textDocumentSync, codeActionProvider: { codeActionKinds: ['quickfix'] } } };
  });
  connection.onCodeAction(({ textDocument, range }) => {
    const document = documents.get(textDocument.uri);
    return document ? quickFixes(document, check(document), range) : [];
  });
  // Not announced, or it would displace the user's Markdown formatter. An editor that asks all the same gets no edit.
  connection.onDocumentFormatting(() => null);

  const publishAll = () => documents.all().forEach(publishSoon);
  documents.onDidChangeContent(({ document }) => publishSoon(document));
  documents.onDidClose(({ document }) => publishSoon(document));
  connection.onDidChangeWatchedFiles(publishAll);
  connection.onDidChangeConfiguration(publishAll);
  documents.listen(connection);
  // After `listen`, whose own handler passes on only the saves of open files.
  connection.onDidSaveTextDocument(publishAll);
  connection.listen();
}

/** None for a buffer that is not a file on this machine. */
function toPath(uri: string): string[] {
  try {
    return [fileURLToPath(uri)];
  } catch {
    return [];
  }
}
