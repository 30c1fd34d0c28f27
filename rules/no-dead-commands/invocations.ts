// What a command line asks of npm, pnpm, yarn or make.
import tools from '../../schemas/data/tools.json' with { type: 'json' };

export interface Invocation {
  kind: 'script' | 'target';
  /** One script, or any number of targets. */
  names: string[];
  /** As given with `--prefix`, `-C` and the like. */
  folder?: string;
  /** The workspace that is asked for, or `*` for several. */
  workspace?: string;
  makefile?: string;
  /** pnpm and yarn also run the programs of dependencies. */
  mayBeProgram?: boolean;
}

export const RUNNERS = /\b(?:npm|pnpm|yarn|make)\s/;

/** Not a slot, a glob, a variable or a list of alternatives. */
const PLAIN_NAME = /^\w(?:[\w:.-]*\w)?$/;
const FOLDER_OPTIONS = ['--prefix', '-C', '--dir', '--cwd', '--directory'];
const WORKSPACE_OPTIONS = ['--workspace', '--filter', '-F'];
const EVERY_WORKSPACE = ['-r', '--recursive', '--workspaces', '-ws', '--ws', '--workspace-root', '-T', '--top-level'];
/** Options that are known to take no value. After any other, the next word may be one. */
const SWITCH = /^(?:-[sq]|--(?:silent|quiet|parallel|stream|verbose|no-[\w-]+)|--[\w-]+=.*)$/;
const MAKE_SWITCH = /^(?:-[BdeiknqrRsSw]+|-[jl]\d*|--[\w-]+(?:=.*)?|\d+|[\w.]+[:+?]?=.*)$/;
const NPM_SHORTHANDS: Record<string, string> = { test: 'test', t: 'test', start: 'start', stop: 'stop' };

/** Undefined for anything else, and for a line that cannot be read with certainty. */
export function readInvocation([program, ...args]: string[]): Invocation | undefined {
  if (program === 'make') return readMake(args);
  return program === 'npm' || program === 'pnpm' || program === 'yarn' ? readScript(program, args) : undefined;
}

function readScript(manager: 'npm' | 'pnpm' | 'yarn', args: string[]): Invocation | undefined {
  const call: Invocation = { kind: 'script', names: [], mayBeProgram: manager === 'yarn' };
  const words = args.flatMap(splitOption);
  let isRun = false;
  for (let word = words.shift(); word !== undefined && word !== '--'; word = words.shift()) {
    const isNamed = call.names.length > 0;
    // Only npm reads its own options after the script's name.
    if (isNamed && manager !== 'npm') break;
    if (word === '--if-present') return undefined;
    if (FOLDER_OPTIONS.includes(word)) call.folder = words.shift();
    else if (EVERY_WORKSPACE.includes(word) || (word === '-w' && manager !== 'npm')) call.workspace = '*';
    else if (WORKSPACE_OPTIONS.includes(word) || word === '-w' || (word === 'workspace' && manager === 'yarn')) {
      const name = words.shift();
      call.workspace = call.workspace === undefined ? name : '*';
    } else if (isNamed || SWITCH.test(word)) continue;
    else if (!isRun && (word === 'run' || word === 'run-script')) isRun = true;
    else if (isRun) call.names.push(word);
    else if (Object.hasOwn(NPM_SHORTHANDS, word)) call.names.push(NPM_SHORTHANDS[word]!);
    else if (manager === 'npm' || tools.builtIn[manager].includes(word)) return undefined;
    else [call.names, call.mayBeProgram] = [[word], true];
  }
  const [name = ''] = call.names;
  return PLAIN_NAME.test(name) && !/^v?\d/.test(name) && name !== 'env' ? call : undefined;
}

function readMake(args: string[]): Invocation | undefined {
  const call: Invocation = { kind: 'target', names: [] };
  const words = args.flatMap(splitOption);
  for (let word = words.shift(); word !== undefined && word !== '--'; word = words.shift()) {
    if (FOLDER_OPTIONS.includes(word)) call.folder = words.shift();
    else if (word === '-f' || word === '--file') call.makefile = words.shift();
    else if (PLAIN_NAME.test(word) && !/^\d+$/.test(word)) call.names.push(word);
    else if (!MAKE_SWITCH.test(word)) break;
  }
  // More words than this are a sentence that starts with the verb.
  return call.names.length > 0 && call.names.length <= 3 && !words.some((it) => /^-[Cf]/.test(it)) ? call : undefined;
}

function splitOption(word: string): string[] {
  const [, option = '', value = ''] = /^(--?\w+)=(.*)/.exec(word) ?? /^(-C)(.+)/.exec(word) ?? [];
  return [...FOLDER_OPTIONS, ...WORKSPACE_OPTIONS, '-w', '--file'].includes(option) ? [option, value] : [word];
}
