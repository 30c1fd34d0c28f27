// Runs on every write of an agent, so it imports nothing of the linter.
import fs from 'node:fs';
import path from 'node:path';
import { formatsNamedLike } from '../../project/file-names.ts';
import type { AgentEvent } from './events.ts';

/** After these the conversation goes on, and the agent knows more than the notes do. */
const CONTINUED_SESSIONS = new Set<unknown>(['compact', 'resume']);
const GLOB_SYNTAX = /[*?[\]{}()!@+\\]/;

/** False only when the linter would surely have nothing to say. */
export function mayConcernUs(event: AgentEvent): boolean {
  if (event.kind === 'stop') return !event.alreadyBlocked;
  if (event.kind === 'start') return !CONTINUED_SESSIONS.has(event.source);
  return event.paths.some((file) => handoffBehind(file) !== undefined);
}

/** The possible handoff file that a write to this path changes: itself, or the one that it links to. */
export function handoffBehind(file: string): string | undefined {
  if (mayBeHandoff(file)) return file;
  try {
    if (!fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return undefined;
    const target = fs.realpathSync(file);
    return mayBeHandoff(target) ? target : undefined;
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
