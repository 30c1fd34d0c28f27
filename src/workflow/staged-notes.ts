// Manual notes in a commit that deletes their file or takes it out of the handoffs, where no rule would compare them with anything.
import path from 'node:path';
import notesEdited from '../../rules/manual-notes-edited.ts';
import { counted } from '../base/text.ts';
import { manualLinesOf } from '../markdown/compare-notes.ts';
import { isInDependencies } from '../project/catalog/folders.ts';
import type { Repository } from '../project/git/repository.ts';
import { Note } from '../project/note.ts';
import type { Project } from '../project/project.ts';
import type { Linted } from './lint.ts';

/** A warning for each handoff under the paths whose notes the commit leaves in no handoff. Their owner may mean that. */
export function lintStagedDeletions(project: Project, paths: string[]): Linted[] {
  const repository = project.repositoryAt(project.cwd);
  if (!repository) return [];
  const scopes = paths.map((it) => repository.relative(project.resolve(it)));
  return [...repository.stagedRemovals()].flatMap(([from, to]): Linted | [] => {
    if (!scopes.some((scope) => scope === '' || `${from}/`.startsWith(`${scope}/`))) return [];
    const file = path.join(repository.root, from);
    if (isInDependencies(path.dirname(file), repository.root) || !project.catalog.mayBeNote(file)) return [];
    if (to !== undefined && project.catalog.open(path.join(repository.root, to))) return [];
    const note = new Note(project, file, { content: project.previousContent(file) ?? '' }).openAs('found');
    if (!note?.markdown || note.versions?.isFinished(file)) return [];

    const severity = note.config.severityOf(notesEdited.meta);
    const { source, notes } = note.markdown;
    const lines = manualLinesOf(source);
    const kept = lines.length > 0 ? notesStillKept(project, repository, file) : undefined;
    const lost = lines.filter((line) => !kept?.has(line));
    if (lost.length === 0 || severity === 'off') return [];
    const [start, end] = [source.point(notes.markers[0]!.start), source.point(notes.markers[0]!.end)];
    const place = { line: start.line, column: start.column, endLine: end.line, endColumn: end.column };
    const message = `The commit ${to ? 'gives the file a name that no handoff has' : 'deletes the file'}, which holds ${counted(lost.length, 'line')} of manual notes`;
    const hint =
      'Restore the file, or move the notes to another handoff. "handoff-lint finish" ends a task and keeps them.';
    return { note, messages: [{ ruleId: notesEdited.meta.id, severity, ...place, message, hint }] };
  });
}

/** In the staged handoffs, and in the file itself where it only leaves the index, as by `git rm --cached`. */
function notesStillKept(project: Project, repository: Repository, removed: string): Set<string> {
  const files = [removed, ...(repository.stagedFiles() ?? []).map((it) => it.path)];
  return new Set(files.flatMap((file) => manualLinesOf(project.catalog.open(file)?.markdown?.source)));
}
