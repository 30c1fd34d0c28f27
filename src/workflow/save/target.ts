import path from 'node:path';
import { Refusal } from '../../base/errors.ts';
import { leadsOut, relativePath } from '../../base/paths.ts';
import { hasSoundMarkers } from '../../markdown/manual-notes.ts';
import type { Markdown } from '../../markdown/markdown.ts';
import { isInstructionFile } from '../../project/catalog/file-names.ts';
import { realPath, statOf } from '../../project/files.ts';
import { Note } from '../../project/note.ts';
import type { Project } from '../../project/project.ts';
import { isFallback } from '../../schema/format.ts';

export function mayHoldNote(project: Project, file: string): boolean {
  return /\.(?:md|markdown|mdx|mdc)$/i.test(file) || project.catalog.mayBeNote(file);
}

/** Refuses a place that may not be written, and an old file whose notes cannot be told from the rest. */
export function openTarget(project: Project, file: string): Note {
  const absolute = project.resolve(file);
  const problem = findProblem(project, absolute);
  if (problem) throw new Refusal(`${file} ${problem}`);
  const note = new Note(project, absolute);
  if (!mayHoldNote(project, absolute)) throw new Refusal(`${file} is not a Markdown file`);
  const old = statOf(absolute) && note.requireReadable();
  if (old) requireSoundMarkers(old, file);
  if (old?.source.text.trim() && !isHandoff(note, old)) {
    throw new Refusal(`${file} is a template or another document, not a handoff. If it is one, name its --schema`);
  }
  // Read now even if it is missing, so that a file that appears meanwhile is not taken for the old one.
  void note.markdown;
  return note;
}

/** A slip in the target's name must not replace a README, or the template itself. */
function isHandoff(note: Note, old: Markdown): boolean {
  const { project, path: file } = note;
  if (project.options.schema ?? project.catalog.configured(file!)) return !project.catalog.isItsOwnSchema(file!);
  // Any other document may have the name of a plan or a memory.
  const isNamed = project.formats.namedLike(file!).some((name) => !project.formats.traitsOf(name).kind);
  if (old.notes.content || isNamed) return true;
  return !note.openAs('named') || !isFallback(note.format);
}

export function requireSoundMarkers(markdown: Markdown, name: string): void {
  if (hasSoundMarkers(markdown.notes)) return;
  const lines = markdown.notes.markers.slice(0, 5).map((it) => `${it.kind} on line ${markdown.source.lineOf(it)}`);
  throw new Refusal(
    `The notes markers in ${name} are broken (${lines.join(', ')}), so a person's text cannot be told from the rest. Leave one start marker and, below it, one end marker`,
  );
}

function findProblem(project: Project, file: string): string | undefined {
  const folders = relativePath(projectRoot(project), realPath(path.dirname(file))).split('/');
  if (leadsOut(folders.join('/'))) return "is outside the project's root";
  if (folders.some((name) => name.toLowerCase() === '.git')) return "is inside git's own folder";
  if (isInstructionFile(file)) return 'holds instructions for agents, and is never written';
  if (folders[0] !== '' && project.formats.namedLike(file).some((name) => project.formats.traitsOf(name).atRoot)) {
    return "is not directly in the project's root, where the next session looks for it";
  }
  return undefined;
}

export function projectRoot(project: Project): string {
  const given = project.options.projectRoot;
  const repository = given === undefined ? project.repositoryAt(project.cwd) : undefined;
  return repository?.root ?? realPath(project.resolve(given ?? '.'));
}
