import type { Inspection } from '../../engine/inspection.ts';
import type { Project } from '../../project/project.ts';
import { findHandoffs } from '../find-handoff.ts';

import { briefText } from './brief-text.ts';
import { briefOf } from './brief.ts';

export { briefOf, briefText };

/** The file that `resume` picks when none is named. It may be unreadable, which its brief then says. */
export function findHandoff(project: Project): Inspection | undefined {
  return findHandoffs(project)[0];
}

/** The brief in at most `limit` characters, quoted so that none of the note's words can pass for ours. */
export function quotedBrief(project: Project, limit: number): string {
  const handoff = findHandoff(project);
  return handoff ? briefText(briefOf(handoff)).replace(/^/gm, '> ').slice(0, limit) : '';
}
