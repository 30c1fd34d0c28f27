// Starts `handoff-lint lsp`, which the extension carries, on the editor's own Node.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { commands, type ExtensionContext, window, workspace } from 'vscode';
import { LanguageClient } from 'vscode-languageclient/node';

const NAME = 'handoff-lint';
const PRESET_SECONDS = 30;
// The second keeps Windows from running a git.exe that lies in the workspace.
const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1', NoDefaultCurrentDirectoryInExePath: '1' };

let client: LanguageClient | undefined;
let lastStart: Promise<unknown> = Promise.resolve();

export function activate(context: ExtensionContext): void {
  const program = context.asAbsolutePath('server/dist/bin/handoff-lint.cjs');
  const outputChannel = window.createOutputChannel(NAME, { log: true });
  // Git adds to that log at each commit and checkout.
  const watcher = workspace.createFileSystemWatcher('**/{.handoff-lint.json,.git/logs/HEAD}');

  async function start(): Promise<void> {
    await client?.dispose();
    const cwd = workspace.workspaceFolders?.[0]?.uri.fsPath ?? context.extensionPath;
    const args = [program, 'lsp', '--stdio', ...(await presetArguments(program, cwd))];
    client = new LanguageClient(
      NAME,
      { command: process.execPath, args, options: { cwd, env } },
      {
        // Some .md files have a language of their own, such as an agent's instructions.
        documentSelector: [
          { scheme: 'file', language: 'markdown' },
          { scheme: 'file', pattern: '**/*.md' },
        ],
        synchronize: { fileEvents: watcher },
        outputChannel,
      },
    );
    await client.start();
  }

  function restart(): void {
    // The client has already told the user of a start that failed.
    lastStart = lastStart.then(start).catch(() => (client = undefined));
  }

  context.subscriptions.push(
    outputChannel,
    watcher,
    commands.registerCommand(`${NAME}.restart`, restart),
    workspace.onDidGrantWorkspaceTrust(restart),
    workspace.onDidChangeWorkspaceFolders(restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(`${NAME}.preset`) && restart()),
  );
  restart();
}

export async function deactivate(): Promise<void> {
  await lastStart;
  await client?.dispose();
}

/** None for a preset that does not load: the user is told why, and the built-in rules still run. */
async function presetArguments(program: string, cwd: string): Promise<string[]> {
  const preset = workspace.getConfiguration(NAME).get<string>('preset');
  // The manifest restricts only the workspace's setting. The user's own may name a file of the workspace too.
  if (!preset || !workspace.isTrusted) return [];
  const args = [`--preset=${preset}`];
  try {
    await promisify(execFile)(process.execPath, [program, 'explain', ...args], {
      cwd,
      env,
      timeout: PRESET_SECONDS * 1000,
    });
    return args;
  } catch (error) {
    const lastLine = (error as { stderr?: string }).stderr
      ?.split('\n')
      .findLast((line) => line.startsWith(`${NAME}: `));
    void window.showErrorMessage(`${lastLine ?? `${NAME}: the preset did not load`}. Only the built-in rules run.`);
    return [];
  }
}
