import type { AgentEvent } from './events.ts';

/** What the hook's process prints and exits with. No reply approves a tool call: that would skip the user's prompt. */
export interface Reply {
  exitCode: 0 | 1 | 2;
  stdout: string;
  stderr: string;
}

/** Claude Code and Codex cut a hook's text at about 10,000 characters. */
const maxBytes = 9000;
const cutNotice = '\n… (cut short; run handoff-lint for the rest)';

export const silence: Reply = { exitCode: 0, stdout: '', stderr: '' };

/** Stops a write, or the end of a turn. `reason` must already be redacted. */
export function block(reason: string): Reply {
  // The prefix also keeps the text from being empty or valid JSON, which Gemini CLI would not take as a refusal.
  return { exitCode: 2, stdout: '', stderr: `${shorten(`handoff-lint: ${reason}`)}\n` };
}

/** Tells the user that nothing was checked, and blocks nothing. `problem` must already be redacted. */
export function giveUp(problem: string): Reply {
  return { exitCode: 1, stdout: '', stderr: `${shorten(`handoff-lint: the hook checked nothing: ${problem}`)}\n` };
}

/** Hands text to the agent after a write or at the start. `text` must already be redacted. */
export function addContext(event: Extract<AgentEvent, { kind: 'after-write' | 'start' }>, text: string): Reply {
  if (text.trim() === '') return silence;
  // Codex rejects any field that it does not know.
  const output = { hookSpecificOutput: { hookEventName: event.name, additionalContext: shorten(text) } };
  return { exitCode: 0, stdout: `${JSON.stringify(output)}\n`, stderr: '' };
}

/** Cuts at the end of a line where one is near, and never inside a character. */
function shorten(text: string): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(maxBytes - Buffer.byteLength(cutNotice)));
  const lineEnd = text.lastIndexOf('\n', read);
  return text.slice(0, lineEnd > read / 2 ? lineEnd : read) + cutNotice;
}
