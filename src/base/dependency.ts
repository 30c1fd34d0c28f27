import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

/** Loads a package at first use. Most runs need none of the large ones, and rules cannot await an import. */
export function loadDependency<Module>(name: string): Module {
  return require(name) as Module;
}
