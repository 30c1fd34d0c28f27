import { changedHandoffs } from '../../project/catalog/changed.ts';
import { searchFolder } from '../../project/catalog/search.ts';
import { statOf } from '../../project/files.ts';
import { errorsIn } from '../../workflow/lint.ts';
import type { EventOf } from './events.ts';
import { joinLines, lintHandoffs, listFindings } from './findings.ts';
import { describeLosses } from './notes-watch.ts';
import { reminder } from './reminder.ts';
import { type Answer, BEFORE_STOP } from './replies.ts';
import { type Scene, notesAt } from './scene.ts';

/** Catches what no other hook saw, and what the agent was told and left. */
export function atStop(scene: Scene, event: EventOf<'stop'>): Answer {
  const { project, watch } = scene;
  // Where git cannot tell, every handoff may have changed.
  const changed =
    changedHandoffs(project, scene.onProblem) ??
    searchFolder(project, project.repositoryAt(project.cwd)?.root ?? project.cwd);
  const notes = notesAt(scene, [...changed, ...watch.files]);
  // Git does not list a file that it ignores far down a tree, though the agent may have written one there.
  const differing = notes.filter(
    ({ path }) => statOf(path!) && (changed.includes(path!) || !project.repositoryOf(path!)?.fileAt('HEAD', path!)),
  );
  const linted = lintHandoffs(differing, errorsIn);
  watch.look(notes, watch.isAgentsTurn ? 'agent' : 'unknown');
  // What cannot be said now waits for the next turn.
  const losses = hasBlocked(scene, event) ? [] : watch.takeDue(notes);

  const findings = listFindings(
    watch.letThrough(linted).map(({ note, messages }) => {
      const isTold = losses.some((loss) => loss.note.path === note.path);
      const errors = messages.filter((it) => it.severity === 'error' && !(isTold && it.ruleId === 'manual-notes-kept'));
      return { note, messages: errors };
    }),
  );
  const faults = joinLines(describeLosses(losses), findings);
  return faults ? { refusal: `${BEFORE_STOP}, mend the handoff, or tell the user why not.\n${faults}` } : {};
}

/** Lets a stop be refused once in a turn, never in a loop. A turn that does end may bring the reminder. */
export function endOfTurn(scene: Scene, event: EventOf<'stop'>, answer: Answer): Answer {
  const { project, state, watch } = scene;
  const { refusal, ...rest } = answer;
  const isNews = refusal !== undefined && !hasBlocked(scene, event);
  const blocks = isNews && (!mustRemember(scene, event) || state.remember({ hasBlocked: true }));
  watch.isAgentsTurn = blocks && watch.isAgentsTurn;
  if (blocks) return answer;
  if (state.session.hasBlocked) state.remember({ hasBlocked: false });
  return { ...rest, notice: isNews ? refusal : reminder(project, state) };
}

function hasBlocked(scene: Scene, event: EventOf<'stop'>): boolean {
  return event.alreadyBlocked || (mustRemember(scene, event) && scene.state.session.hasBlocked === true);
}

function mustRemember({ client }: Scene, { session }: EventOf<'stop'>): boolean {
  return client.forgetsBlock === true && session !== undefined;
}
