import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';
import type * as Bundle from './bundle.ts';

type ModuleFunction = (
  module: { exports: object },
  require: NodeJS.Require,
  filename: string,
  importModule: (url: string) => Promise<unknown>,
) => void;

/** V8's compiled form of the bundle, made by the build. Another Node finds none, and compiles the source as usual. */
export function codeCachePath(folder: string): string {
  return path.join(folder, `bundle-${process.version}-${process.arch}.cache`);
}

/** Like `require`, but with the code cache. The bundle is ASCII, which is the quickest to read. */
export function loadBundle(folder: string, require: NodeJS.Require): { bundle: typeof Bundle; script: vm.Script } {
  const filename = path.join(folder, 'bundle.js');
  const cache = codeCachePath(folder);
  const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;
  const script = new vm.Script(fs.readFileSync(filename, 'latin1'), { filename, cachedData });
  const module = { exports: {} };
  (script.runInThisContext() as ModuleFunction)(module, require, filename, (url) => import(url));
  return { bundle: module.exports as typeof Bundle, script };
}
