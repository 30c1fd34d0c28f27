import path from 'node:path';
import { asString, type Fields } from '../../base/fields.ts';
import type { Protocol, ToolCall } from './clients/client.ts';

type Call<Kind> = Omit<Extract<ToolCall, { kind: Kind }>, 'kind'>;

/** `name` is the client's own name for the event, which a reply has to repeat. */
export type AgentEvent = { name: string; cwd: string; session?: string } & (
  | { kind: 'start'; source?: string }
  | { kind: 'prompt'; text: string }
  | ({ kind: 'before-write' } & Call<'write'>)
  | ({ kind: 'after-write' } & Call<'write'>)
  | ({ kind: 'after-shell' } & Call<'shell'>)
  | { kind: 'stop'; alreadyBlocked: boolean }
  | { kind: 'compaction' | 'other' }
);

export type EventOf<Kind extends AgentEvent['kind']> = Extract<AgentEvent, { kind: Kind }>;

/** Whatever is not understood gives `undefined`, which must never block the agent. */
export function readEvent(client: Protocol, fields: Fields, name = fields.hook_event_name): AgentEvent | undefined {
  const hook = client.hooks.find(({ event }) => event === name);
  if (!hook) return undefined;
  const cwd = path.resolve(asString(fields.cwd) ?? '');
  const common = { name: hook.event, cwd, session: asString(fields.session_id ?? fields.sessionId) };
  const { moment } = hook;
  if (moment === 'start') return { ...common, kind: moment, source: asString(fields.source) };
  if (moment === 'prompt') return { ...common, kind: moment, text: asString(fields.prompt) ?? '' };
  if (moment === 'stop') return { ...common, kind: moment, alreadyBlocked: Boolean(fields.stop_hook_active) };
  if (moment === 'compaction') return { ...common, kind: moment };

  if (typeof (fields.tool_name ?? fields.toolName) !== 'string') return undefined;
  const call = client.readCall(fields, cwd);
  const isBefore = moment === 'before-tool';
  if (call?.kind === 'shell' && !isBefore) return { ...common, ...call, kind: 'after-shell' };
  if (call?.kind !== 'write') return { ...common, kind: 'other' };
  const isUnderstood = (isBefore ? call.changes : call.paths).length > 0;
  return isUnderstood ? { ...common, ...call, kind: isBefore ? 'before-write' : 'after-write' } : undefined;
}
