import { handoffStatus, type HandoffStatus } from '../../workflow/status.ts';
import { readCommand } from '../arguments.ts';

export async function run(args: string[]): Promise<number> {
  const { project, output } = await readCommand(args, [], ['format', 'preset']);
  return output(handoffStatus(project), (it) =>
    [verdictOf(it), ...it.reasons.map((reason) => `- ${reason}`)].join('\n'),
  );
}

function verdictOf({ needed, certain }: HandoffStatus): string {
  if (!certain) return 'Cannot tell whether a handoff is needed. Write one if any work is unfinished.';
  if (needed) return 'A handoff is needed.';
  return `No handoff is needed: there is no tracked change, new source file or open step in a to-do list.
The context can be cleared, unless a note is out of date or there is a failed approach or an open question to record.`;
}
