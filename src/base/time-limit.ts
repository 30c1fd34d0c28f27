import vm from 'node:vm';
import { UsageError } from './errors.ts';
import { once } from './memo.ts';

const SECONDS = 2;
const sandbox = once(() => ({ context: vm.createContext(), script: new vm.Script('work()') }));

/** Runs work on a user's pattern, which may backtrack for ever. */
export function withinTime<Result>(what: string, work: () => Result): Result {
  const advice = 'rewrite it with no repeat inside a repeat, as in (a+)+';
  return withinSeconds(SECONDS, work, () => new UsageError(`${what} took over ${SECONDS} seconds: ${advice}`));
}

/** Only a vm can stop synchronous code. */
export function withinSeconds<Result>(seconds: number, work: () => Result, tooSlow: () => Error): Result {
  const { context, script } = sandbox();
  context.work = work;
  try {
    return script.runInContext(context, { timeout: seconds * 1000 }) as Result;
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? tooSlow() : error;
  }
}
