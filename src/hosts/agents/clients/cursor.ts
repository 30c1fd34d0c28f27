// Read in @cursor/sdk 1.5.3, and never run.
import path from 'node:path';
import { asFields, asString, type Fields, parseFields } from '../../../base/fields.ts';
import { nativePath, realPath } from '../../../project/files.ts';
import { endingAt, fileCall, shellCall } from './calls.ts';
import { usualReplies } from './claude.ts';
import type { Client } from './client.ts';

export const cursor: Client = {
  hooks: [
    { event: 'sessionStart', moment: 'start' },
    { event: 'beforeSubmitPrompt', moment: 'prompt' },
    { event: 'preToolUse', moment: 'before-tool', matcher: '^(Write|Delete)$' },
    { event: 'postToolUse', moment: 'after-tool', matcher: '^(Write|Delete|Shell)$' },
    { event: 'postToolUseFailure', moment: 'after-tool', matcher: '^Shell$' },
    { event: 'stop', moment: 'stop' },
    { event: 'preCompact', moment: 'compaction' },
  ],
  usualFields({ workspace_roots: given, conversation_id, loop_count, status = 'completed', duration }) {
    const roots = [given].flat().flatMap((it) => (typeof it === 'string' ? nativePath(it) : []));
    // A reply would start a turn again that the user has stopped.
    const stop_hook_active = Boolean(loop_count) || status !== 'completed';
    // A hook runs in the root whose settings have it.
    const cwd = roots.find((root) => realPath(root) === process.cwd()) ?? roots[0];
    return { cwd, session_id: conversation_id, stop_hook_active, duration_ms: duration };
  },
  readCall(fields, cwd) {
    const input = asFields(fields.tool_input);
    if (fields.tool_name === 'Shell') {
      const folder = path.resolve(cwd, nativePath(asString(input.cwd) ?? ''));
      return shellCall(input, () => endingAt(folder, statusOf(fields)));
    }
    if (fields.tool_name !== 'Delete') return fields.tool_name === 'Write' ? fileCall(input, cwd) : undefined;
    const call = fileCall(input, cwd);
    return { ...call, changes: call.paths.map((file) => ({ type: 'delete', path: file })) };
  },
  refuseWrite: (reason) => ({ permission: 'deny', user_message: reason }),
  refuseStop: (reason) => ({ followup_message: reason }),
  addContext: (_, text) => ({ additional_context: text }),
  room: usualReplies.room,
  forgetsBlock: true,
  settingsFile: '.cursor/hooks.json',
  launcherFile: '.cursor/hooks/handoff-lint.cjs',
  skillsFolder: '.agents/skills',
  emptySettings: { version: 1 },
  entryFor: (matcher, lineFor, timeout) => ({ command: lineFor(), matcher, timeout }),
  activation: 'Open the root of the project in Cursor. These hooks are untried in Cursor itself.',
};

/** A command that fails may come as a failure of the tool, with its output in place of its status. */
function statusOf({ tool_output: output, failure_type: failure, is_interrupt, error_message: error }: Fields): unknown {
  if (failure === undefined) return (typeof output === 'string' ? parseFields(output) : asFields(output)).exitCode;
  if (failure !== 'error' || is_interrupt) return undefined;
  return Number(/^Command failed with exit code (\d+)$/.exec(asString(error) ?? '')?.[1] ?? 1);
}
