import path from 'node:path';
import { asFields, asString, type Fields } from '../../../base/fields.ts';
import { parseCommands } from '../../../shell/command.ts';
import type { Room } from '../../../workflow/resume/fit.ts';
import { fileCall, shellCall } from './calls.ts';
import type { Client, Ending, Hook } from './client.ts';

const WRITE_TOOLS = ['Write', 'Edit', 'MultiEdit'];

/** Claude Code's names for the events, which others have taken over. */
export function usualHooks(writeTools: string[], others = ''): Hook[] {
  const matcher = `^(${writeTools.join('|')})$${others}`;
  return [
    { event: 'SessionStart', moment: 'start' },
    { event: 'UserPromptSubmit', moment: 'prompt' },
    { event: 'PreToolUse', moment: 'before-tool', matcher },
    { event: 'PostToolUse', moment: 'after-tool', matcher },
    { event: 'PostToolUse', moment: 'after-tool', matcher: '^Bash$' },
    { event: 'Stop', moment: 'stop' },
  ];
}

/** For a client that cuts nothing. More would crowd out the work itself. */
export const AMPLE: Room = { most: 50_000, sizeOf: (text) => text.length };

export const usualReplies = {
  room: { ...AMPLE, most: 9900 },
  refuseWrite: (reason) => ({
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: reason },
  }),
  refuseStop: (reason) => ({ decision: 'block', reason }),
  // Codex drops a reply with any field that it does not know.
  addContext: (hookEventName, additionalContext) => ({ hookSpecificOutput: { hookEventName, additionalContext } }),
} satisfies Partial<Client>;

export const claude: Client = {
  ...usualReplies,
  hooks: [
    // Cursor runs these settings too, and has the tools Delete and Shell.
    ...usualHooks(WRITE_TOOLS, '|^Delete$'),
    { event: 'PostToolUseFailure', moment: 'after-tool', matcher: '^Bash$' },
    { event: 'PostToolUse', moment: 'after-tool', matcher: '^PowerShell$|^Shell$' },
    { event: 'PostToolUseFailure', moment: 'after-tool', matcher: '^PowerShell$' },
    // For Copilot CLI, which runs these settings too and has no start after compaction.
    { event: 'PreCompact', moment: 'compaction' },
  ],
  readCall: (fields, cwd) => readCall(fields, cwd, (command) => endingOf(fields, command, cwd)),
  settingsFile: '.claude/settings.json',
  launcherFile: '.claude/hooks/handoff-lint.cjs',
  skillsFolder: '.claude/skills',
  // With the braces, Claude Code also translates it for PowerShell.
  rootVariable: '${CLAUDE_PROJECT_DIR}',
  activation: 'Start Claude Code in the root of the project: started in a subfolder, it runs none of these hooks.',
};

/** Taken to send what Claude Code does. How its commands end has not been seen, so none is recorded. */
export const codebuddy: Client = {
  ...usualReplies,
  hooks: usualHooks(WRITE_TOOLS),
  readCall: (fields, cwd) => readCall(fields, cwd, () => undefined),
  settingsFile: '.codebuddy/settings.json',
  launcherFile: '.codebuddy/hooks/handoff-lint.cjs',
  skillsFolder: '.codebuddy/skills',
  rootVariable: '$CODEBUDDY_PROJECT_DIR',
  hasPosixShell: true,
  activation: 'Restart CodeBuddy, or approve the hooks under /hooks. They are untried in CodeBuddy itself.',
};

function readCall(fields: Fields, cwd: string, ending: (command: string) => Ending | undefined) {
  const input = asFields(fields.tool_input);
  if (fields.tool_name === 'Bash' || fields.tool_name === 'PowerShell') return shellCall(input, ending);
  return WRITE_TOOLS.includes(fields.tool_name as string) ? fileCall(input, cwd) : undefined;
}

function endingOf(fields: Fields, command: string, cwd: string): Ending | undefined {
  if (asFields(fields.tool_input).run_in_background) return undefined;
  if (fields.hook_event_name === 'PostToolUseFailure') {
    const status = /^Exit code (\d+)(?:\n|$)/.exec(asString(fields.error) ?? '')?.[1];
    return status && !fields.is_interrupt ? { status: Number(status), folder: startOf(command, cwd) } : undefined;
  }
  const { stdout, interrupted, backgroundTaskId, returnCodeInterpretation } = asFields(fields.tool_response);
  // An interpretation stands for a status other than 0, such as grep's 1.
  const isPass = typeof stdout === 'string' && !interrupted && !backgroundTaskId && !returnCodeInterpretation;
  return isPass ? { status: 0, folder: startOf(command, cwd) } : undefined;
}

/** The event's folder has followed the line's `cd`s if the shell got to its end, so those are undone. */
function startOf(command: string, cwd: string): string {
  const move = path.resolve('/', parseCommands(command).at(-1)?.folder ?? '.').slice(path.resolve('/').length - 1);
  return move !== path.sep && cwd.endsWith(move) ? cwd.slice(0, -move.length) || path.sep : cwd;
}
