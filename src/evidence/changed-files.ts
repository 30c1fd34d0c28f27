// Which changed files are work: any but handoffs and the linter's own settings. All paths count from the repository's root.
import { counted, escapeRegExp, listed, shorten } from '../base/text.ts';
import { CONFIG_NAME } from '../project/catalog/file-names.ts';
import { isNotCurrent } from '../project/catalog/folders.ts';
import { classify, type FileKind, isCode, isNewWork } from '../project/file-kinds.ts';
import type { Commit } from '../project/git/graph.ts';
import type { Project } from '../project/project.ts';
import { placeOf } from '../project/tree.ts';
import { redact } from '../secrets/redact.ts';

export interface Work {
  /** Newest first, and never none. */
  commits: Commit[];
  /** What they changed that bears on the note. */
  files: string[];
}

/** A note, or the folder of a run. */
type Viewpoint = { project: Project; folder: string; path?: string };
export type FileTest = (kind: FileKind, file: string) => boolean;

const MOST_NAMED = 3;
const LONGEST_NAMED = 120;
const SETTINGS_NAME = new RegExp(`(?<![^/])(?:${escapeRegExp(CONFIG_NAME)}|\\.remark(?:rc(?:\\.\\w+)?|ignore))$`);
/** What only this linter's own wiring holds: a rule, its tests, a preset, a script that calls it, or a schema. */
const SETTINGS_TEXT = /\bfrom ['"]handoff-lint(?:\/[\w/-]+)?['"]|"x-document"|"\$ref":\s*"handoff-lint\/schemas/;
const MOST_READ = 50;

/** Those of the files that are work, and pass the test. */
export function workAmong(files: string[], from: Viewpoint, test: FileTest = () => true): string[] {
  const { project, folder } = from;
  const { tree } = placeOf(from);
  const config = project.configAt(folder);
  const own = from.path && tree.repository?.relative(from.path);
  const isNote = (file: string, kind: FileKind): boolean => {
    if (kind !== 'prose' && config.fileGlobs.length === 0) return false;
    // A changed sample is work.
    return project.catalog.mayBeNote(tree.absolute(file)) && !file.split('/').slice(0, -1).some(isNotCurrent);
  };
  return files.filter((file) => {
    const kind = classify(file);
    return test(kind, file) && file !== own && !SETTINGS_NAME.test(file) && !isNote(file, kind);
  });
}

/** The commits that changed such a file. */
export function workIn(all: Commit[], from: Viewpoint, test?: FileTest): Work | undefined {
  const changed = all.map((commit) => workAmong(commit.files, from, test));
  const commits = all.filter((_, at) => changed[at]!.length > 0);
  const files = commits.length > 1 ? [...new Set(changed.flat())] : changed.find((it) => it.length > 0);
  return files && { commits, files };
}

/** Every path that differs from HEAD. What `--staged` is about to commit does not. */
export function changedPaths({ project, folder }: Viewpoint): { tracked: string[]; untracked: string[] } | undefined {
  const changes = project.repositoryAt(folder)?.changes();
  const staged = project.options.staged ? [] : changes?.staged;
  return changes && { tracked: [...new Set([...staged!, ...changes.unstaged])], untracked: changes.untracked };
}

/** The work that is not committed: any change to a tracked file, and new source files. */
export function uncommittedWork(from: Viewpoint, test?: FileTest): string[] {
  const { tracked = [], untracked = [] } = changedPaths(from) ?? {};
  const { tree } = placeOf(from);
  const isSetting = (file: string): boolean =>
    from.project.configAt(from.folder).namesSchema(tree.absolute(file)) ||
    (/\.(?:[cm]?[jt]s|json)$/.test(file) && SETTINGS_TEXT.test(tree.linesOf(file)?.join('\n') ?? ''));
  const files = workAmong([...new Set([...tracked, ...untracked.filter(isNewWork)])], from, test);
  return files.filter((file, at) => at >= MOST_READ || !isSetting(file));
}

/** Makes a test of whether a file is in the note's own package. */
export function inPackageOf(from: Viewpoint): FileTest {
  const { tree, home } = placeOf(from);
  const start = home === tree.root ? '' : `${tree.relative(home)}/`;
  return (_, file) => file.startsWith(start);
}

export function isOwnCode(from: Viewpoint): FileTest {
  const isNear = inPackageOf(from);
  return (kind, file) => isCode(kind) && isNear(kind, file);
}

/** The first few, for a message. */
export function someOf(files: string[]): string {
  const names = files.slice(0, MOST_NAMED).map((file) => `"${shorten(redact(file), LONGEST_NAMED)}"`);
  if (files.length > MOST_NAMED) names.push(counted(files.length - MOST_NAMED, 'other file'));
  return listed(names, 'and');
}
