// Reads a shell command line whose exit status speaks for all of it. Imports nothing of the linter: the hooks ask here first.
import path from 'node:path';
import vocabulary from '../../../schemas/data/checks.json' with { type: 'json' };

/** One command of a line such as `cd app && npm run build && npm test`. */
export interface Step {
  /** The program and its arguments, after any variables that are set for it. No quotes, and no redirections. */
  words: string[];
  /** Where the `cd`s before it lead, from the folder that the line starts in. */
  folder: string;
}

export const LONGEST_COMMAND = 1000;

const TOKEN =
  / *(?:(&&)|(#.*)|(\d?>&\d|(?:&>>?|\d?>>?|<) *[\w./+-]+)|((?:'[^']*'|"[^"$`\\]*"|\\.|[^\s;|&()<>'"$`\\])+))/y;
const QUOTING = /'([^']*)'|"([^"]*)"|\\(.)/g;
const ASSIGNMENT = /^(\w+)=/;
const MANAGERS = ['npm', 'pnpm', 'yarn'];

/**
 * The commands of a line that joins them with `&&` alone. None for a line with a pipe, `||`, `;` or `&`, which hide a
 * status, or with a variable or a substitution, which hide what ran.
 */
export function stepsOf(line: string): Step[] {
  if (line.length > LONGEST_COMMAND) return [];
  const text = line.trim().replace(/[ \t]*\\\r?\n\s*|(?<=&&)\s+/g, ' ');
  const commands: string[][] = [[]];
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < text.length;) {
    const token = TOKEN.exec(text);
    if (!token) return [];
    if (token[1]) commands.push([]);
    else if (token[4]) commands.at(-1)!.push(token[4].replace(QUOTING, '$1$2$3'));
  }

  const steps: Step[] = [];
  let folder = '.';
  for (const words of commands) {
    const [program, target = '~'] = words;
    if (program === undefined || program === 'pushd' || program === 'popd') return [];
    if (program !== 'cd') steps.push({ words, folder });
    else if (/^[~-]/.test(target)) return [];
    else folder = path.isAbsolute(target) ? target : path.join(folder, target);
  }
  return steps;
}

/** The words as a line that a shell, and `stepsOf`, would read them from. */
export function lineOf(words: string[]): string {
  return words
    .map((word) => (/^[^\s;|&()<>'"$`\\#*?]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(' ');
}

/** The words without what only wraps the command, as `time` does. */
function unwrapped(words: string[]): string[] {
  const [first = '', ...rest] = words;
  const variable = ASSIGNMENT.exec(first)?.[1];
  if (variable) return [...(vocabulary.displaySettings.includes(variable) ? [] : [first]), ...unwrapped(rest)];
  if (['time', 'env', 'corepack'].includes(first) && /^[^-]/.test(rest[0] ?? '')) return unwrapped(rest);
  if (first === 'timeout' && /^\d/.test(rest[0] ?? '')) return unwrapped(rest.slice(1));
  return words;
}

/** The program and its arguments, without the variables. */
export function callOf(words: string[]): string[] {
  return unwrapped(words).filter((_, at, all) => !all.slice(0, at + 1).every((word) => ASSIGNMENT.test(word)));
}

/** The one spelling of all the ways to write a command: `npm run test`, `npm t` and `time npm test` give `npm test`. */
export function spellingOf(words: string[]): string {
  const call = callOf(words);
  const variables = unwrapped(words).slice(0, -call.length);
  if (call[0] === 'npx' && /^[^-]/.test(call[1] ?? '')) call.shift();
  const [program = '', ...args] = call.map((word) => word.replace(/^\.\/(?:node_modules\/\.bin\/)?(?=[^.])/, ''));
  if (!MANAGERS.includes(program)) return lineOf([...variables, program, ...args]);

  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const own = args.filter((word, at) => at >= end || (word !== '-s' && word !== '--silent'));
  if (own[0] === 'run-script') own[0] = 'run';
  if (own[0] === 't') own[0] = 'test';
  // For npm, `npm ci` and `npm run ci` are two commands.
  if (own[0] === 'run' && (program !== 'npm' || own[1] === 'test')) own.shift();
  return lineOf([...variables, program, ...own]);
}

/** Whether the command looks for its package.json upwards, and so is the same in any folder of a package. */
export function runsInPackage(words: string[]): boolean {
  return MANAGERS.includes(callOf(words)[0] ?? '');
}
