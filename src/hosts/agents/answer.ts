import { relativePath } from '../../base/paths.ts';
import { joinLines } from '../../base/text.ts';
import { Project } from '../../project/project.ts';
import { redact } from '../../secrets/redact.ts';
import { loadPreset } from '../../workflow/load-preset.ts';
import { afterShell, afterWrite } from './after-tool.ts';
import { beforeWrite } from './before-write.ts';
import type { Protocol } from './clients/client.ts';
import type { HookContext } from './context.ts';
import type { AgentEvent } from './events.ts';
import { NotesWatch } from './notes-watch.ts';
import { fileBehind, mayBeHandoff } from './relevance.ts';
import { type Answer, BEFORE_STOP, checkedNothing } from './replies.ts';
import { atPrompt, atStart } from './start.ts';
import type { State } from './state.ts';
import { atStop, endOfTurn } from './stop.ts';
import { Turn } from './turn.ts';

interface AnswerOptions {
  client: Protocol;
  state: State;
  preset?: string;
}

/** Never throws: a bad config or a fault of ours must not stop the agent. */
export async function answer(event: AgentEvent, { client, state, preset: given }: AnswerOptions): Promise<Answer> {
  let presetFault: string | undefined;
  // A client may run a hook in whichever folder the agent has moved to, so a path counts from the root too.
  const preset = await loadPreset(given, event.cwd, process.cwd(), state.root).catch((error: Error) => {
    presetFault = redact(error.message);
    return undefined;
  });
  try {
    const project = new Project({ cwd: event.cwd, preset });
    const problems = new Set<string>();
    const turn = new Turn(project.repositoryAt(project.cwd), { ...state.session });
    const watch = new NotesWatch(project, state, turn);
    const hook = { client, state, project, watch, turn, onProblem: (message: string) => problems.add(message) };
    const found = presetFault ? withoutPreset(hook, event, presetFault) : answerIn(hook, event);
    const result = event.kind === 'stop' ? endOfTurn(hook, event, found) : found;
    await watch.save();
    // The start and the stop say it, so each prompt need not.
    const causes = event.kind === 'prompt' ? '' : redact([...problems].join('; '));
    return {
      ...result,
      problem: joinLines(
        result.problem,
        causes && `the hook checked nothing under a bad config: ${causes}`,
        event.kind !== 'before-write' && newGaps(hook),
      ),
      notice: joinLines(result.notice, watch.trouble),
    };
  } catch (error) {
    return checkedNothing(redact((error as Error).message));
  }
}

/** What could not be looked at. A conversation hears of each thing once. */
function newGaps({ project, state }: HookContext): string | undefined {
  for (const file of state.damaged())
    project.addGap(`passed over a damaged record: ${relativePath(project.cwd, file)}`);
  const told = Array.isArray(state.session.gaps) ? state.session.gaps : [];
  const gaps = project.gaps().flatMap(({ message }) => (told.includes(message) ? [] : message));
  if (gaps.length > 0) state.remember({ gaps: [...told, ...gaps] });
  return joinLines(...gaps);
}

function answerIn(hook: HookContext, event: AgentEvent): Answer {
  if (event.kind === 'start') return atStart(hook, event);
  if (event.kind === 'prompt') return atPrompt(hook, event);
  if (event.kind === 'after-shell') return afterShell(hook, event);
  if (event.kind === 'after-write') return afterWrite(hook, event);
  if (event.kind === 'stop') return atStop(hook, event);
  return event.kind === 'before-write' ? beforeWrite(hook, event) : {};
}

/** No handoff passes unchecked. Every other file stays open, or the agent could not mend the preset. */
function withoutPreset(hook: HookContext, event: AgentEvent, fault: string): Answer {
  if (event.kind === 'stop') return { refusal: `${BEFORE_STOP}, tell the user that no handoff was checked: ${fault}` };
  if (event.kind === 'start') return { ...atStart(hook, event), problem: `no handoff will be checked: ${fault}` };
  if (!('paths' in event)) return answerIn(hook, event);
  const watched = new Set(hook.watch.files);
  const isHandoff = event.paths.some((it) => watched.has(it) || fileBehind(it, mayBeHandoff));
  if (!isHandoff) return event.kind === 'before-write' ? {} : { notice: `the file was not checked: ${fault}` };
  return event.kind === 'before-write' ? { refusal: `nothing was written: ${fault}` } : { refusal: fault };
}
