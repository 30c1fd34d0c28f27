// Runs on every write of an agent. The linter is reached only through the dynamic import below.
import fs from 'node:fs';
import { clients, isClientName } from '../../hosts/agents/clients.ts';
import { isAboutOtherTool, readEvent } from '../../hosts/agents/events.ts';
import { mayConcernUs } from '../../hosts/agents/relevance.ts';
import { giveUp, type Reply, silence } from '../../hosts/agents/replies.ts';

/** Exit status 2 blocks the agent, so wrong usage and failures give 1 here. */
export async function run(args: string[]): Promise<number> {
  // Only the error's code is shown, since the redactor may be what failed to load.
  const { exitCode, stdout, stderr } = await replyTo(args).catch((error: NodeJS.ErrnoException) =>
    giveUp(`it failed with ${error.code ?? error.name}`),
  );
  // Merely touching these streams costs time, and a client that has given up closes them.
  if (stdout) process.stdout.on('error', () => {}).write(stdout);
  if (stderr) process.stderr.on('error', () => {}).write(stderr);
  return exitCode;
}

async function replyTo([client = '', ...surplus]: string[]): Promise<Reply> {
  if (!isClientName(client) || surplus.length > 0) {
    return giveUp(`its one argument is the client: ${Object.keys(clients).join(', ')}`);
  }
  const input = fs.readFileSync(0, 'utf8');
  const event = readEvent(client, input);
  if (!event) {
    return isAboutOtherTool(input)
      ? silence
      : giveUp(`standard input is not a write, stop or start event of ${client}`);
  }
  if (!mayConcernUs(event)) return silence;
  const { answer } = await import('../../hosts/agents/answer.ts');
  return answer(event);
}
