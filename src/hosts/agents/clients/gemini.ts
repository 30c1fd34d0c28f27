import fs from 'node:fs';
import path from 'node:path';
import { asFields, asString, type Fields } from '../../../base/fields.ts';
import { endingAt, fileCall, shellCall } from './calls.ts';
import { AMPLE, usualReplies } from './claude.ts';
import type { Client } from './client.ts';

// No rootVariable: Gemini CLI pastes $GEMINI_PROJECT_DIR in already quoted, which breaks inside double quotes.
export const gemini: Client = {
  ...usualReplies,
  hooks: [
    { event: 'SessionStart', moment: 'start' },
    { event: 'BeforeAgent', moment: 'prompt' },
    { event: 'BeforeTool', moment: 'before-tool', matcher: '^(write_file|replace)$' },
    { event: 'AfterTool', moment: 'after-tool', matcher: '^(write_file|replace)$' },
    { event: 'AfterTool', moment: 'after-tool', matcher: '^run_shell_command$' },
    { event: 'AfterAgent', moment: 'stop' },
    // As `auto` it comes before every request, whether or not anything is compacted.
    { event: 'PreCompress', moment: 'compaction', matcher: 'manual' },
  ],
  readCall(fields, cwd) {
    const input = asFields(fields.tool_input);
    if (fields.tool_name === 'write_file') return fileCall(input, cwd, true);
    if (fields.tool_name === 'replace') return { ...fileCall(input, cwd), sought: soughtBy(input, cwd) };
    if (fields.tool_name !== 'run_shell_command') return undefined;
    return shellCall(input, () => {
      const status = input.is_background ? undefined : statusIn(asFields(fields.tool_response));
      return endingAt(path.resolve(cwd, asString(input.dir_path) ?? ''), status);
    });
  },
  refuseWrite: (reason) => ({ decision: 'deny', reason }),
  room: AMPLE,
  deafStart: 'clear',
  forgetsBlock: true,
  settingsFile: '.gemini/settings.json',
  settingsAllowComments: true,
  launcherFile: '.gemini/hooks/handoff-lint.cjs',
  skillsFolder: '.agents/skills',
  entryFor: (matcher, lineFor, seconds) => ({
    matcher,
    hooks: [{ type: 'command', command: lineFor(), timeout: seconds * 1000 }],
  }),
  activation:
    'Restart Gemini CLI in the root of the project, and trust the folder: started in a subfolder, it runs none of these hooks.',
};

function soughtBy({ file_path: given }: Fields, cwd: string): string | undefined {
  const isLost = typeof given === 'string' && !path.isAbsolute(given) && !fs.existsSync(path.resolve(cwd, given));
  return isLost ? given : undefined;
}

/** Reads the lines between the output and the process group's. A command can print their like itself. */
function statusIn({ llmContent, returnDisplay }: Fields): number | undefined {
  const text = asString(llmContent) ?? '';
  const end = text.lastIndexOf('\nProcess Group PGID: ');
  if (end < 0) return undefined;
  const output = `Output: ${asString(returnDisplay) ?? ''}`;
  const start = text.indexOf(output);
  const rest = start >= 0 && start + output.length <= end ? text.slice(start + output.length, end) : text.slice(0, end);
  const last = /\n(.*)$/.exec(rest.replace(/\nBackground PIDs: .*$/, ''))?.[1] ?? '';
  if (!/^(?:Exit Code|Signal|Error): /.test(last)) return 0;
  const status = /^Exit Code: (\d+)$/.exec(last)?.[1];
  const mayBePrinted = start < 0 && output.trimEnd().endsWith(last);
  return status && !mayBePrinted ? Number(status) : undefined;
}
