// The last run of each command in each folder, a file apiece under the git directory. A file is renamed into place
// whole, so neither a kill nor another writer can damage it, and no lock is needed.
import fs from 'node:fs';
import path from 'node:path';
import { digest } from '../../base/text.ts';
import { parseCommands } from '../../shell/command.ts';
import { listFolder, statOf } from '../files.ts';
import { readText } from '../git/layout.ts';
import { STORE_FOLDER } from '../write.ts';
import { type Fingerprint, isFingerprint } from './fingerprint.ts';

export interface Run {
  /** As it was typed, with secrets redacted. */
  command: string;
  /** As a Command has it. Worked out anew at each reading, since a later release may know more spellings. */ key: string;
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
  const byAge = stored.runs.sort((a, b) => Date.parse(b.time) - Date.parse(a.time));
  const isLast = (run: Run): boolean => byAge.find((it) => it.key === run.key && it.folder === run.folder) === run;
  return { ...stored, runs: byAge.filter(isLast) };
}

/** Replaces the command's last run, and drops the oldest records past the limit. Throws the system's errors. */
export function writeRun(gitDirectory: string, { key, ...run }: Run): void {
  const folder = path.join(gitDirectory, FOLDER);
  const { randomUUID } = process.getBuiltinModule('node:crypto');
  const name = digest(`${run.folder}\0${key}`);
  const temporary = path.join(folder, `${randomUUID()}.tmp`);
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(temporary, JSON.stringify({ version: VERSION, spelling: key, ...run }), { flush: true });
  fs.renameSync(temporary, path.join(folder, `${name}.json`));

  // What a killed writer left behind ages out with the rest.
  const files = listFolder(folder).map((it) => path.join(folder, it.name));
  const byAge = files.map((file) => ({ file, time: statOf(file)?.mtimeMs ?? 0 })).sort((a, b) => b.time - a.time);
  for (const { file } of byAge.slice(MOST_RUNS)) fs.rmSync(file, { force: true });
}

function parseRun(text = ''): Run | undefined {
  try {
    const { version, ...run } = JSON.parse(text) as Run & { version: unknown };
    const hasTexts = [run.command, run.folder, run.time].every((it) => typeof it === 'string');
    const isWhole = hasTexts && Number.isInteger(run.status) && !Number.isNaN(Date.parse(run.time));
    return version === VERSION && isWhole && (run.tree === undefined || isFingerprint(run.tree))
      ? { ...run, key: keyOfLine(run.command) }
      : undefined;
  } catch {
    return undefined;
  }
}

export function keyOfLine(line: string): string {
  return parseCommands(line)[0]?.key ?? line;
}
