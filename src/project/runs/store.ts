// The last run of each command in each folder, a file apiece under the git directory. A file is renamed into place
// whole, so neither a kill nor another writer can damage it, and no lock is needed.
import fs from 'node:fs';
import path from 'node:path';
import { STORE_FOLDER } from '../write.ts';
import { digest } from '../../base/text.ts';
import { listFolder, statOf } from '../files.ts';
import { readText } from '../git/layout.ts';
import { type Fingerprint, isFingerprint } from './fingerprint.ts';

export interface Run {
  /** As it was typed, with secrets redacted. */
  command: string;
  /** What every way to write the command comes to: see `spellingOf`. */
  spelling: string;
  /** Where it ran, from the repository's root; empty for the root itself. */
  folder: string;
  /** The exit status. Only 0 is a pass. */
  status: number;
  /** When it ended, in ISO 8601. */
  time: string;
  /** The working tree as the command left it. Absent where git could not tell. */
  tree?: Fingerprint;
}

export interface StoredRuns {
  /** Newest first. */
  runs: Run[];
  /** The absolute paths of the records that cannot be read. */
  damaged: string[];
}

export const MOST_RUNS = 50;
const VERSION = 1;
const FOLDER = `${STORE_FOLDER}/runs`;

export function readRuns(gitDirectory: string): StoredRuns {
  const folder = path.join(gitDirectory, FOLDER);
  const stats = statOf(folder);
  if (!stats?.isDirectory()) return { runs: [], damaged: stats ? [folder] : [] };
  const stored: StoredRuns = { runs: [], damaged: [] };
  for (const { name } of listFolder(folder).filter((it) => it.name.endsWith('.json'))) {
    const file = path.join(folder, name);
    const run = parseRun(readText(file));
    if (run) stored.runs.push(run);
    // Another writer may just have pruned it.
    else if (statOf(file)) stored.damaged.push(file);
  }
  stored.runs.sort((a, b) => Date.parse(b.time) - Date.parse(a.time));
  return stored;
}

/** Replaces the command's last run, and drops the oldest records past the limit. Throws the system's errors. */
export function writeRun(gitDirectory: string, run: Run): void {
  const folder = path.join(gitDirectory, FOLDER);
  const { randomUUID } = process.getBuiltinModule('node:crypto');
  const name = digest(`${run.folder}\0${run.spelling}`);
  const temporary = path.join(folder, `${randomUUID()}.tmp`);
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(temporary, JSON.stringify({ version: VERSION, ...run }), { flush: true });
  fs.renameSync(temporary, path.join(folder, `${name}.json`));

  // What a killed writer left behind ages out with the rest.
  const files = listFolder(folder).map((it) => path.join(folder, it.name));
  const byAge = files.map((file) => ({ file, time: statOf(file)?.mtimeMs ?? 0 })).sort((a, b) => b.time - a.time);
  for (const { file } of byAge.slice(MOST_RUNS)) fs.rmSync(file, { force: true });
}

function parseRun(text = ''): Run | undefined {
  try {
    const { version, ...run } = JSON.parse(text) as Run & { version: unknown };
    const hasTexts = [run.command, run.spelling, run.folder, run.time].every((it) => typeof it === 'string');
    const isWhole = hasTexts && Number.isInteger(run.status) && !Number.isNaN(Date.parse(run.time));
    return version === VERSION && isWhole && (run.tree === undefined || isFingerprint(run.tree)) ? run : undefined;
  } catch {
    return undefined;
  }
}
