import path from 'node:path';
import { distance } from 'fastest-levenshtein';
import tools from '../../schemas/data/tools.json' with { type: 'json' };
import { oncePerKey, oncePerObject } from '../../src/base/memo.ts';
import { foldersUpFrom, isInside } from '../../src/base/paths.ts';
import { listed, quote, type Span } from '../../src/base/text.ts';
import { type CommandClaim, commandsInCode } from '../../src/claims/commands.ts';
import { speaksOfNewScript } from '../../src/claims/stance.ts';
import { defineRule } from '../../src/engine/define-rule.ts';
import { CONTINUE } from '../../src/engine/examples.ts';
import type { Note } from '../../src/project/note.ts';
import type { Place, Tree } from '../../src/project/tree.ts';
import type { Document } from '../../src/read/document.ts';
import type { Script } from '../../src/shell/script.ts';
import { makefilesIn } from './makefiles.ts';
import { type Definitions, PACKAGE_FILE, packagesIn } from './packages.ts';

const MOST_SUGGESTED = 4;

export default defineRule(
  {
    id: 'no-dead-commands',
    severity: 'warning',
    summary: 'Every npm, pnpm or yarn script and make target in a code span or shell block is defined.',
    why: 'The first thing that the next session runs should not fail. After `cd`, `--prefix`, `--filter`, `-w` or `-C`, that package or makefile must define the command. Otherwise any above the note or inside its package may. What the note calls planned, removed or ruled out is skipped.',
    cannotKnow:
      'whether a command works, which targets a makefile computes, or every program of a dependency that is not installed. It is silent where it finds no package.json or makefile, and after a `cd` that leaves the project.',
    appliesTo: 'current',
    examples: [
      CONTINUE.bad('a script that is not defined', '57:11-57:24', ['npm run dev', 'npm run serve']),
      CONTINUE.good('a built-in command, and another project', [
        '`npm run dev`',
        '`pnpm install`, then `cd ../proxy && npm run serve`',
      ]),
    ],
  },
  ({ note, report }) => {
    for (const { kind, name, span, file, defined } of missingCommands(note)) {
      const nearest = defined
        .map((it) => ({ it, gap: distance(it, name) }))
        .sort((a, b) => a.gap - b.gap)
        .slice(0, MOST_SUGGESTED)
        .map(({ it }) => quote(it));
      report({
        span,
        message: `${file} has no ${kind} ${quote(name)}`,
        hint:
          nearest.length > 0
            ? `Define it, or use one that is there, such as ${listed(nearest, 'or')}.`
            : 'Define it, or correct the command.',
      });
    }
  },
);

const DEFINITION = /"([\w:.-]{1,60})": ?"|^([\w.-]{1,60}):.*\n\t/gm;

export interface MissingCommand {
  kind: Script['kind'];
  name: string;
  span: Span;
  /** The package.json or makefile that should define it, from the project's root, and what that does define. */
  file: string;
  defined: string[];
}

/** The scripts and targets that the document runs and the project does not define. Each once. */
function missingCommands(note: Note): MissingCommand[] {
  const { document } = note;
  const place = note.place;
  const isMentioned = oncePerKey((folder) => document.markdown.text.includes(folder));
  const missing = new Map<string, MissingCommand>();
  const explained = new Set<string>();

  for (const command of commandsInCode(document.markdown, /\b(?:npm|pnpm|yarn|make)(?:\.cmd)?\s/)) {
    const call = command.script;
    const [near, further] = (call && sourcesOf(call, command, place, isMentioned)) ?? [];
    if (!call || !near || !further) continue;
    for (const name of call.names) {
      const defines = (it: Definitions): boolean => it.defines(name, call.mayBeProgram);
      const nearest = near.some(defines) || further().some(defines) ? undefined : (near[0] ?? further()[0]);
      if (!nearest) continue;
      const key = `${nearest.file}\0${name}`;
      if (!explained.has(key) && isExplained(name, command, note)) explained.add(key);
      const file = place.tree.relative(nearest.file);
      if (!missing.has(key))
        missing.set(key, { kind: call.kind, name, span: command.span, file, defined: nearest.names });
    }
  }
  return [...missing].flatMap(([key, command]) => (explained.has(key) ? [] : command));
}

function isExplained(name: string, { within }: CommandClaim, note: Note): boolean {
  const stance = note.claims.stanceOf(within);
  if ((stance !== 'present' && stance !== 'future') || definedInText(note.document).has(name)) return true;
  return stance === 'future' && speaksOfNewScript(note.claims.at(within));
}

/** The scripts and targets whose definitions the note gives, for its reader to add. */
const definedInText = oncePerObject(({ markdown }: Document) => {
  const code = [...markdown.codeBlocks, ...markdown.codeSpans].map(({ value }) => value).join('\n');
  return new Set(Array.from(code.matchAll(DEFINITION), ([, script, target]) => script ?? target));
});

/** What may define the command: the likely files, then those that take a listing of the project to find. */
function sourcesOf(
  call: Script,
  command: CommandClaim,
  place: Place,
  isMentioned: (folder: string) => boolean,
): [Definitions[], () => Definitions[]] | undefined {
  const { tree, bases, home } = place;
  const moves = [...command.moves, ...(call.folder === undefined ? [] : [call.folder])];
  const folder = follow(moves, place);
  if (folder === undefined) return undefined;
  const inFolders = (folders: string[]): Definitions[] => folders.flatMap((it) => definitionsAt(it, call, tree) ?? []);
  const everywhere = (): string[] => {
    const names = call.kind === 'script' ? [PACKAGE_FILE] : tools.makefiles;
    return names.flatMap((name) => tree.named(name)).map((file) => path.join(tree.root, path.dirname(file)));
  };

  if (call.workspace !== undefined) {
    const all = inFolders(everywhere());
    const named = all.filter((it) => isWorkspace(it, call.workspace!, tree));
    // A workspace that is not here may be another project's.
    return named.length > 0 ? [named, () => []] : /[*.[{!]/.test(call.workspace) ? [all, () => []] : undefined;
  }
  if (moves.length > 0 && (command.hasSurelyMoved || call.folder !== undefined)) {
    // A package manager looks upwards for its package.json, and make does not.
    const above = inFolders(
      call.kind === 'script' ? foldersUpFrom(folder).filter((it) => tree.contains(it)) : [folder],
    );
    return [call.mayBeProgram ? above : above.slice(0, 1), () => []];
  }
  // The words around a command often say which folder it is for.
  const isInReach = (it: string): boolean => isInside(home, it) || isMentioned(path.basename(it));
  return [
    inFolders([...(moves.length > 0 ? [folder] : []), ...bases]),
    () => inFolders(everywhere().filter(isInReach)),
  ];
}

/** Where a series of `cd` ends, if that is in the project. People write each from the root as often as from the last. */
function follow(moves: string[], { tree, bases, home }: Place): string | undefined {
  let folder = home;
  for (const move of moves) {
    const steps = [folder, ...bases].map((base) => path.resolve(base, move.replaceAll('\\', '/')));
    const next = steps.find((it) => tree.contains(it) && tree.hasFolder(it));
    if (next === undefined && path.basename(move) !== path.basename(tree.root)) return undefined;
    folder = next ?? tree.root;
  }
  return folder;
}

function definitionsAt(folder: string, { kind, makefile }: Script, tree: Tree): Definitions | undefined {
  if (kind === 'script' && !tree.project.list(folder).some(({ name }) => name === PACKAGE_FILE)) return undefined;
  const names = kind === 'script' ? [PACKAGE_FILE] : makefile === undefined ? tools.makefiles : [makefile];
  const file = names.map((name) => path.join(folder, name)).find((it) => tree.contains(it) && tree.has(it));
  return file === undefined ? undefined : (kind === 'script' ? packagesIn : makefilesIn)(tree)(file);
}

function isWorkspace({ file, name }: Definitions, selector: string, tree: Tree): boolean {
  const wanted = selector.replace(/^\.\/|\/$/g, '');
  return [name, tree.relative(path.dirname(file))].some((it) => `/${it}`.endsWith(`/${wanted}`));
}
