import { Project } from '../../project/project.ts';
import { type Status, statusOf } from '../../workflow/status.ts';
import { loadPreset } from '../../workflow/load-preset.ts';
import { asksForJson, readArguments } from '../arguments.ts';
import { print, printJson } from '../output.ts';

export async function run(args: string[]): Promise<number> {
  const { values } = readArguments(args, [], {
    format: { type: 'string', default: 'text' },
    preset: { type: 'string' },
  });
  const isJson = asksForJson(values.format);
  const status = statusOf(new Project({ preset: await loadPreset(values.preset) }));
  if (isJson) printJson(status);
  else print([verdictOf(status), ...status.reasons.map((reason) => `- ${reason}`)].join('\n'));
  return 0;
}

function verdictOf({ needed, certain }: Status): string {
  if (!certain) return 'Cannot tell whether a handoff is needed. Write one if any work is unfinished.';
  if (needed) return 'A handoff is needed.';
  return `No handoff is needed: there is no tracked change, new source file or open step in a to-do list.
The context can be cleared, unless a note is out of date or there is a failed approach or an open question to record.`;
}
