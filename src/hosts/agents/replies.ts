import { asJsonEscape } from '../../base/text.ts';
import type { Protocol } from './clients/client.ts';
import type { AgentEvent } from './events.ts';

/** What the hook has to say, already redacted. Nothing here approves a tool call: that would skip the user's prompt. */
export interface Answer {
  /** Why a write, or the end of a turn, is stopped. */
  refusal?: string;
  /** For the model. */
  context?: string;
  /** For the user. */
  notice?: string;
  /** What was not checked, and why. For both, and blocks nothing. */
  problem?: string;
}

/** What the hook's process prints and exits with. */
export interface Reply {
  exitCode: 0 | 1 | 2;
  stdout: string;
  stderr: string;
}

/** Of any reply but context, for which each client has its own room. */
const MOST_BYTES = 9000;
/** Also keeps a refusal from being empty or valid JSON, which Gemini CLI would not take as one. */
export const PREFIX = 'handoff-lint: ';
/** Opens each refusal of a stop. */
export const BEFORE_STOP = 'before you stop';
const LONG_REPLY = 16_000;
const CUT_NOTICE = '\n… (cut short; run handoff-lint for the rest)';
const TAKES_CONTEXT = new Set<unknown>(['start', 'prompt', 'after-write', 'after-shell']);

export function checkedNothing(cause: string): Answer {
  return { problem: `the hook checked nothing: ${cause}` };
}

/** A refusal is exit 2 and a problem exit 1, with the text on standard error. */
export function replyByStatus(answer: Answer, client?: Protocol, event?: AgentEvent): Reply {
  const { refusal, context, problem } = answer;
  if (!refusal && (context?.trim() || !problem)) return replyInJson(answer, client, event);
  return { exitCode: refusal ? 2 : 1, stdout: '', stderr: `${textOf(refusal, problem)}\n` };
}

/** Always exit 0: PowerShell turns 2 into 1, and Copilot CLI takes any other status for a refusal with no reason. */
export function replyInJson(
  { refusal, context, notice, problem }: Answer,
  client?: Protocol,
  event?: AgentEvent,
): Reply {
  const reason = refusal && textOf(refusal, problem);
  const told = reason ?? [problem && PREFIX + problem, context].filter((it) => it?.trim()).join('\n');
  const output = {
    ...(reason && event?.kind === 'stop' && client?.refuseStop?.(reason)),
    ...(reason && event?.kind === 'before-write' && client?.refuseWrite(reason)),
    ...(told &&
      TAKES_CONTEXT.has(event?.kind) &&
      client?.addContext(event!.name, client.room.sizeOf(told) > client.room.most ? cutShort(told) : told)),
    ...((notice ?? problem) && { systemMessage: textOf(problem, notice) }),
  };
  const json = Object.keys(output).length > 0 ? `${JSON.stringify(output)}\n` : '';
  // Gemini CLI decodes a long reply in pieces, and would break a character in two.
  const stdout = json.length > LONG_REPLY ? json.replace(/[^\0-\x7f]/g, asJsonEscape) : json;
  return { exitCode: 0, stdout, stderr: '' };
}

function textOf(...parts: (string | undefined)[]): string {
  return cutShort(PREFIX + parts.filter(Boolean).join('\n'));
}

/** Cuts at the end of a line where one is near, and never inside a character. */
export function cutShort(text: string, most = MOST_BYTES): string {
  if (Buffer.byteLength(text) <= most) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(most - Buffer.byteLength(CUT_NOTICE)));
  const lineEnd = text.lastIndexOf('\n', read);
  return text.slice(0, lineEnd > read / 2 ? lineEnd : read) + CUT_NOTICE;
}
