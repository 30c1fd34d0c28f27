import type { Fields } from '../../../base/fields.ts';
import { claude, codebuddy } from './claude.ts';
import type { Client, Protocol } from './client.ts';
import { codex } from './codex.ts';
import { copilot, copilotAsClaude, isFromCopilot } from './copilot.ts';
import { cursor } from './cursor.ts';
import { gemini } from './gemini.ts';
import { opencode } from './opencode.ts';

export const clients = { claude, codex, codebuddy, copilot, cursor, gemini, opencode } satisfies Record<string, Client>;
export type ClientName = keyof typeof clients;

export function isClientName(name: string): name is ClientName {
  return Object.hasOwn(clients, name);
}

/** Another client that runs Claude Code's settings, if the event is from one. */
export function guestOf(fields: Fields): { name: ClientName; protocol: Protocol } | undefined {
  if (fields.cursor_version !== undefined) return { name: 'cursor', protocol: cursor };
  return isFromCopilot(fields) ? { name: 'copilot', protocol: copilotAsClaude } : undefined;
}
