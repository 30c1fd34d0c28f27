import path from 'node:path';
import { filesAmong, homeOf } from './changed-files.ts';
import type { Subject } from '../subject.ts';
import { placeOf } from '../tree.ts';

/** What only this linter's own wiring holds: a rule, its tests, a preset, a script that calls it, or a schema. */
const OWN_SETTINGS = /\bfrom ['"]handoff-lint(?:\/[\w/-]+)?['"]|"x-document"|"\$ref":\s*"handoff-lint\/schemas/;
const MOST_READ = 50;

/** Every path that differs from HEAD, from the repository's root. What `--staged` is about to commit does not. */
export function changedPaths({ project, folder }: Subject): { tracked: string[]; untracked: string[] } | undefined {
  const changes = project.repositoryAt(folder)?.changes();
  if (!changes) return undefined;
  return {
    tracked: [...(project.options.staged ? [] : changes.staged), ...changes.unstaged],
    untracked: changes.untracked,
  };
}

/** Those that bear on the note. */
export function uncommittedFiles(subject: Subject): string[] {
  const changes = changedPaths(subject);
  if (!changes) return [];
  const home = homeOf(subject);
  const tracked = filesAmong(changes.tracked, subject, (it) => it.path.startsWith(home));
  // A new Markdown file may be a draft of the note.
  const untracked = filesAmong(changes.untracked, subject, (it) => it.path.startsWith(home) && it.kind !== 'prose');
  return [...new Set([...tracked, ...untracked])].filter((file, at) => at >= MOST_READ || !isOwnSetting(file, subject));
}

function isOwnSetting(file: string, subject: Subject): boolean {
  const { tree } = placeOf(subject);
  if (subject.config.namesSchema(path.join(tree.root, file))) return true;
  return /\.(?:[cm]?[jt]s|json)$/.test(file) && OWN_SETTINGS.test(tree.linesOf(file)?.join('\n') ?? '');
}
