import path from 'node:path';
import { Refusal, UsageError } from '../../base/errors.ts';
import { leadsOut, relativePath } from '../../base/paths.ts';
import { hasSoundMarkers } from '../../markdown/manual-notes.ts';
import type { Markdown } from '../../markdown/markdown.ts';
import { chooseFormat } from '../../project/catalog/choose-format.ts';
import { realPath, statOf } from '../../project/files.ts';
import type { Project } from '../../project/project.ts';
import { Subject } from '../../project/subject.ts';
import { fallbackFormat } from '../../schema/format.ts';
import { isInstructionFile } from '../instruction-files.ts';

/** The file that a save would replace, as it was when the save began. */
export interface Target {
  subject: Subject;
  /** Undefined when there is no file yet. */
  old: Markdown | undefined;
}

const MARKDOWN_FILE = /\.(?:md|markdown|mdx|mdc)$/i;

/** Refuses a place that may not be written, and an old file whose notes cannot be told from the rest. */
export function openTarget(project: Project, file: string): Target {
  const absolute = project.resolve(file);
  const problem = findProblem(project, absolute);
  if (problem) throw new Refusal(`${file} ${problem}`);
  const subject = new Subject(project, absolute);
  if (!MARKDOWN_FILE.test(absolute) && !project.catalog.configured(absolute)) {
    throw new Refusal(`${file} is not a Markdown file`);
  }
  const old = statOf(absolute) && subject.requireReadable();
  if (old) requireSoundMarkers(old, file);
  const target = { subject, old };
  if (!isBlank(target) && !isHandoff(subject, old!)) {
    throw new Refusal(`${file} is a template or another document, not a handoff. If it is one, name its --schema`);
  }
  return target;
}

export function isBlank({ old }: Target): boolean {
  return !old?.source.text.trim();
}

/** A slip in the target's name must not replace a README, or the template itself. */
function isHandoff(subject: Subject, old: Markdown): boolean {
  const { project, path: file } = subject;
  if (project.options.schema ?? project.catalog.configured(file!)) return !project.catalog.isItsOwnSchema(file!);
  // Any other document may have the name of a plan or a memory.
  const isNamed = project.formats.namedLike(file!).some((name) => !project.formats.traitsOf(name).kind);
  if (old.notes.content || isNamed) return true;
  return chooseFormat(subject, 'named') !== fallbackFormat();
}

export function requireSoundMarkers(markdown: Markdown, name: string): void {
  if (hasSoundMarkers(markdown.notes)) return;
  const lines = markdown.notes.markers
    .slice(0, 5)
    .map((it) => `${it.kind} on line ${markdown.source.point(it.start).line}`);
  throw new Refusal(
    `The notes markers in ${name} are broken (${lines.join(', ')}), so a person's text cannot be told from the rest. Leave one start marker and, below it, one end marker`,
  );
}

function findProblem(project: Project, file: string): string | undefined {
  const folders = relativePath(rootOf(project), realPath(path.dirname(file))).split('/');
  if (leadsOut(folders.join('/'))) return "is outside the project's root";
  if (folders.some((name) => name.toLowerCase() === '.git')) return "is inside git's own folder";
  if (isInstructionFile(file)) return 'holds instructions for agents, and is never written';
  if (folders[0] !== '' && project.formats.namedLike(file).some((name) => project.formats.traitsOf(name).atRoot)) {
    return "is not directly in the project's root, where the next session looks for it";
  }
  return undefined;
}

function rootOf(project: Project): string {
  const { projectRoot } = project.options;
  if (projectRoot === undefined) return project.repositoryAt(project.cwd)?.root ?? realPath(project.cwd);
  const root = realPath(project.resolve(projectRoot));
  if (!statOf(root)?.isDirectory()) throw new UsageError(`--project-root: there is no folder ${projectRoot}`);
  return root;
}
