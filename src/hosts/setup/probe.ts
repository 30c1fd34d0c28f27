// Sends hooks made-up events about a scratch repository, so that they record nothing in the project.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { lineOf } from '../../shell/command.ts';
import type { Moment } from '../agents/clients/client.ts';
import { type ClientName, clients } from '../agents/clients/index.ts';
import { finderText } from './commit-script.ts';
import { lastingPath } from './places.ts';
import { commandLine } from './settings.ts';
import { askGit, type Site } from './site.ts';

const NOTE = '# Handoff\n\n## Next steps\n\n1. Water the plants.\n';
const TIME_LIMIT_MS = 30_000;
/** What must be in the reply. At the other moments a hook that works says nothing. */
const PROOFS: [Moment, string][] = [
  ['start', 'Water the plants'],
  ['before-tool', 'no-secrets'],
  ['after-tool', 'no-secrets'],
  ['stop', 'no-secrets'],
];

/** The first fault, if there is one. */
export function probeAgent(name: ClientName, program: string, site: Site): string | undefined {
  return inScratch((cwd, file) => {
    for (const [moment, proof] of PROOFS) {
      if (moment === 'after-tool') fs.writeFileSync(file, leak());
      const hook = clients[name].hooks.find((each) => each.moment === moment)!;
      const event = { hook_event_name: hook.event, session_id: 'probe', cwd, ...writeCall(name, file, leak()) };
      const reply = runShell(commandLine(name, hook, program), site, JSON.stringify(event));
      if (reply.status !== 0 || !reply.stdout.includes(proof)) return describeReply(`${hook.event} hook`, reply);
    }
    return undefined;
  });
}

export function probeCommit(inProject: string, site: Site): string | undefined {
  return inScratch((_, file) => {
    fs.writeFileSync(file, leak());
    const script = `${finderText(inProject, false)}read -r note; handoff_lint check "$note"`;
    const reply = runShell(script, site, `${file}\n`);
    const hasAnswered = reply.status === 1 && reply.stdout.includes('no-secrets');
    return hasAnswered ? undefined : describeReply('pre-commit hook', reply);
  });
}

/** `args` are Node's, which start the server. It is given a text, and so reads no note. */
export function probeServer(args: string[], site: Site): string | undefined {
  const hello = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'probe', version: '1' } };
  const input = [
    { id: 1, method: 'initialize', params: hello },
    { id: 2, method: 'tools/call', params: { name: 'check', arguments: { text: leak() } } },
  ].map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const reply = runShell(lineOf(['node', ...args]), site, input.join(''));
  return reply.stdout.includes('no-secrets') ? undefined : describeReply('server', reply);
}

/** The note with a made-up token, put together here so that no scanner finds one in our code. */
function leak(): string {
  return `${NOTE}\nToken: ${['ghp', 'k3VqZ81mTfYb0RcwN5hLs7XaE2uJd9GoP4iC'].join('_')}\n`;
}

function writeCall(name: ClientName, file: string, content: string): object {
  if (name === 'copilot') return { toolName: 'create', toolArgs: { path: file, file_text: content } };
  if (name === 'opencode') return { tool_name: 'write', tool_input: { filePath: file, content } };
  if (name === 'codex') {
    const command = `*** Begin Patch\n*** Add File: ${file}\n${content.replace(/^/gm, '+')}\n*** End Patch\n`;
    return { tool_name: 'apply_patch', tool_input: { command } };
  }
  return { tool_name: name === 'gemini' ? 'write_file' : 'Write', tool_input: { file_path: file, content } };
}

function inScratch<Result>(use: (folder: string, note: string) => Result): Result {
  const folder = fs.mkdtempSync(path.join(fs.realpathSync(os.tmpdir()), 'handoff-lint-probe-'));
  try {
    askGit(folder, `--git-dir=${path.join(folder, '.git')}`, 'init', '--quiet', '--template=');
    const note = path.join(folder, 'HANDOFF.md');
    fs.writeFileSync(note, NOTE);
    return use(folder, note);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

function runShell(line: string, { root }: Site, input: string) {
  const PATH = lastingPath().join(path.delimiter);
  const env = { ...process.env, PATH, CLAUDE_PROJECT_DIR: root, CODEBUDDY_PROJECT_DIR: root, COPILOT_CLI: undefined };
  const shell = process.platform === 'win32' ? 'sh' : '/bin/sh';
  const result = spawnSync(shell, ['-c', line], { cwd: root, env, input, encoding: 'utf8', timeout: TIME_LIMIT_MS });
  return { ...result, stdout: result.stdout ?? '', stderr: result.stderr ?? '' };
}

function describeReply(what: string, { error, stdout, stderr }: ReturnType<typeof runShell>): string {
  const lines = (stderr || stdout).split('\n');
  const said = error?.message ?? lines.find((line) => /error/i.test(line)) ?? lines[0]!;
  return `The ${what} ${said ? `did not answer as it should: ${said.slice(0, 300)}` : 'gave no answer.'}`;
}
