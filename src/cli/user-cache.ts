// Compiled code in the user's own cache folder. It only saves time, so every failure here is passed over.
import fs from 'node:fs';
import path from 'node:path';
import { attempt } from '../base/errors.ts';

/** A few for each install and version of Node in use. */
const MOST_KEPT = 16;

export function readUserCache(name: string): Buffer | undefined {
  const folder = attempt(ownFolder);
  return folder ? attempt(() => fs.readFileSync(path.join(folder, name))) : undefined;
}

/** `make` is called only if its result can be kept. */
export function writeUserCache(name: string, make: () => Buffer): void {
  attempt(() => {
    const folder = ownFolder({ create: true });
    if (!folder) return;
    const temporary = path.join(folder, `${process.pid}.tmp`);
    fs.writeFileSync(temporary, '', { mode: 0o600 });
    fs.writeFileSync(temporary, make(), { flush: true });
    fs.renameSync(temporary, path.join(folder, name));
    const files = fs.readdirSync(folder).map((it) => path.join(folder, it));
    files.sort((a, b) => fs.statSync(b).mtimeMs - fs.statSync(a).mtimeMs);
    for (const file of files.slice(MOST_KEPT)) fs.unlinkSync(file);
  });
}

/** What is in it gets run, so nobody else may be able to write there. */
function ownFolder({ create = false } = {}): string | undefined {
  const { XDG_CACHE_HOME, LOCALAPPDATA, HOME = '' } = process.env;
  const usual = HOME && path.join(HOME, process.platform === 'darwin' ? 'Library/Caches' : '.cache');
  const parent = [XDG_CACHE_HOME, LOCALAPPDATA, usual].find((it) => it && path.isAbsolute(it));
  if (!parent) return undefined;
  const folder = path.join(parent, 'handoff-lint', 'code');
  if (create) fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const { uid, mode } = fs.statSync(folder);
  return !process.getuid || (uid === process.getuid() && (mode & 0o022) === 0) ? folder : undefined;
}
