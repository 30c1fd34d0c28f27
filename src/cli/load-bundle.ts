import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';
import type * as Bundle from './bundle.ts';
import { readUserCache, writeUserCache } from './user-cache.ts';

type ModuleFunction = (
  module: { exports: object },
  require: NodeJS.Require,
  filename: string,
  importModule: (url: string) => Promise<unknown>,
) => void;

/** V8's compiled form of the bundle fits one Node. V8 compares only the source's length, so the name holds its hash. */
function codeCacheName(source: string): string {
  const hash = /(\w+)\s*$/.exec(source.slice(-40))![1]!;
  return `${hash}-${process.version}-${process.arch}.cache`;
}

/**
 * Like `require`, but with a code cache: the build's, or under another Node one that the first run leaves in the
 * user's cache folder. The bundle is ASCII, which is the quickest to read.
 */
export function loadBundle(folder: string, require: NodeJS.Require, { keepsCache = true } = {}) {
  const filename = path.join(folder, 'bundle.js');
  const source = fs.readFileSync(filename, 'latin1');
  const name = codeCacheName(source);
  const built = path.join(folder, name);
  const isBuilt = fs.existsSync(built);
  const cachedData = isBuilt ? fs.readFileSync(built) : readUserCache(name);
  const script = new vm.Script(source, { filename, cachedData });
  const module = { exports: {} };
  (script.runInThisContext() as ModuleFunction)(module, require, filename, (url) => import(url));
  const bundle = module.exports as typeof Bundle;

  const compile = (): Buffer => {
    // V8 compiles a function at its first call, and this run may have made few.
    bundle.warmUp();
    return script.createCachedData();
  };
  if (keepsCache && !isBuilt && script.cachedDataRejected !== false)
    process.once('exit', () => writeUserCache(name, compile));
  return { bundle, name, compile };
}
