// What a shell line runs, and which two spellings are one command. Nothing is run. The hooks ask here first, so this
// folder imports nothing of the linter.
import path from 'node:path';
import vocabulary from '../../schemas/data/checks.json' with { type: 'json' };
import { matchesOf, shellQuoted, type Span } from '../base/text.ts';
import { readScript, type Script } from './script.ts';

/** One command of a line such as `cd app && npm run build && npm test`. */
export interface Command {
  /** As typed, with its variables and wrappers, but without quotes and redirections. */
  words: string[];
  /** The program and its arguments, in the one spelling of all that do the same: `time npm.cmd t` is `npm run test`. */
  call: string[];
  /** Equal for two commands that run the same check. */
  key: string;
  /** The package script or make targets that it runs. */
  script?: Script;
  /** In the line, from the program on. */
  span: Span;
  /** The argument of each `cd` before it, and where they lead from the folder that the line starts in. */
  moves: string[];
  folder: string;
  /** Whether a pipe, `||`, `;` or `&` hides how it ended, or a variable hides what ran or where. */
  isStatusHidden: boolean;
  /** Whether it stood after `handoff-lint run --`. */
  isGivenToRun: boolean;
}

export const LONGEST_COMMAND = 1000;
const MOST_MOVES = 8;
const PROMPT = /^[\s>]*(?:[$%❯] |PS[^>]*> )?/;
/** A backslash before a letter is part of a Windows path, and no escape. */
const WORD = String.raw`(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^\s;|&()<>'"\\])+`;
const TOKEN = new RegExp(
  String.raw`\\\r?\n|#.*|(&&\s*)|(<[\w -]+>|${WORD})(?<!\b\d(?=>))|\d?>&\d|(?:&?\d?>>?|<) *${WORD}|(\|\||\S|\n)`,
  'g',
);
const QUOTING = /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\([^\w.])/g;
const ASSIGNMENT = /^(\w+)=/;
const RUN = /^(?:(?:node(?:\.exe)?|npx|pnpm(?: exec)?|yarn)(?: -\S+)* )?handoff-lint(?:\.cjs|\.cmd)? run --$/;

/** `moves` are the `cd`s of the lines above, and this line's are added to it. */
export function parseCommands(line: string, moves: string[] = []): Command[] {
  if (line.length > LONGEST_COMMAND) return [];
  const from = PROMPT.exec(line)![0].length;
  const commands: Command[] = [];
  const outerMoves: number[] = [];
  let isStatusHidden = false;
  let tokens: (Span & { word: string })[] = [];
  const finish = (): void => {
    const words = tokens.map(({ word }) => word);
    const [program, target = '~'] = words;
    isStatusHidden ||= !program || /^(?:push|pop)d$/.test(program) || (program === 'cd' && /^[~-]/.test(target));
    if (program === 'cd' || program === 'pushd') moves.push(target.replaceAll('\\', '/'));
    else if (program === 'popd') moves.pop();
    else if (program && moves.length <= MOST_MOVES) {
      const start = (tokens[words.length - unwrapped(words).length] ?? tokens[0]!).start;
      commands.push({ ...commandOf(words, moves), span: { start, end: tokens.at(-1)!.end } });
    }
    tokens = [];
  };
  for (const { 1: and, 2: word, 3: mark, index } of matchesOf(TOKEN, line.slice(from).trimEnd())) {
    const start = from + index;
    if (word) tokens.push({ word: word.replace(QUOTING, '$1$2$3'), start, end: start + word.length });
    isStatusHidden ||= mark !== undefined || /[$`]|^</.test(word?.replace(/'[^']*'|\\./g, '') ?? '');
    if (and ?? mark) finish();
    if (mark === '(') outerMoves.push(moves.length);
    if (mark === ')') moves.length = Math.min(moves.length, outerMoves.pop() ?? moves.length);
  }
  finish();
  return commands.map((command) => ({ ...command, isStatusHidden }));
}

/** For words that no shell has to read. */
export function commandOf(given: string[], moves: string[] = []): Command {
  const dashes = given.indexOf('--') + 1;
  const names = given.slice(0, dashes).map((word) => path.win32.basename(word));
  const isGivenToRun = dashes < given.length && RUN.test(names.join(' '));
  const words = isGivenToRun ? given.slice(dashes) : given;
  const bare = unwrapped(words);
  const variables = words
    .slice(0, words.length - bare.length)
    .filter((word) => ASSIGNMENT.test(word) && !vocabulary.displaySettings.includes(word.split('=')[0]!));
  const [program = '', ...args] = withoutLauncher(bare.map(plainPath));
  const own: Record<string, string[]> = vocabulary.ownDisplayOptions;
  const display = [...vocabulary.displayOptions, ...(Object.hasOwn(own, program) ? own[program]! : [])];
  const kept = args.filter((word) => !display.includes(word));
  if (kept.at(-1) === '--') kept.pop();
  const { script, spelt = kept } = readScript(program, kept) ?? {};
  const call = [program, ...spelt];
  const folder = moves.reduce((at, move) => (/^(?:[a-z]:)?\//i.test(move) ? move : path.join(at, move)), '.');
  const key = lineOf([...variables, ...call]);
  const span = { start: 0, end: 0 };
  return { words, call, key, script, span, moves: [...moves], folder, isStatusHidden: false, isGivenToRun };
}

/** The words as a line that a shell, and `parseCommands`, would read them from. */
export function lineOf(words: string[]): string {
  return words.map((word) => (/^[^\s;|&()<>'"$`\\#*?]+$/.test(word) ? word : shellQuoted(word))).join(' ');
}

/** Without variables, and without what only wraps the command, as `time` does. */
function unwrapped(words: string[]): string[] {
  const [first = '', next = ''] = words;
  if (first === 'timeout' && /^\d/.test(next)) return unwrapped(words.slice(2));
  const wraps = ASSIGNMENT.test(first) || (vocabulary.wrappers.includes(first) && /^[^-]/.test(next));
  return wraps ? unwrapped(words.slice(1)) : words;
}

function plainPath(word: string): string {
  return word.replace(/\\(?=[\w.])/g, '/').replace(/^(?:\.\/)?node_modules\/\.bin\/|^\.\/(?=[^.])/, '');
}

/** `npx`, `uv run` and `python -m` only find the program. */
function withoutLauncher([file = '', ...args]: string[]): string[] {
  const program = file.replace(/^([^/]+)\.(?:cmd|exe|bat)$/i, '$1').replace(/^(?:py|python[\d.]+)$/, 'python');
  const line = `${[program, ...args.slice(0, 2)].join(' ')} `;
  const launcher = vocabulary.launchers.find((it) => line.startsWith(`${it} `));
  const launched = launcher ? args.slice(launcher.split(' ').length - 1) : [];
  return /^[^-]/.test(launched[0] ?? '') ? withoutLauncher(launched) : [program, ...args];
}

/** Equal for the same check in the same folder. */
export function placedKey({ folder, key }: Pick<Command, 'folder' | 'key'>): string {
  return `${folder}\0${key}`;
}
