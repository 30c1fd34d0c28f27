// The entry of the command's large bundle, which the small one of bin.ts loads when there is work to do.
import { Note } from '../project/note.ts';
import { Project } from '../project/project.ts';
import { lintNote } from '../workflow/lint.ts';
import { checkedFile } from './reporters/checked-file.ts';
export { main } from './main.ts';

export const loadAnswer = () => import('../hosts/agents/answer.ts');

/** The commonest notes, by name. The bundle holds them. */
declare const WARM_UP_NOTES: Record<string, string>;

/** Checks notes in memory and drops the result, so that a code cache holds what a check needs. Starts no git. */
export function warmUp(): void {
  const project = new Project({ cwd: '/', git: false });
  for (const [name, text] of Object.entries(WARM_UP_NOTES)) {
    const note = new Note(project, name, { content: text }).openAs('named');
    if (note) checkedFile(name, { note, messages: lintNote(note) });
  }
}
