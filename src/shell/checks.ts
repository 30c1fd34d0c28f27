// Which shell commands are checks: tests, linters and builds.
import path from 'node:path';
import vocabulary from '../../schemas/data/checks.json' with { type: 'json' };
import { type Command, parseCommands } from './command.ts';

const WRITES_FILE = /(?<![-=])>(?!>|&| ?\/dev\/null| ?\S+\.log\b)/;
const MENDS = /^(?:--(?:fix|write|update|apply)\S*|-u|\S*\b(?:fix|format|fmt))$/;

/** Whether the line's exit status could tell how a check ended. */
export function holdsCheck(line: string): boolean {
  return checksEndedBy(line, 0).length > 0;
}

/** The checks that ended with the line's own exit status. */
export function checksEndedBy(line: string, status: number): Command[] {
  const isIdle = ({ call, span }: Command): boolean => call[0] === 'echo' && !WRITES_FILE.test(line.slice(span.start));
  const commands = parseCommands(line).filter((it) => !it.isStatusHidden && !isIdle(it));
  // Any command of a chain may be the one that failed.
  if (status !== 0 && commands.length > 1) return [];
  // What follows a check, as in `npm test && git stash`, may leave other files than those that were checked.
  // What is given to `run` counts, since that cannot record it by itself inside a sandbox.
  const lastOther = commands.findLastIndex((it) => !it.isGivenToRun && !isCheck(it.call, it.words));
  // So may a later check that mends what it finds.
  const lastMender = commands.findLastIndex(({ call }) => call.some((word) => MENDS.test(word)));
  const checks = commands.slice(Math.max(lastOther + 1, lastMender));
  // It may be handoff-lint itself that could not start.
  return checks.filter(({ isGivenToRun }) => !isGivenToRun || (status !== 126 && status !== 127));
}

function isCheck([file = '', ...args]: string[], typed: string[]): boolean {
  const program = path.basename(file);
  if (args.some((word) => vocabulary.idleOptions.includes(word))) return false;
  if (vocabulary.programs.includes(program)) return !args.includes('watch');

  const own = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  if (vocabulary.runners.includes(program)) {
    if (vocabulary.builders.includes(program) && own.every((word) => /^(?:-j\d*|\d+|all)$/.test(word))) return true;
    const [action = ''] = own;
    if (vocabulary.otherActions.includes(action) || (program === 'npm' && action === 'ci')) return false;
    return own.some((word) => namesCheck(word) || vocabulary.programs.includes(word));
  }
  if (!vocabulary.interpreters.includes(program.replace(/^python.*/, 'python'))) {
    const isOwnScript = typed.some((word) => /[/\\]/.test(word) && word.includes(program)) && !path.isAbsolute(file);
    return isOwnScript && namesCheck(program);
  }
  const script = own.findIndex((word) => !word.startsWith('-'));
  const options = script < 0 ? own : own.slice(0, script);
  if (options.some((word) => /^-[a-z]*[cep]$|^--eval/.test(word))) return false;
  return options.includes('--test') || (script >= 0 && (namesCheck(own[script]!) || isCheck(own.slice(script), typed)));
}

/** As `test:unit`, `--check` or `scripts/lint.sh` does, and `test:watch` does not. */
function namesCheck(word: string): boolean {
  const parts = word.toLowerCase().split(/[^a-z\d]+/);
  return parts.some((it) => vocabulary.names.includes(it)) && !parts.some((it) => vocabulary.notNames.includes(it));
}
