import { once } from 'node:events';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import type * as jsonrpc from 'vscode-jsonrpc/node.js';
import { loadDependency } from '../../base/dependency.ts';
import { packageRoot } from '../package-root.ts';
import { adapt } from './client-messages.ts';

/**
 * Serves an editor on standard input and output until it leaves, and returns the exit status.
 * unified-language-server can only read its own standard input, so it gets a thread whose input we write.
 */
export async function serve(): Promise<number> {
  const { StreamMessageReader, StreamMessageWriter } = loadDependency<typeof jsonrpc>('vscode-jsonrpc/node.js');
  const server = new Worker(path.join(packageRoot(), 'dist/src/hosts/lsp/server.js'), {
    argv: ['--stdio'],
    stdin: true,
  });
  const writer = new StreamMessageWriter(server.stdin!);
  const reader = new StreamMessageReader(process.stdin);
  reader.listen((message) => {
    const adapted = adapt(message);
    if (adapted) void writer.write(adapted);
  });
  reader.onClose(() => server.stdin!.end());

  try {
    const [status] = (await once(server, 'exit')) as [number];
    return status;
  } finally {
    process.stdin.destroy();
  }
}
