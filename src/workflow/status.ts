import path from 'node:path';
import { counted } from '../base/text.ts';
import { stepsWith } from '../claims/steps.ts';
import { changedPaths, uncommittedWork } from '../evidence/changed-files.ts';
import { codeCommitsAfter, stateOf, workBehind } from '../evidence/note-state.ts';
import { foldersUpward } from '../project/catalog/folders.ts';
import { operationsIn } from '../project/git/refs.ts';
import type { Note } from '../project/note.ts';
import type { Project } from '../project/project.ts';
import { ownText } from '../read/document.ts';
import { excerpt, nameOfFile, outsideName, shown } from './excerpts.ts';
import { findHandoffs } from './find-handoff.ts';
import { Phrases } from './phrases.ts';

export interface HandoffStatus {
  /** True, too, when there is no telling: a script that reads only this must not throw work away. */
  needed: boolean;
  /** False when a handoff is advised only because something could not be checked. */
  certain: boolean;
  reasons: string[];
}

interface Reason {
  text: string;
  isDoubt?: boolean;
}

const OPEN_STATUSES = ['in-progress', 'blocked', 'pending'];
const LIST_LENGTH = 120;

/** Whether there is work that the next session would have to be told about. */
export function handoffStatus(project: Project): HandoffStatus {
  const notes = findHandoffs(project);
  const folders = new Set([...foldersUpward(project, project.cwd), ...notes.slice(0, 1).map(({ folder }) => folder)]);
  const lists = [...folders].flatMap((folder) => project.catalog.withRole(folder, 'step'));
  const inNote = notes.slice(0, 1).flatMap(reasonsInNote);
  const reasons = [...reasonsInGit(project), ...inNote, ...lists.flatMap(reasonsInSteps)];
  const needed = reasons.length > 0;
  return { needed, certain: !needed || reasons.some((it) => !it.isDoubt), reasons: reasons.map(({ text }) => text) };
}

function reasonsInNote(note: Note): Reason[] {
  const state = stateOf(note);
  // Another branch alone makes no work to hand over.
  const later = state === 'abandoned' ? codeCommitsAfter(note) : state === 'behind' && workBehind(note)?.commits;
  return later ? [{ text: `${nameOfFile(note)} is ${state}: ${counted(later.length, 'commit')} to code since` }] : [];
}

function reasonsInGit(project: Project): Reason[] {
  const top = project.repositoryAt(project.cwd);
  if (!top?.changes()) {
    const cause = top ? 'git is not installed, or cannot read this repository' : 'this is not a git repository';
    return [{ text: `Changes to files are unknown: ${cause}`, isDoubt: true }];
  }
  const nameOf = (file: string): string => shown(project, file);
  const [changed, added, unreadable]: [string[], string[], string[]] = [[], [], []];
  const reasons: Reason[] = [];
  const repositories = [top];
  for (const repository of repositories) {
    const { root, git } = repository;
    if (!repository.changes()) unreadable.push(root);
    const tracked = new Set(changedPaths({ project, folder: root })?.tracked);
    for (const file of uncommittedWork({ project, folder: root }))
      (tracked.has(file) ? changed : added).push(path.join(root, file));
    for (const name of operationsIn(git))
      reasons.push({ text: `A ${name} is under way${repository === top ? '' : ` in ${nameOf(root)}`}` });
    repositories.push(...repository.submodules().values());
  }
  const naming = (files: string[], opening: string, isDoubt?: boolean): Reason[] => {
    const list = new Phrases('en').list(files.map(nameOf), LIST_LENGTH, ', ');
    return files.length > 0 ? [{ text: `${opening}: ${list}`, isDoubt }] : [];
  };
  return [
    ...reasons,
    ...naming(changed, `Uncommitted changes in ${counted(changed.length, 'tracked file')}`),
    ...naming(added, `${counted(added.length, 'new source file')} that git does not track`),
    ...naming(unreadable, 'Changes are unknown where git cannot read a submodule', true),
  ];
}

function reasonsInSteps(note: Note): Reason[] {
  const { document } = note;
  const file = nameOfFile(note);
  if (note.unreadable) {
    return [{ text: `The steps in ${file} are unknown. ${outsideName(note.unreadable.message)}`, isDoubt: true }];
  }
  let unclear = document.withRole('step').length - stepsWith('done', document).length;
  const reasons = OPEN_STATUSES.flatMap((status): Reason | [] => {
    const steps = stepsWith(status, document).map((step) => excerpt(ownText(step)));
    unclear -= steps.length;
    const list = new Phrases('en').list(steps, LIST_LENGTH);
    return steps.length > 0 ? { text: `${file} has ${counted(steps.length, `${status} step`)}: ${list}` } : [];
  });
  if (unclear > 0)
    reasons.push({ text: `${file} has ${counted(unclear, 'step')} with no known status`, isDoubt: true });
  return reasons;
}
