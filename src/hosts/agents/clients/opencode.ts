import path from 'node:path';
import { asFields, asString } from '../../../base/fields.ts';
import { endingAt, fileCall, patchCall, shellCall } from './calls.ts';
import { AMPLE, usualHooks } from './claude.ts';
import type { Client } from './client.ts';

/** Its events come from templates/opencode-plugin.js, which gives them Claude Code's names. */
export const opencode: Client = {
  hooks: [...usualHooks(['write', 'edit', 'apply_patch']), { event: 'PreCompact', moment: 'compaction' }],
  readCall({ tool_name: tool, tool_input: given, exit }, cwd) {
    const input = asFields(given);
    if (tool === 'bash')
      return shellCall(input, () => endingAt(path.resolve(cwd, asString(input.workdir) ?? ''), exit));
    if (tool === 'apply_patch') return patchCall(input.patchText, cwd);
    const edit = { old_string: input.oldString, new_string: input.newString, replace_all: input.replaceAll };
    const usual = { file_path: input.filePath, content: input.content, ...edit };
    return tool === 'write' || tool === 'edit' ? fileCall(usual, cwd) : undefined;
  },
  refuseWrite: (refusal) => ({ refusal }),
  addContext: (_, additionalContext) => ({ additionalContext }),
  room: AMPLE,
  settingsFile: '.opencode/plugins/handoff-lint.js',
  launcherFile: '.opencode/hooks/handoff-lint.cjs',
  skillsFolder: '.agents/skills',
  activation: 'Restart OpenCode. It cannot hold up the end of a turn, so errors that are left then are only shown.',
};
