// Runs on every write of an agent, so it imports nothing of the linter.
import fs from 'node:fs';
import path from 'node:path';
import { attempt } from '../../base/errors.ts';
import { asFields, fieldsIn } from '../../base/fields.ts';
import { foldersUpFrom, isInside, relativePath, withForwardSlashes } from '../../base/paths.ts';
import { CONFIG_NAME, formatsNamedLike, NOTE_ENDING } from '../../project/catalog/file-names.ts';
import { isLink, readText, realPath, statOf } from '../../project/files.ts';
import type { Formats } from '../../project/formats.ts';
import { holdsCheck } from '../../shell/checks.ts';
import type { AgentEvent, EventOf } from './events.ts';
import { type SeenFile, stampOf, type State } from './state.ts';

const GLOB_SYNTAX = /[*?[\]{}()!@+\\]/;
/** Which files a preset has is known only once it is loaded, which is not done for a write to source code. */
const DOCUMENT = /\.(?:md|mdx|mdc|markdown|txt)$/i;

const MOST_NAMED = 50;

/** False only when the linter would surely have nothing to say or to record. */
export function mayConcernUs(event: AgentEvent, state: State, preset?: string): boolean {
  if ('paths' in event) {
    const mayBeOurs = (file: string): boolean =>
      mayBeHandoff(file) || ((preset ?? event.sought) !== undefined && DOCUMENT.test(file));
    if (event.paths.some((file) => fileBehind(file, mayBeOurs))) return true;
    return event.kind === 'after-write' && state.session.briefDue !== undefined;
  }
  if (event.kind !== 'after-shell') return event.kind !== 'other' && event.kind !== 'compaction';
  if (holdsCheck(event.command) || hasMovedIn(event, state) || state.session.briefDue !== undefined) return true;
  return hasWatchedFileChanged(state) || newNotesNamedBy(event, state).length > 0;
}

export function hasWatchedFileChanged(state: State): boolean {
  return [...state.readWatch()].some(([file, seen]) => isOutdated(seen, path.join(state.root, file), state));
}

/** Whether the session began elsewhere, and has just entered this worktree. */
export function hasMovedIn({ session }: AgentEvent, state: State): boolean {
  return session !== undefined && state.isInLinkedWorktree && state.session.startedAt === undefined;
}

export function isOutdated(seen: SeenFile | undefined, file: string, state: State): boolean {
  return seen?.stamp !== stampOf(file) || (seen.suspects?.includes(state.sessionName) ?? false);
}

/** The possible handoffs that a shell line names, that were written in this turn, and that no hook has seen. */
export function newNotesNamedBy({ command, cwd }: EventOf<'after-shell'>, state: State): string[] {
  const named = command.split(/[\s'"<>|;&=()]+/).filter((word) => NOTE_ENDING.test(word));
  return named.slice(0, MOST_NAMED).flatMap((word) => {
    const file = path.resolve(cwd, word);
    const isNew =
      (statOf(file)?.ctimeMs ?? 0) > (state.session.turnStartedAt ?? Infinity) && isInside(state.root, realPath(file));
    return isNew && mayBeHandoff(file) && !state.readWatch().has(relativePath(state.root, realPath(file))) ? file : [];
  });
}

/** The file that a write to this path changes, if it passes the test: the path itself, or the one that it links to. */
export function fileBehind(file: string, test: (file: string) => boolean): string | undefined {
  if (test(file)) return file;
  const target = isLink(file) ? attempt(() => fs.realpathSync(file)) : undefined;
  return target && test(target) ? target : undefined;
}

/** By its name, or by the `files` of the nearest config. */
export function mayBeHandoff(file: string, formats?: Formats): boolean {
  if ((formats?.namedLike(file) ?? formatsNamedLike(file)).length > 0) return true;
  const folder = foldersUpFrom(path.dirname(file)).find((it) => fs.existsSync(path.join(it, CONFIG_NAME)));
  if (!folder) return false;
  const config = fieldsIn(readText(path.join(folder, CONFIG_NAME)));
  // The linter will say what is wrong with the config.
  if (!config) return /\.md$/i.test(file);
  const relative = relativePath(folder, file).toLowerCase();
  return Object.keys(asFields(config.files)).some((glob) => mayMatch(withForwardSlashes(glob).toLowerCase(), relative));
}

/** Compares only the plain text at a glob's two ends. Slashes next to a wildcard may stand for nothing. */
function mayMatch(glob: string, file: string): boolean {
  if (glob.startsWith('!') || /["|]/.test(glob)) return true;
  const pieces = glob.replace(/^\.\//, '').split(GLOB_SYNTAX);
  return file.startsWith(pieces[0]!.replace(/\/$/, '')) && file.endsWith(pieces.at(-1)!.replace(/^\//, ''));
}
