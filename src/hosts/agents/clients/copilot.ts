import { asFields, asString, type Fields, parseFields } from '../../../base/fields.ts';
import { fileCall, patchCall, shellCall } from './calls.ts';
import { AMPLE, claude, usualReplies } from './claude.ts';
import type { Client, Protocol, ToolCall } from './client.ts';

const WRITE_TOOLS = 'create|edit|apply_patch';

export const copilot: Client = {
  hooks: [
    { event: 'sessionStart', moment: 'start' },
    { event: 'userPromptSubmitted', moment: 'prompt' },
    { event: 'preToolUse', moment: 'before-tool', matcher: `${WRITE_TOOLS}|str_replace_editor` },
    { event: 'postToolUse', moment: 'after-tool', matcher: `${WRITE_TOOLS}|bash|powershell|str_replace_editor` },
    { event: 'agentStop', moment: 'stop' },
    { event: 'preCompact', moment: 'compaction' },
  ],
  readCall: ({ toolName, toolArgs, toolResult }, cwd) =>
    readCall(toolName, toolArgs, asFields(toolResult).textResultForLlm, cwd),
  refuseWrite: (reason) => ({ permissionDecision: 'deny', permissionDecisionReason: reason }),
  refuseStop: claude.refuseStop,
  addContext: (_, additionalContext) => ({ additionalContext }),
  room: AMPLE,
  settingsFile: '.github/hooks/handoff-lint.json',
  launcherFile: '.github/hooks/handoff-lint.cjs',
  skillsFolder: '.agents/skills',
  emptySettings: { version: 1 },
  entryFor: (matcher, lineFor, timeoutSec) => ({
    type: 'command',
    matcher,
    bash: lineFor(),
    powershell: lineFor(false),
    timeoutSec,
  }),
  hasPosixShell: true,
  activation: 'Restart Copilot CLI, and trust the root of the project.',
};

/** Copilot CLI runs Claude Code's settings too: with that client's names, but its own input. */
export const copilotAsClaude: Protocol = {
  ...usualReplies,
  hooks: claude.hooks,
  readCall: ({ tool_name: tool, tool_input: input, tool_result: result }, cwd) =>
    readCall(tool, input, asFields(result).text_result_for_llm, cwd),
  room: AMPLE,
  addContext: (event, text) => ({ ...claude.addContext(event, text), ...copilot.addContext(event, text) }),
};

/** A Claude Code that was started from Copilot's shell inherits the variable, but names a transcript in every event. */
export function isFromCopilot({ session_id: session, transcript_path: transcript }: Fields): boolean {
  return Boolean(process.env.COPILOT_CLI) && !asString(transcript)?.endsWith(`${String(session)}.jsonl`);
}

function readCall(tool: unknown, given: unknown, result: unknown, cwd: string): ToolCall | undefined {
  // A patch is a bare string, and other input may come as JSON in a string.
  const isPatch = typeof given === 'string' && !given.trimStart().startsWith('{');
  const input = typeof given === 'string' ? parseFields(given) : asFields(given);
  if (/^(?:bash|powershell)$/i.test(asString(tool) ?? '')) {
    return shellCall(input, () => {
      const status = /<shellId: \S+ completed with exit code (\d+)>\s*$/.exec(asString(result) ?? '')?.[1];
      return status ? { status: Number(status), folder: cwd } : undefined;
    });
  }
  if (!/^(?:create|write|edit|apply_patch|str_replace_editor)$/i.test(asString(tool) ?? '')) return undefined;
  if (isPatch) return patchCall(given, cwd);
  if (input.command === 'view') return undefined;
  const { path: file_path, file_text: content, old_str: old_string, new_str: new_string = '' } = input;
  // An insertion fits no old text, and so its words alone are checked.
  if (input.command === 'insert')
    return fileCall({ file_path, old_string: '', new_string: input.insert_text ?? new_string }, cwd);
  return fileCall({ file_path, content, old_string, new_string, ...input }, cwd);
}
