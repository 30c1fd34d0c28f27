import path from 'node:path';
import noSecrets from '../../../rules/no-secrets.ts';
import { joinLines } from '../../base/text.ts';
import type { LintMessage } from '../../engine/run-rule.ts';
import { changedHandoffs } from '../../project/catalog/changed.ts';
import { statOf } from '../../project/files.ts';
import type { Note } from '../../project/note.ts';
import { recordShellLine } from '../../project/runs/runs.ts';
import { holdsCheck } from '../../shell/checks.ts';
import { errorsIn } from '../../workflow/lint.ts';
import { type HookContext, isOwnWork, lintHandoffs, listFindings, notesAt, writtenHandoffs } from './context.ts';
import type { EventOf } from './events.ts';
import { describeLosses } from './notes-watch.ts';
import { hasMovedIn, hasWatchedFileChanged, newNotesNamedBy } from './relevance.ts';
import { type Answer, PREFIX } from './replies.ts';
import { beginTurn, withDueBrief } from './start.ts';

const CHECKED =
  'handoff-lint checked what you wrote. Errors must be mended before you finish; warnings are for you to judge.';

export function afterWrite(hook: HookContext, event: EventOf<'after-write'>): Answer {
  const { project, watch } = hook;
  const files = writtenHandoffs(project, event).map(({ file }) => file);
  const notes = notesAt(hook, files);
  const linted = lintHandoffs(notes.filter(({ path }) => statOf(path!)));
  const losses = describeLosses(watch.look(notes, 'agent'));
  watch.credit(notes);
  const findings = listFindings(watch.letThrough(linted));
  return withDueBrief(hook, joinLines(losses && PREFIX + losses, findings && `${CHECKED}\n${findings}`));
}

/** Records how a check ended, and tells of a secret that the command wrote or manual notes that it took away. */
export function afterShell(hook: HookContext, event: EventOf<'after-shell'>): Answer {
  const { project, state, watch } = hook;
  const { command, ending, durationMs } = event;
  const end = holdsCheck(command) ? ending() : undefined;
  const began = durationMs === undefined ? undefined : Date.now() - durationMs;
  if (end) recordShellLine(project, command, end.folder, end.status, began);
  if (hasMovedIn(event, state)) beginTurn(hook, 'prompted', 'unknown');
  const named = newNotesNamedBy(event, state);
  if (named.length === 0 && !hasWatchedFileChanged(state)) return withDueBrief(hook, undefined);
  // A file that is gone may have been moved.
  const others = watch.files.every(statOf) ? [] : (changedHandoffs(project, hook.onProblem) ?? []);
  const notes = notesAt(hook, [...watch.files, ...named, ...others]);
  const written = notes.filter((it) => watch.isOutdated(it) && isOwnWork(hook, it));
  const leaking = written.filter((it) => it.markdown?.source.secrets.length);
  const secretsIn = (note: Note): LintMessage[] => errorsIn(note).filter(({ ruleId }) => ruleId === noSecrets.meta.id);
  const told = joinLines(describeLosses(watch.look(notes, 'agent')), listFindings(lintHandoffs(leaking, secretsIn)));
  // Any other may be the work of a session beside this one.
  watch.credit(
    written.filter((it) => command.includes(path.basename(it.path!)) || /handoff-lint\S* save\b/.test(command)),
  );
  return withDueBrief(hook, told && PREFIX + told);
}
