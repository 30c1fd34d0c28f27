import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { createMessageConnection } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { bin } from '../support/project.js';

/** A language client that talks to a real server process, as an editor with no settings would. */
export class Editor {
  /** Everything that the server has printed. */
  output = '';
  #published = new EventEmitter();
  #version = 0;

  static async start(project, { args = [bin, 'lsp', '--stdio'], ...params } = {}) {
    const editor = new Editor(project, args);
    const defaults = { processId: null, rootUri: pathToFileURL(project.dir).href, capabilities: {} };
    await editor.connection.sendRequest('initialize', { ...defaults, ...params });
    await editor.connection.sendNotification('initialized', {});
    return editor;
  }

  constructor(project, args) {
    this.project = project;
    this.server = spawn(process.execPath, args, { cwd: project.dir });
    for (const stream of [this.server.stdout, this.server.stderr]) stream.on('data', (it) => (this.output += it));
    this.server.on('exit', () => this.connection.dispose());
    onTestFinished(() => void this.server.kill());
    this.connection = createMessageConnection(this.server.stdout, this.server.stdin);
    this.connection.onRequest((method) => (method === 'workspace/configuration' ? [null] : null));
    this.connection.onNotification('textDocument/publishDiagnostics', (it) => this.#published.emit(it.uri, it));
    this.connection.listen();
  }

  uri(file) {
    return pathToFileURL(this.project.path(file)).href;
  }

  /** Sends a notification, and returns the diagnostics that the file gets next. */
  async notify(method, params, file) {
    const published = once(this.#published, this.uri(file));
    await this.connection.sendNotification(method, params);
    return (await published)[0].diagnostics;
  }

  open(file, text = this.project.read(file)) {
    const textDocument = { uri: this.uri(file), languageId: 'markdown', version: ++this.#version, text };
    return this.notify('textDocument/didOpen', { textDocument }, file);
  }

  type(file, text) {
    const textDocument = { uri: this.uri(file), version: ++this.#version };
    return this.notify('textDocument/didChange', { textDocument, contentChanges: [{ text }] }, file);
  }

  format(file) {
    const options = { tabSize: 2, insertSpaces: true };
    return this.connection.sendRequest('textDocument/formatting', { textDocument: { uri: this.uri(file) }, options });
  }

  /** The edits of the quick fixes that are offered for a diagnostic. */
  async quickFixes(file, diagnostic) {
    const uri = this.uri(file);
    const params = { textDocument: { uri }, range: diagnostic.range, context: { diagnostics: [diagnostic] } };
    const actions = await this.connection.sendRequest('textDocument/codeAction', params);
    return actions.flatMap(({ edit }) => edit.changes[uri]);
  }
}

export const applyEdits = (text, edits) => TextDocument.applyEdits(TextDocument.create('', '', 0, text), edits);

/** The arguments that start a server configured as remark-language-server is, which reads .remarkrc. */
export const remarkServer = [fileURLToPath(new URL('remark-server.js', import.meta.url)), '--stdio'];
