import path from 'node:path';
import { joinLines } from '../../base/text.ts';
import { uncommittedWork, workIn } from '../../evidence/changed-files.ts';
import { changedHandoffs } from '../../project/catalog/changed.ts';
import { searchFolder } from '../../project/catalog/folders.ts';
import { isCode } from '../../project/file-kinds.ts';
import { statOf } from '../../project/files.ts';
import { nameOfFile } from '../../workflow/excerpts.ts';
import { findHandoffs } from '../../workflow/find-handoff.ts';
import { errorsIn } from '../../workflow/lint.ts';
import { type HookContext, isOwnWork, lintHandoffs, listFindings, notesAt } from './context.ts';
import type { EventOf } from './events.ts';
import { describeLosses } from './notes-watch.ts';
import { mayBeHandoff } from './relevance.ts';
import { type Answer, BEFORE_STOP } from './replies.ts';

/** Keeps a stop quick beside a large folder of build output. */
const MOST_IGNORED_ENTRIES = 15_000;

/** Catches what no other hook saw, and what the agent was told and left. */
export function atStop(hook: HookContext, event: EventOf<'stop'>): Answer {
  const { project, state, watch, turn } = hook;
  const { turnStartedAt: since } = state.session;
  const thorough = { since: since ?? Infinity, most: MOST_IGNORED_ENTRIES };
  // Where git cannot tell, every handoff may have changed.
  const changed =
    changedHandoffs(project, hook.onProblem, { thorough }) ??
    searchFolder(project, project.repositoryAt(project.cwd)?.root ?? project.cwd);
  const committed = [...turn.committedFiles()].filter((it) => mayBeHandoff(it, project.formats));
  const notes = notesAt(hook, [...changed, ...committed, ...watch.files]);
  const differing = notes.filter((note) => (changed.includes(note.path!) ? statOf(note.path!) : isOwnWork(hook, note)));
  const linted = lintHandoffs(differing, errorsIn);
  watch.look(notes, watch.author);
  // What cannot be said now waits for the next turn.
  const losses = hasBlocked(hook, event) ? [] : watch.takeDue(notes);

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
export function endOfTurn(hook: HookContext, event: EventOf<'stop'>, answer: Answer): Answer {
  const { state } = hook;
  const { refusal, ...rest } = answer;
  const isNews = refusal !== undefined && !hasBlocked(hook, event);
  const blocks =
    isNews && hook.client.refuseStop && (!mustRemember(hook, event) || state.remember({ hasBlocked: true }));
  if (blocks) return answer;
  const work = event.isSubagents ? state.session.work : event.hasBackgroundWork ? 'background' : undefined;
  if (state.session.hasBlocked || state.session.work !== work) state.remember({ hasBlocked: false, work });
  return { ...rest, notice: isNews ? refusal : reminder(hook) };
}

function hasBlocked(hook: HookContext, event: EventOf<'stop'>): boolean {
  return event.alreadyBlocked || (mustRemember(hook, event) && hook.state.session.hasBlocked === true);
}

function mustRemember({ client }: HookContext, { session }: EventOf<'stop'>): boolean {
  return client.forgetsBlock === true && session !== undefined;
}

/** Once in a conversation: it has changed code in a project that keeps a handoff, and left that as it was. */
function reminder({ project, state, turn }: HookContext): string | undefined {
  const { startedAt, turnStartedAt, hasReminded } = state.session;
  const repository = project.repositoryAt(project.cwd);
  if (!repository || !startedAt || !turnStartedAt || hasReminded) return undefined;
  const here = { project, folder: project.cwd };
  const written = [...uncommittedWork(here, isCode), ...(workIn(turn.commits, here, isCode)?.files ?? [])].filter(
    (file) => timeOf(path.join(repository.root, file)) > turnStartedAt,
  );
  if (written.length === 0) return undefined;

  const notes = findHandoffs(project);
  const [note] = notes;
  if (!note?.config.reminds || notes.some((it) => timeOf(it.path!) > startedAt)) return undefined;
  if (!state.remember({ hasReminded: true })) return undefined;
  return `this session has changed code, and ${nameOfFile(note)} is as it was. If the work is to go on later, ask for a fresh handoff. (Said once; "reminder": false in .handoff-lint.json turns it off.)`;
}

/** When a file was last written or, as far as its folder shows, removed. */
function timeOf(file: string): number {
  return statOf(file)?.mtimeMs ?? timeOf(path.dirname(file));
}
