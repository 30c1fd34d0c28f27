import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

/** Loads a package at first use. Most runs need none of the large ones, and rules cannot await an import. */
export function loadDependency<Module>(name: string): Module {
  return require(name) as Module;
}

/** Imports a user's module. The command's bundle has no `import()` of its own, and is given one in place of this. */
export function importModule(url: string): Promise<Record<string, unknown>> {
  return import(url) as Promise<Record<string, unknown>>;
}
