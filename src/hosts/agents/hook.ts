// Runs on every write of an agent. It imports nothing of the linter, which `loadAnswer` fetches when it is needed.
import fs from 'node:fs';
import type * as Answer from './answer.ts';
import { clients, isClientName } from './clients.ts';
import { isAboutOtherTool, readEvent } from './events.ts';
import { mayConcernUs } from './relevance.ts';
import { giveUp, type Reply, silence } from './replies.ts';

type LoadAnswer = () => typeof Answer | Promise<typeof Answer>;

/** Exit status 2 blocks the agent, so wrong usage and failures give 1 here. */
export async function runHook(args: string[], loadAnswer: LoadAnswer): Promise<number> {
  // Only the error's code is shown, since the redactor may be what failed to load.
  const { exitCode, stdout, stderr } = await replyTo(args, loadAnswer).catch((error: NodeJS.ErrnoException) =>
    giveUp(`it failed with ${error.code ?? error.name}`),
  );
  // Merely touching these streams costs time, and a client that has given up closes them.
  if (stdout) process.stdout.on('error', () => {}).write(stdout);
  if (stderr) process.stderr.on('error', () => {}).write(stderr);
  return exitCode;
}

async function replyTo([client = '', ...surplus]: string[], loadAnswer: LoadAnswer): Promise<Reply> {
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
  const { answer } = await loadAnswer();
  return answer(event);
}
