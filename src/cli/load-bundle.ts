// Loads the bundle with V8's compiled form of it. That only saves time, so every failure of a cache is passed over.
import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';
import { oncePerKey } from '../base/memo.ts';
import type * as Hook from '../hosts/agents/hook.ts';
import type * as Bundle from './bundle.ts';
import { attempt } from '../base/errors.ts';

/** What scripts/cached-script.js builds. */
type ModuleFunction = (
  module: { exports: object },
  require: NodeJS.Require,
  filename: string,
  importModule: (url: string) => Promise<unknown>,
  load: (file: string) => object,
) => void;

/** Gets the name of a code cache that is missing or unfit, and what makes one of all that has run by then. */
type OnUncached = (name: string, compile: () => Buffer) => void;

const keepForUser: OnUncached = (name, compile) => process.once('exit', () => writeUserCache(name, compile));

/**
 * Like `require`, but with a code cache for the bundle and for each library beside it: the build's, or under another
 * Node one that the first run leaves in the user's cache folder. They are ASCII, which is the quickest to read.
 */
export function scriptsIn(folder: string, require: NodeJS.Require, onUncached = keepForUser) {
  const load = oncePerKey((file): Partial<typeof Bundle> => {
    const filename = path.join(folder, file);
    const source = fs.readFileSync(filename, 'latin1');
    const name = codeCacheName(source);
    const built = path.join(folder, name);
    const builtCode = fs.existsSync(built) ? ifWhole(fs.readFileSync(built)) : undefined;
    const script = new vm.Script(source, { filename, cachedData: builtCode ?? ifWhole(readUserCache(name)) });
    const module: { exports: Partial<typeof Bundle> } = { exports: {} };
    (script.runInThisContext() as ModuleFunction)(module, require, filename, (url) => import(url), load);
    if (!builtCode && script.cachedDataRejected !== false) {
      onUncached(name, () => {
        // V8 compiles a function at its first call, and this run may have made few.
        module.exports.warmUp?.();
        const code = script.createCachedData();
        return Buffer.concat([code, code]);
      });
    }
    return module.exports;
  });
  return { bundle: () => load('bundle.js') as typeof Bundle, hook: () => load('hook.js') as typeof Hook };
}

/** V8's compiled form of a script fits one Node. V8 compares only the source's length, so the name holds its hash. */
function codeCacheName(source: string): string {
  const hash = /(\w+)\s*$/.exec(source.slice(-40))![1]!;
  return `${hash}-${process.version}-${process.arch}.cache`;
}

/** V8 crashes on damaged code. A cache holds it twice, since comparing the halves is quicker than any checksum. */
function ifWhole(cache: Buffer | undefined): Buffer | undefined {
  const half = cache?.subarray(0, cache.length / 2);
  return half?.equals(cache!.subarray(half.length)) ? half : undefined;
}

/** A few for each install and version of Node in use. */
const MOST_KEPT = 16;

function readUserCache(name: string): Buffer | undefined {
  const folder = attempt(ownFolder);
  return folder ? attempt(() => fs.readFileSync(path.join(folder, name))) : undefined;
}

/** `make` is called only if its result can be kept. */
function writeUserCache(name: string, make: () => Buffer): void {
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
