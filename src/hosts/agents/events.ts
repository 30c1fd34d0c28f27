import path from 'node:path';
import { asString, type Fields } from '../../base/fields.ts';
import { nativePath } from '../../project/files.ts';
import type { Moment, Protocol, ToolCall } from './clients/client.ts';

type Call<Kind> = Omit<Extract<ToolCall, { kind: Kind }>, 'kind'>;

/** `name` is the client's own name for the event, which a reply has to repeat. */
export type AgentEvent = { name: string; moment: Moment; cwd: string; session?: string; isSubagents?: boolean } & (
  | { kind: 'start'; source?: string }
  | { kind: 'prompt'; text: string; isFromSystem: boolean }
  | ({ kind: 'before-write' } & Call<'write'>)
  | ({ kind: 'after-write' } & Call<'write'>)
  | ({ kind: 'after-shell'; durationMs?: number } & Call<'shell'>)
  | { kind: 'stop'; alreadyBlocked: boolean; hasBackgroundWork: boolean }
  | { kind: 'compaction' | 'other' }
);

export type EventOf<Kind extends AgentEvent['kind']> = Extract<AgentEvent, { kind: Kind }>;

/** Whatever is not understood gives `undefined`, which must never block the agent. */
export function readEvent(client: Protocol, given: Fields, name = given.hook_event_name): AgentEvent | undefined {
  const usual = Object.entries(client.usualFields?.(given) ?? {}).filter(([, value]) => value !== undefined);
  const fields = { ...given, ...Object.fromEntries(usual) };
  const hook = client.hooks.find(({ event }) => event === name);
  if (!hook) return undefined;
  const cwd = path.resolve(nativePath(asString(fields.cwd) ?? ''));
  const session = asString(fields.session_id ?? fields.sessionId);
  const { moment } = hook;
  const common = { name: hook.event, moment, cwd, session, isSubagents: Boolean(fields.agent_id) };
  if (moment === 'start') return { ...common, kind: moment, source: asString(fields.source) };
  if (moment === 'prompt')
    return { ...common, kind: moment, text: asString(fields.prompt) ?? '', isFromSystem: fields.source === 'system' };
  if (moment === 'stop') {
    const hasBackgroundWork = Array.isArray(fields.background_tasks) && fields.background_tasks.length > 0;
    return { ...common, kind: moment, alreadyBlocked: Boolean(fields.stop_hook_active), hasBackgroundWork };
  }
  if (moment === 'compaction') return { ...common, kind: moment };

  if (typeof (fields.tool_name ?? fields.toolName) !== 'string') return undefined;
  const call = client.readCall(fields, cwd);
  const isBefore = moment === 'before-tool';
  const durationMs = typeof fields.duration_ms === 'number' ? fields.duration_ms : undefined;
  if (call?.kind === 'shell' && !isBefore) return { ...common, ...call, kind: 'after-shell', durationMs };
  if (call?.kind !== 'write') return { ...common, kind: 'other' };
  const isUnderstood = (isBefore ? call.changes : call.paths).length > 0;
  return isUnderstood ? { ...common, ...call, kind: isBefore ? 'before-write' : 'after-write' } : undefined;
}
