// Reads the targets of a makefile without running make, which would run the file's own shell commands.
import path from 'node:path';
import { oncePerKey, oncePerObject } from '../../src/base/memo.ts';
import { readText } from '../../src/project/files.ts';
import type { Tree } from '../../src/project/tree.ts';
import type { Definitions } from './packages.ts';

const LONGEST_LINE = 10_000;
const DEEPEST_EXPANSION = 6;
const ASSIGNMENT = /^(?:(?:export|override)\s+)?([\w.-]+)\s*([:+?!]{0,3})=(.*)/;
const INCLUDE = /^(-|s)?include\s+(.*)/;
const REFERENCE = /\$[({]([^(){}]*)[)}]/g;

export const makefilesIn = oncePerObject((tree: Tree) => oncePerKey((file) => readMakefile(file, tree)));

function readMakefile(file: string, tree: Tree): Definitions {
  const folder = path.dirname(file);
  const variables = new Map([['CURDIR', '.']]);
  const heads: string[] = [];
  const files = new Set([file]);
  // What cannot be worked out becomes `%`, which in a target matches anything.
  const expand = (text: string): string => {
    for (let depth = 0; depth < DEEPEST_EXPANSION && text.includes('$') && text.length < LONGEST_LINE; depth++) {
      text = text.replace(REFERENCE, (_, name: string) => variables.get(name) ?? '%');
    }
    return text.includes('$') ? '%' : text;
  };

  for (const current of files) {
    const text = readText(current);
    if (text === undefined) heads.push('%');
    for (const line of logicalLines(text ?? '')) {
      const [, name, operator, value = ''] = ASSIGNMENT.exec(line) ?? [];
      const [, optional, included] = INCLUDE.exec(line) ?? [];
      const appended = `${variables.get(name ?? '') ?? ''} ${value.trim()}`.trim().slice(0, LONGEST_LINE);
      if (name) variables.set(name, operator === '!' ? '%' : appended);
      else if (included) {
        const patterns = expand(included).trim().split(/\s+/);
        for (const other of patterns.flatMap((it) => filesMatching(path.resolve(folder, it), tree))) {
          // A file that cannot be found may define anything, unless make does without it or it holds only settings.
          const isDispensable =
            /\.(?:env\b|d$)/.test(other) ||
            (optional && !/%.*(?:\.mk|Makefile)/.test(other) && !included.includes('wildcard'));
          if (tree.has(other) || !isDispensable) files.add(other);
        }
      } else if (/\$[({]eval\s/.test(line)) heads.push('%');
      else if (line.includes(':')) heads.push(headOf(line));
    }
  }

  const targets = heads.flatMap((head) => expand(head).split(/\s+/));
  const names = new Set(targets.filter((it) => /^\w[^%]*$/.test(it)));
  const patterns = targets.filter((it) => it.includes('%')).map((it) => it.split('%'));
  const fits = (name: string, pieces: string[]): boolean =>
    name.startsWith(pieces[0]!) && name.endsWith(pieces.at(-1)!) && pieces.every((it) => name.includes(it));
  // make's built-in rules build `x` from `x.c` and the like.
  const hasSource = (name: string): boolean =>
    tree.project.list(folder).some((it) => /^(?:\.(?:c|cc|cpp|o|s|sh))?$/.test(it.name.replace(name, '')));
  const defines = (name: string): boolean =>
    names.has(name) || targets.includes('.DEFAULT') || patterns.some((it) => fits(name, it)) || hasSource(name);
  return { file, names: [...names], defines };
}

/** Without recipes and comments. */
function logicalLines(text: string): string[] {
  return text
    .replace(/\\\r?\n/g, ' ')
    .split(/\r?\n/)
    .filter((line) => !line.startsWith('\t'))
    .map((line) => line.replace(/#.*/, '').trim());
}

/** The targets of a rule. Those that `.PHONY` lists count, since make accepts them. */
function headOf(line: string): string {
  if (line.startsWith('.PHONY')) return line.slice(line.indexOf(':') + 1).replace(/\$\S*/g, '');
  if (/^(?:ifn?eq|ifn?def|else|\$[({](?:error|warning|info|if)\s)/.test(line)) return '';
  const plain = line.replace(/\$[({][^(){}:]*:[^(){}]*[)}]/g, '%');
  return /^(?:\\:|[^:])*/.exec(plain)![0].replaceAll('\\:', ':');
}

function filesMatching(pattern: string, tree: Tree): string[] {
  const [prefix = '', suffix] = path.basename(pattern).split('*');
  if (suffix === undefined) return [pattern];
  const folder = path.dirname(pattern);
  if (!tree.hasFolder(folder)) return [pattern];
  const names = tree.project.list(folder).map(({ name }) => name);
  return names
    .filter((name) => name.startsWith(prefix) && name.endsWith(suffix))
    .map((name) => path.join(folder, name));
}
