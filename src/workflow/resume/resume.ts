import type { Project } from '../../project/project.ts';
import { findHandoffs } from '../find-handoff.ts';
import { briefText, fullBriefText } from './brief-text.ts';
import { briefOf } from './brief.ts';

export { briefOf, briefText, fullBriefText };

/** The full brief in at most `limit` bytes, quoted so that none of the note's words can pass for ours. */
export function quotedBrief(project: Project, limit: number): string {
  const [handoff] = findHandoffs(project);
  return handoff ? fullBriefText(briefOf(handoff), { limit, prefix: '> ' }) : '';
}
