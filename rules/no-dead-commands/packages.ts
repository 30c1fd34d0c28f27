import path from 'node:path';
import tools from '../../schemas/data/tools.json' with { type: 'json' };
import { fieldsIn } from '../../src/base/fields.ts';
import { oncePerKey, oncePerObject } from '../../src/base/memo.ts';
import { dependenciesOf } from '../../src/project/file-kinds.ts';
import { readText } from '../../src/project/files.ts';
import type { Tree } from '../../src/project/tree.ts';

/** Something that defines commands: a package.json or a makefile. */
export interface Definitions {
  file: string;
  /** A package's name. */
  name?: string;
  /** The commands that it lists. */
  names: string[];
  /** True, too, where there is no telling. */
  defines: (name: string, mayBeProgram?: boolean) => boolean;
}

export const PACKAGE_FILE = 'package.json';

export const packagesIn = oncePerObject((tree: Tree) => oncePerKey((file) => readPackage(file, tree)));

function readPackage(file: string, tree: Tree): Definitions {
  const manifest = fieldsIn(readText(file));
  if (!manifest) return { file, names: [], defines: () => true };
  const keysOf = (field: string): string[] => Object.keys(manifest[field] ?? {});
  const names = keysOf('scripts');
  const scripts = new Set(names);
  const folder = path.dirname(file);
  const dependencies = Object.keys(dependenciesOf(manifest));

  const hasProgram = (name: string): boolean =>
    tree.has(path.join(folder, 'node_modules/.bin', name)) ||
    keysOf('bin').includes(name) ||
    // Before an install, only a dependency's name hints at its programs.
    dependencies.some((it) => isNamedAfter(name, it));
  return {
    file,
    name: typeof manifest.name === 'string' ? manifest.name : undefined,
    names,
    defines: (name, mayBeProgram = false) =>
      scripts.has(name) ||
      (name === 'start' && tree.has(path.join(folder, 'server.js'))) ||
      (mayBeProgram && !name.includes(':') && hasProgram(name)),
  };
}

function isNamedAfter(program: string, dependency: string): boolean {
  const known: Record<string, string> = tools.binPackages;
  const stem = dependency.replace(/^@|\/.*/g, '').replace(/-(?:cli|tools)$|js$|-apps$/, '');
  if (known[program] === dependency || program === dependency || program === stem) return true;
  return program !== 'test' && dependency.endsWith(`/${program}`);
}
