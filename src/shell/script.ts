// What a command line asks of npm, pnpm, yarn or make.
import vocabulary from '../../schemas/data/checks.json' with { type: 'json' };

export interface Script {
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

/** Not a slot, a glob, a variable or a list of alternatives. */
const PLAIN_NAME = /^\w(?:[\w:.-]*\w)?$/;
const FOLDER_OPTIONS = ['--prefix', '-C', '--dir', '--cwd', '--directory'];
const WORKSPACE_OPTIONS = ['--workspace', '--filter', '-F'];
const EVERY_WORKSPACE = ['-r', '--recursive', '--workspaces', '-ws', '--ws', '--workspace-root', '-T', '--top-level'];
/** Options that are known to take no value. After any other, the next word may be one. */
const SWITCH = /^(?:-[sq]|--(?:silent|quiet|parallel|stream|verbose|no-[\w-]+)|--[\w-]+=.*)$/;
const MAKE_SWITCH = /^(?:-[BdeiknqrRsSw]+|-[jl]\d*|--[\w-]+(?:=.*)?|\d+|[\w.]+[:+?]?=.*)$/;
const NPM_SHORTHANDS: Record<string, string> = { test: 'test', t: 'test', start: 'start', stop: 'stop' };

export function isPackageManager(program: string): program is 'npm' | 'pnpm' | 'yarn' {
  return program === 'npm' || program === 'pnpm' || program === 'yarn';
}

/**
 * The script, and the arguments with `run` and its name first. Undefined for any other program, and for a line that
 * cannot be read with certainty.
 */
export function readScript(program: string, args: string[]): { script?: Script; spelt?: string[] } | undefined {
  if (program === 'make') return { script: readMake(args) };
  if (!isPackageManager(program)) return undefined;
  const script: Script = { kind: 'script', names: [], mayBeProgram: program === 'yarn' };
  const words = args.flatMap(splitOption);
  const options: string[] = [];
  const valueOf = (option: string): string | undefined => {
    options.push(option, ...words.slice(0, 1));
    return words.shift();
  };
  let isRun = false;
  // Only npm reads its own options after the script's name.
  while (words.length > 0 && words[0] !== '--' && (script.names.length === 0 || program === 'npm')) {
    const word = words.shift()!;
    if (word === '--if-present') return undefined;
    if (FOLDER_OPTIONS.includes(word)) script.folder = valueOf(word);
    else if (EVERY_WORKSPACE.includes(word) || (word === '-w' && program !== 'npm')) {
      script.workspace = '*';
      options.push(word);
    } else if (WORKSPACE_OPTIONS.includes(word) || word === '-w' || (word === 'workspace' && program === 'yarn')) {
      const name = valueOf(word);
      script.workspace = script.workspace === undefined ? name : '*';
    } else if (script.names.length > 0 || SWITCH.test(word)) options.push(word);
    else if (!isRun && (word === 'run' || word === 'run-script')) isRun = true;
    else if (isRun) script.names.push(word);
    else if (Object.hasOwn(NPM_SHORTHANDS, word)) script.names.push(NPM_SHORTHANDS[word]!);
    else if (program === 'npm' || vocabulary.builtIn[program].includes(word)) return undefined;
    else [script.names, script.mayBeProgram] = [[word], true];
  }
  const [name = ''] = script.names;
  const isName = PLAIN_NAME.test(name) && !/^v?\d/.test(name) && name !== 'env';
  return isName ? { script, spelt: ['run', name, ...options, ...words] } : undefined;
}

function readMake(args: string[]): Script | undefined {
  const call: Script = { kind: 'target', names: [] };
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
