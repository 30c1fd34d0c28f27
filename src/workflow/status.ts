import path from 'node:path';
import type { Inspection } from '../engine/inspection.ts';
import { chooseFormat } from '../engine/choose-format.ts';
import { relativePath } from '../project/files.ts';
import type { Repository } from '../project/git/repository.ts';
import type { Project } from '../project/project.ts';
import { Subject } from '../project/subject.ts';
import { isSource, operationsIn, submodulesOf } from '../project/changes/work-tree.ts';
import { counted } from '../base/text.ts';
import { stepListsIn } from '../engine/related/step-lists.ts';
import { nameOfFile, outsideName } from './excerpts.ts';
import { findHandoffs } from './find-handoff.ts';
import { isNotCurrent } from '../project/discovery/folder-names.ts';
import { foldersUpward } from './folders.ts';
import { Phrases } from './phrases.ts';
import { stepsWithStatus } from './steps.ts';

export interface Status {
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

/** What is not committed. Paths are absolute. */
interface Work {
  operations: { name: string; root: string }[];
  changed: string[];
  added: string[];
  /** Submodules. */
  unreadable: string[];
}

const OPEN_STATUSES = ['in-progress', 'blocked', 'pending'];
const LIST_LENGTH = 120;

/** Whether there is work that the next session would have to be told about. */
export function statusOf(project: Project): Status {
  const folders = new Set([
    ...foldersUpward(project, project.cwd),
    ...findHandoffs(project).map(({ subject }) => subject.folder),
  ]);
  const lists = [...folders].flatMap((folder) => stepListsIn(project, folder));
  const reasons = [...reasonsInGit(project), ...lists.flatMap(reasonsInSteps)];
  const needed = reasons.length > 0;
  return { needed, certain: !needed || reasons.some((it) => !it.isDoubt), reasons: reasons.map(({ text }) => text) };
}

function reasonsInGit(project: Project): Reason[] {
  const repository = project.repositoryAt(project.cwd);
  if (!repository) return [{ text: 'Changes to files are unknown: this is not a git repository', isDoubt: true }];
  const work = workIn(project, repository);
  if (!work) {
    return [
      { text: 'Changes to files are unknown: git is not installed, or cannot read this repository', isDoubt: true },
    ];
  }
  const nameOf = (file: string): string => outsideName(relativePath(project.cwd, file) || '.');
  const naming = (files: string[], opening: string): Reason[] =>
    files.length > 0 ? [{ text: `${opening}: ${new Phrases('en').list(files.map(nameOf), LIST_LENGTH, ', ')}` }] : [];
  const { operations, changed, added, unreadable } = work;
  return [
    ...operations.map(({ name, root }) => ({
      text: `A ${name} is under way${root === repository.root ? '' : ` in ${nameOf(root)}`}`,
    })),
    ...naming(changed, `Uncommitted changes in ${counted(changed.length, 'tracked file')}`),
    ...naming(added, `${counted(added.length, 'new source file')} that git does not track`),
    ...naming(unreadable, 'Changes are unknown where git cannot read a submodule').map((it) => ({
      ...it,
      isDoubt: true,
    })),
  ];
}

/** With that of its submodules. Undefined where git cannot tell. */
function workIn(project: Project, repository: Repository): Work | undefined {
  const { root } = repository;
  const changes = repository.changes();
  if (!changes) return undefined;
  const tracked = [...new Set([...changes.staged, ...changes.unstaged])];
  const work: Work = {
    operations: operationsIn(repository.gitDirectory()!).map((name) => ({ name, root })),
    changed: tracked.filter((file) => !isHandoff(project, root, file)).map((file) => path.join(root, file)),
    added: changes.untracked.filter(isSource).map((file) => path.join(root, file)),
    unreadable: [],
  };
  for (const submodule of submodulesOf(root).values()) {
    const inner = workIn(project, project.repositoryAt(submodule.root)!);
    work.operations = work.operations.concat(inner?.operations ?? []);
    work.changed = work.changed.concat(inner?.changed ?? []);
    work.added = work.added.concat(inner?.added ?? []);
    work.unreadable = work.unreadable.concat(inner?.unreadable ?? submodule.root);
  }
  return work;
}

/** A changed handoff is the result of handing off, and no reason to do it again. A changed sample is work. */
function isHandoff(project: Project, root: string, file: string): boolean {
  if (file.split('/').slice(0, -1).some(isNotCurrent)) return false;
  return chooseFormat(new Subject(project, path.join(root, file)), 'found') !== undefined;
}

function reasonsInSteps({ subject, document }: Inspection): Reason[] {
  const file = nameOfFile(subject);
  if (subject.unreadable) {
    return [{ text: `The steps in ${file} are unknown. ${outsideName(subject.unreadable.message)}`, isDoubt: true }];
  }
  let unclear = document.withRole('step').length - stepsWithStatus(document, 'done').length;
  const reasons = OPEN_STATUSES.flatMap((status): Reason | [] => {
    const steps = stepsWithStatus(document, status);
    unclear -= steps.length;
    const list = new Phrases('en').list(steps, LIST_LENGTH);
    return steps.length > 0 ? { text: `${file} has ${counted(steps.length, `${status} step`)}: ${list}` } : [];
  });
  if (unclear > 0)
    reasons.push({ text: `${file} has ${counted(unclear, 'step')} with no known status`, isDoubt: true });
  return reasons;
}
