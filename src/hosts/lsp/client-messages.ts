import type { Message, NotificationMessage } from 'vscode-jsonrpc';

interface InitializeParams {
  rootUri?: string | null;
  workspaceFolders?: { uri: string; name: string }[] | null;
  capabilities?: { workspace?: object };
}

/** Whether open files were saved or settings changed, the answer is to check them all again, with fresh facts. */
const CHECK_AGAIN = { method: 'workspace/didChangeWatchedFiles', params: { changes: [] } };

/** An editor's message as unified-language-server needs it to check every file with no settings. */
export function adapt(message: Message): Message | undefined {
  const { method, params } = message as NotificationMessage;
  if (method === 'initialize') return { ...message, params: adaptInitialize(params as InitializeParams) } as Message;
  if (method === 'textDocument/didSave' || method === 'workspace/didChangeConfiguration') {
    return { ...message, ...CHECK_AGAIN };
  }
  // A buffer with no path is no handoff, and can crash the server.
  const uri = (params as { textDocument?: { uri?: string } } | undefined)?.textDocument?.uri;
  return method === 'textDocument/didOpen' && !uri?.startsWith('file:') ? undefined : message;
}

function adaptInitialize(params: InitializeParams): InitializeParams {
  const { rootUri, workspaceFolders, capabilities } = params;
  const folders = workspaceFolders?.length ? workspaceFolders : rootUri ? [{ uri: rootUri, name: '' }] : [];
  return {
    ...params,
    // The server skips a file outside every folder in silence. Windows has no folder that holds them all.
    workspaceFolders: process.platform === 'win32' ? folders : [...folders, { uri: 'file:///', name: '' }],
    // It would ask for its settings, and crash on the `null` of an editor that has none.
    capabilities: { ...capabilities, workspace: { ...capabilities?.workspace, configuration: false } },
  };
}
