import { inspect } from '../project/catalog/inspection.ts';
import { Project } from '../project/project.ts';
import { Subject } from '../project/subject.ts';
import { lintInspection } from '../workflow/lint.ts';
import { checkedFile } from './reporters/checked-file.ts';

/** The commonest notes, by name. The bundle holds them. */
declare const WARM_UP_NOTES: Record<string, string>;

/** Checks notes in memory and drops the result, so that a code cache holds what a check needs. Starts no git. */
export function warmUp(): void {
  const project = new Project({ cwd: '/', git: false });
  for (const [name, text] of Object.entries(WARM_UP_NOTES)) {
    const inspection = inspect(new Subject(project, name, text), 'named');
    if (inspection) checkedFile(name, { inspection, messages: lintInspection(inspection) });
  }
}
