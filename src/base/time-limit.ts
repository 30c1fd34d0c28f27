import vm from 'node:vm';
import { UsageError } from './errors.ts';
import { once } from './memo.ts';

const SECONDS = 2;
const sandbox = once(() => ({ context: vm.createContext(), script: new vm.Script('work()') }));

/** Runs work on a user's pattern, which may backtrack for ever. Only a vm can stop synchronous code. */
export function withinTime<Result>(what: string, work: () => Result): Result {
  const { context, script } = sandbox();
  context.work = work;
  try {
    return script.runInContext(context, { timeout: SECONDS * 1000 }) as Result;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new UsageError(
      `${what} took over ${SECONDS} seconds: rewrite it with no repeat inside a repeat, as in (a+)+`,
    );
  }
}
