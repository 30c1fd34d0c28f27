import { changedHandoffs } from '../../project/catalog/changed.ts';
import { statOf } from '../../project/files.ts';
import { recordShellLine } from '../../project/runs/runs.ts';
import { holdsCheck } from '../../shell/checks.ts';
import { type HookContext, notesAt, writtenHandoffs } from './context.ts';
import type { EventOf } from './events.ts';
import { joinLines, lintHandoffs, listFindings } from './findings.ts';
import { describeLosses } from './notes-watch.ts';
import { hasWatchedFileChanged } from './relevance.ts';
import { type Answer, PREFIX } from './replies.ts';
import { dueBrief } from './start.ts';

const CHECKED =
  'handoff-lint checked what you wrote. Errors must be mended before you finish; warnings are for you to judge.';

export function afterWrite(hook: HookContext, event: EventOf<'after-write'>): Answer {
  const { project, watch } = hook;
  const files = writtenHandoffs(project, event).map(({ file }) => file);
  const notes = notesAt(hook, files);
  const linted = lintHandoffs(notes.filter(({ path }) => statOf(path!)));
  const losses = describeLosses(watch.look(notes, 'agent'));
  const findings = listFindings(watch.letThrough(linted));
  return withDueBrief(hook, joinLines(losses && PREFIX + losses, findings && `${CHECKED}\n${findings}`));
}

/** Records how a check ended, and tells of notes that the command took away. */
export function afterShell(hook: HookContext, { command, ending }: EventOf<'after-shell'>): Answer {
  const { project, state, watch } = hook;
  const end = holdsCheck(command) ? ending() : undefined;
  if (end) recordShellLine(project, command, end.folder, end.status);
  if (!hasWatchedFileChanged(state)) return withDueBrief(hook, undefined);

  // A file that is gone may have been moved.
  const others = watch.files.every(statOf) ? [] : (changedHandoffs(project, hook.onProblem) ?? []);
  const losses = describeLosses(watch.look(notesAt(hook, [...watch.files, ...others]), 'agent'));
  return withDueBrief(hook, losses && PREFIX + losses);
}

function withDueBrief(hook: HookContext, text: string | undefined): Answer {
  return { context: joinLines(text, dueBrief(hook, text)) };
}
