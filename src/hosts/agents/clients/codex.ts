import fs from 'node:fs';
import path from 'node:path';
import { asFields, asString, type Fields, parseFields } from '../../../base/fields.ts';
import { endingAt, patchCall, shellCall } from './calls.ts';
import { usualHooks, usualReplies } from './claude.ts';
import type { Client, Ending } from './client.ts';

/** A command's record holds its output, and is among the transcript's last. */
const TAIL_BYTES = 8 * 2 ** 20;

export const codex: Client = {
  ...usualReplies,
  room: { most: 9900, sizeOf: (text) => Buffer.byteLength(text) },
  hooks: usualHooks(['apply_patch']),
  readCall(fields, cwd) {
    const input = asFields(fields.tool_input);
    if (fields.tool_name === 'Bash') return shellCall(input, () => endingOf(fields, cwd));
    return fields.tool_name === 'apply_patch' ? patchCall(input.command, cwd) : undefined;
  },
  settingsFile: '.codex/hooks.json',
  launcherFile: '.codex/hooks/handoff-lint.cjs',
  skillsFolder: '.agents/skills',
  activation: 'Codex skips these hooks until you trust the project and approve them under /hooks.',
};

/** The event has the bare output, so the status comes from the transcript. */
function endingOf({ tool_use_id: id, transcript_path: transcript }: Fields, cwd: string): Ending | undefined {
  if (typeof id !== 'string' || typeof transcript !== 'string') return undefined;
  const item = lastLinesOf(transcript)
    .filter((line) => line.includes(id))
    .map((line) => asFields(asFields(parseFields(line).payload).item))
    .findLast((it) => it.id === id);
  const given = asString(item?.cwd) ?? '';
  const folder = given.startsWith('file:') ? process.getBuiltinModule('node:url').fileURLToPath(given) : given;
  return endingAt(path.resolve(cwd, folder), item?.exit_code);
}

function lastLinesOf(file: string): string[] {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) return [];
  const tail = Buffer.alloc(Math.min(stats.size, TAIL_BYTES));
  const descriptor = fs.openSync(file, 'r');
  fs.readSync(descriptor, tail, 0, tail.length, stats.size - tail.length);
  fs.closeSync(descriptor);
  return tail.toString().split('\n');
}
