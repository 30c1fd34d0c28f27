import type { Inspection } from '../../engine/inspection.ts';
import type { Project } from '../../project/project.ts';
import { findHandoffs } from '../find-handoff.ts';

export { type Brief, briefOf } from './brief.ts';
export { briefText } from './brief-text.ts';

/** The file that `resume` picks when none is named. It may be unreadable, which its brief then says. */
export function findHandoff(project: Project): Inspection | undefined {
  return findHandoffs(project)[0];
}
