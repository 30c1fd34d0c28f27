// Runs on every write and shell command of an agent. It imports nothing of the linter, which `loadAnswer` fetches.
import fs from 'node:fs';
import path from 'node:path';
import { asFields, asString, parseFields } from '../../base/fields.ts';
import { readText } from '../../project/files.ts';
import type * as Answering from './answer.ts';
import type { Protocol } from './clients/client.ts';
import { type ClientName, clients, guestOf, isClientName } from './clients/index.ts';
import { type AgentEvent, readEvent } from './events.ts';
import { mayConcernUs } from './relevance.ts';
import { type Answer, checkedNothing, type Reply, replyByStatus, replyInJson } from './replies.ts';
import { State } from './state.ts';

type LoadAnswer = () => typeof Answering | Promise<typeof Answering>;

const USAGE = `its arguments are CLIENT [--json] [--preset PRESET] [--event EVENT], with CLIENT one of ${Object.keys(clients).join(', ')}`;

export async function runHook(args: string[], loadAnswer: LoadAnswer): Promise<number> {
  const { exitCode, stdout, stderr } = await replyTo(args, () => fs.readFileSync(0, 'utf8'), loadAnswer);
  // Merely touching these streams costs time, and a client that has given up closes them.
  if (stdout) process.stdout.on('error', () => {}).write(stdout);
  if (stderr) process.stderr.on('error', () => {}).write(stderr);
  return exitCode;
}

/** Never throws, and never blocks the agent for wrong usage or a fault of ours. */
export async function replyTo(args: string[], readInput: () => string, loadAnswer: LoadAnswer): Promise<Reply> {
  const { name, preset, event: eventName, ...options } = readOptions(args);
  let reply = options.json || ['copilot', 'cursor', 'opencode'].includes(name) ? replyInJson : replyByStatus;
  if (!isClientName(name) || options.isWrong) return reply(checkedNothing(USAGE));

  let client: Protocol = clients[name];
  let event: ReturnType<typeof readEvent>;
  let answer: Answer = {};
  try {
    const fields = parseFields(readInput());
    const guest = name === 'claude' ? guestOf(fields) : undefined;
    if (guest) [client, reply] = [guest.protocol, replyInJson];
    event = readEvent(client, fields, eventName);
    if (!event) return reply(checkedNothing(`standard input is no event that it knows from ${name}`));

    const state = new State(event.cwd, event.session);
    // An event that the guest's own settings cover, or for a plugin the project's, needs no second answer.
    const root = process.env[`${guest?.name.toUpperCase()}_PROJECT_DIR`] ?? state.root;
    if (guest && hasHook(path.join(root, clients[guest.name].settingsFile), guest.name, event)) return reply({});
    if (typeof options.rival === 'string' && hasHook(options.rival, name, event, fields.tool_name)) return reply({});
    if (event.kind === 'compaction') state.remember({ briefDue: 'compaction' });
    if (mayConcernUs(event, state, preset))
      answer = await (await loadAnswer()).answer(event, { client, state, preset });
  } catch (error) {
    // Only the error's code is shown, since the redactor may be what failed to load.
    const { code, name: kind } = error as NodeJS.ErrnoException;
    answer = checkedNothing(`it failed with ${code ?? kind}`);
  }
  return reply(answer, client, event);
}

/** Whether a client's settings run us for this event and tool. */
function hasHook(file: string, client: ClientName, { name, moment }: AgentEvent, tool?: unknown): boolean {
  const { hooks } = clients[client];
  const { event } = hooks.find((it) => it.event === name) ?? hooks.find((it) => it.moment === moment)!;
  const entries = asFields(parseFields(readText(file)).hooks)[event];
  return (Array.isArray(entries) ? entries : []).some((entry) => {
    const matcher = asString(asFields(entry).matcher) ?? '*';
    // Only names are understood. Under any other matcher, a second answer is better than none.
    const fits = typeof tool !== 'string' || matcher === '*' || matcher.split(/[()|^$]/).includes(tool);
    return fits && /handoff-lint/.test(JSON.stringify(entry)) && JSON.stringify(entry).includes(` hook ${client}`);
  });
}

function readOptions(args: string[]) {
  const text = { type: 'string' } as const;
  const options = { json: { type: 'boolean' }, preset: text, event: text, rival: text } as const;
  const { values, positionals } = process.getBuiltinModule('node:util').parseArgs({ args, options, strict: false });
  const { json, preset, event, rival, ...unknown } = values;
  const isWrong = positionals.length > 1 || Object.keys(unknown).length > 0 || preset === true || event === true;
  return { name: positionals[0] ?? '', json, preset: preset as string | undefined, event, rival, isWrong };
}
