// Runs on every write of an agent, so it imports nothing of the linter.
import fs from 'node:fs';
import path from 'node:path';
import { formatsNamedLike } from '../../project/catalog/file-names.ts';
import { holdsCheck } from '../../shell/checks.ts';
import type { AgentEvent } from './events.ts';
import { stampOf, type State } from './state.ts';

const GLOB_SYNTAX = /[*?[\]{}()!@+\\]/;
/** Which files a preset has is known only once it is loaded, which is not done for a write to source code. */
const DOCUMENT = /\.(?:md|mdx|mdc|markdown|txt)$/i;

/** False only when the linter would surely have nothing to say or to record. */
export function mayConcernUs(event: AgentEvent, state: State, preset?: string): boolean {
  if ('paths' in event) {
    const mayBeOurs = (file: string): boolean =>
      mayBeHandoff(file) || ((preset ?? event.sought) !== undefined && DOCUMENT.test(file));
    if (event.paths.some((file) => fileBehind(file, mayBeOurs))) return true;
    return event.kind === 'after-write' && state.session.briefDue !== undefined;
  }
  if (event.kind !== 'after-shell') return event.kind !== 'other' && event.kind !== 'compaction';
  return holdsCheck(event.command) || state.session.briefDue !== undefined || hasWatchedFileChanged(state);
}

export function hasWatchedFileChanged(state: State): boolean {
  return [...state.readWatch().files].some(([file, { stamp }]) => stampOf(path.join(state.root, file)) !== stamp);
}

/** The file that a write to this path changes, if it passes the test: the path itself, or the one that it links to. */
export function fileBehind(file: string, test: (file: string) => boolean): string | undefined {
  if (test(file)) return file;
  try {
    if (!fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return undefined;
    const target = fs.realpathSync(file);
    return test(target) ? target : undefined;
  } catch {
    return undefined;
  }
}

/** By its name, or by the `files` of the nearest config. */
export function mayBeHandoff(file: string): boolean {
  if (formatsNamedLike(file).length > 0) return true;
  const config = nearestConfig(path.dirname(file));
  if (!config) return false;
  const relative = path.relative(path.dirname(config), file).replaceAll(path.sep, '/');
  try {
    const { files = {} } = JSON.parse(fs.readFileSync(config, 'utf8').trimStart()) as { files?: object };
    return Object.keys(files).some((glob) => mayMatch(glob.toLowerCase(), relative.toLowerCase()));
  } catch {
    // The linter will say what is wrong with the config.
    return /\.md$/i.test(file);
  }
}

function nearestConfig(folder: string): string | undefined {
  const file = path.join(folder, '.handoff-lint.json');
  if (fs.existsSync(file)) return fs.statSync(file).isFile() ? file : undefined;
  return path.dirname(folder) === folder ? undefined : nearestConfig(path.dirname(folder));
}

/** Compares only the plain text at a glob's two ends. Slashes next to a wildcard may stand for nothing. */
function mayMatch(glob: string, file: string): boolean {
  if (glob.startsWith('!') || /["|]/.test(glob)) return true;
  const pieces = glob.replace(/^\.\//, '').split(GLOB_SYNTAX);
  return file.startsWith(pieces[0]!.replace(/\/$/, '')) && file.endsWith(pieces.at(-1)!.replace(/^\//, ''));
}
