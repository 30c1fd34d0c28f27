// A lock is a folder beside the file. Each contender puts a ticket in it, and holds the lock if it then finds no other.
// No two tickets share a name, so clearing a dead holder's can never take the lock from a live one. That is the race
// in locks of one fixed name, when several waiters find the same stale lock.
import fs from 'node:fs';
import path from 'node:path';
import { faultOf, Refusal } from '../base/errors.ts';
import { asRefusal, uniqueName } from './files.ts';

/** A ticket this old is given up even if its process cannot be seen to have ended, as on another machine. */
const STALE_MS = 20_000;
const GIVE_UP_MS = 60_000;
const MAX_PAUSE_MS = 40;
const TICKET = /^(\d+)-\w*@(.*)\.ticket$/;

/** Runs `work`, which should be brief, while no other process does so for the same file. */
export async function withLock<T>(file: string, work: () => T): Promise<T> {
  const folder = path.resolve(path.dirname(file), `.${path.basename(file)}.lock`);
  const ticket = path.join(folder, `${uniqueName()}@${thisHost()}.ticket`);
  const deadline = Date.now() + GIVE_UP_MS;
  let outermostCreated: string | undefined;
  try {
    try {
      for (;;) {
        // Windows gives the path in its long form.
        outermostCreated =
          fs.mkdirSync(path.dirname(folder), { recursive: true })?.replace(/^\\\\\?\\/, '') ?? outermostCreated;
        if (tryToAcquire(ticket)) break;
        if (Date.now() > deadline) throw new Refusal(`Cannot write ${file}: another process holds ${folder}`);
        await new Promise((resume) => setTimeout(resume, Math.random() * MAX_PAUSE_MS));
      }
    } catch (error) {
      throw asRefusal(file, error);
    }
    return await work();
  } finally {
    release(ticket, outermostCreated ?? folder);
  }
}

function tryToAcquire(ticket: string): boolean {
  const folder = path.dirname(ticket);
  try {
    makeFolder(folder);
    if (liveTickets(folder).length > 0) return false;
    fs.writeFileSync(ticket, '', { flag: 'wx' });
    if (liveTickets(folder).every((other) => other === ticket)) return true;
    fs.unlinkSync(ticket);
    return false;
  } catch (error) {
    // The last holder has just removed the folder.
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return false;
    throw error;
  }
}

/** Not with `recursive`, under which Node reports a read-only file system as ENOENT, and that is waited out. */
function makeFolder(folder: string): void {
  try {
    fs.mkdirSync(folder);
  } catch (error) {
    const isTaken = (error as NodeJS.ErrnoException).code === 'EEXIST';
    if (!isTaken || fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) throw error;
  }
}

/** Clears the abandoned tickets and returns the others. */
function liveTickets(folder: string): string[] {
  const live: string[] = [];
  for (const name of fs.readdirSync(folder)) {
    const [, pid, host] = TICKET.exec(name) ?? [];
    if (pid === undefined) continue;
    const ticket = path.join(folder, name);
    const stats = fs.lstatSync(ticket, { throwIfNoEntry: false });
    if (!stats) continue;
    const age = Date.now() - stats.mtimeMs;
    if (age > STALE_MS || (host === thisHost() && hasEnded(Number(pid)))) fs.rmSync(ticket, { force: true });
    else live.push(ticket);
  }
  return live;
}

/** Removes the ticket, then the folders that were made for it, as far as they are empty. */
function release(ticket: string, outermost: string): void {
  try {
    fs.rmSync(ticket, { force: true });
    for (let folder = path.dirname(ticket); folder.startsWith(outermost); folder = path.dirname(folder)) {
      fs.rmdirSync(folder);
    }
  } catch {
    // It holds the file, or the ticket of another contender, who will remove it in turn.
  }
}

function hasEnded(pid: number): boolean {
  // Signal 0 sends nothing; it only asks whether the process exists.
  return faultOf(Error, () => process.kill(pid, 0))?.includes('ESRCH') ?? false;
}

function thisHost(): string {
  return encodeURIComponent(process.getBuiltinModule('node:os').hostname());
}
