// Which shell commands are checks: tests, linters and builds. Imports nothing of the linter: the hooks ask here first.
import path from 'node:path';
import vocabulary from '../../../schemas/data/checks.json' with { type: 'json' };
import { callOf, type Step, stepsOf } from './command-line.ts';

/** Whether the line's exit status could tell how a check ended. */
export function holdsCheck(line: string): boolean {
  return checksEndedBy(line, 0).length > 0;
}

/** The checks that ended with the line's own exit status. */
export function checksEndedBy(line: string, status: number): Step[] {
  const steps = stepsOf(line).filter(({ words }) => words[0] !== 'echo');
  // Any command of a chain may be the one that failed.
  if (status !== 0 && steps.length > 1) return [];
  // What follows a check, as in `npm test && git stash`, may leave other files than those that were checked.
  const checks = steps.slice(steps.findLastIndex(({ words }) => !(givenToRun(words) ?? isCheck(callOf(words)))) + 1);
  return checks.flatMap((step) => {
    const words = givenToRun(step.words);
    if (!words) return step;
    // It may be handoff-lint itself that could not start.
    return status === 126 || status === 127 ? [] : { ...step, words };
  });
}

/** The command after `handoff-lint run --`, which cannot record it by itself inside a sandbox. */
function givenToRun(words: string[]): string[] | undefined {
  const at = words.findIndex((word) => /(?:^|\/)handoff-lint(?:\.cjs)?$/.test(word));
  const isStarted = /^(?:|node|npx|pnpm(?: exec)?|yarn)$/.test(
    words
      .slice(0, at)
      .map((it) => path.basename(it))
      .join(' '),
  );
  return at >= 0 && isStarted && words[at + 1] === 'run' && words[at + 2] === '--' && words.length > at + 3
    ? words.slice(at + 3)
    : undefined;
}

function isCheck(call: string[]): boolean {
  const launcher = vocabulary.launchers.find((it) => `${call.join(' ')} `.startsWith(`${it} `));
  if (launcher) return isCheck(call.slice(launcher.split(' ').length));
  const [file = '', ...args] = call;
  const program = path.basename(file);
  if (args.some((word) => vocabulary.idleOptions.includes(word))) return false;
  if (vocabulary.programs.includes(program)) return !args.includes('watch');

  const own = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  if (vocabulary.runners.includes(program)) {
    if (vocabulary.builders.includes(program) && own.every((word) => /^(?:-j\d*|\d+|all)$/.test(word))) return true;
    const [action = ''] = own;
    if (vocabulary.otherActions.includes(action)) return false;
    if (program === 'npm' && (action === 'ci' || action === 't')) return action === 't';
    return own.some((word) => namesCheck(word) || vocabulary.programs.includes(word));
  }
  if (!vocabulary.interpreters.includes(program))
    return file.includes('/') && !path.isAbsolute(file) && namesCheck(program);
  const script = own.findIndex((word) => !word.startsWith('-'));
  const options = script < 0 ? own : own.slice(0, script);
  if (options.some((word) => /^-[a-z]*[cep]$|^--eval/.test(word))) return false;
  return options.includes('--test') || (script >= 0 && (namesCheck(own[script]!) || isCheck(own.slice(script))));
}

/** As `test:unit`, `--check` or `scripts/lint.sh` does, and `test:watch` does not. */
function namesCheck(word: string): boolean {
  const parts = word.toLowerCase().split(/[^a-z\d]+/);
  return parts.some((it) => vocabulary.names.includes(it)) && !parts.some((it) => vocabulary.notNames.includes(it));
}
