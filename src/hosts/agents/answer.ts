import { statOf } from '../../project/files.ts';
import { Project } from '../../project/project.ts';
import { redact } from '../../secrets/redact.ts';
import { beforeWrite } from './before-write.ts';
import type { AgentEvent } from './events.ts';
import { lintHandoffs, listFindings } from './findings.ts';
import { recordAfterWrite } from './recording.ts';
import { handoffBehind } from './relevance.ts';
import { addContext, giveUp, type Reply } from './replies.ts';
import { atStart } from './start.ts';
import { atStop } from './stop.ts';

/** Never throws: a bad config or a fault of ours must not stop the agent. */
export function answer(event: AgentEvent): Reply {
  try {
    const project = new Project({ cwd: event.cwd });
    if (event.kind === 'before-write') return beforeWrite(project, event);
    if (event.kind === 'stop') return atStop(project);
    return addContext(event, event.kind === 'start' ? atStart(project) : afterWrite(project, event.paths));
  } catch (error) {
    return giveUp(redact((error as Error).message));
  }
}

function afterWrite(project: Project, paths: string[]): string {
  const files = paths.flatMap((file) => handoffBehind(file) ?? []).filter(statOf);
  const linted = lintHandoffs(project, files);
  for (const { inspection } of linted) recordAfterWrite(inspection.subject);
  const findings = listFindings(project, linted);
  return (
    findings &&
    `handoff-lint checked what you wrote. Errors must be mended before you finish; warnings are for you to judge.\n${findings}`
  );
}
