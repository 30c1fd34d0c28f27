import type { spawn } from 'node:child_process';
import os from 'node:os';
import { isatty } from 'node:tty';
import { loadDependency } from '../../base/dependency.ts';
import { UsageError } from '../../base/errors.ts';
import { causeOf } from '../../project/files.ts';
import { Project } from '../../project/project.ts';
import { takeFingerprint } from '../../project/runs/fingerprint.ts';
import { recordRun } from '../../project/runs/runs.ts';
import { commandOf } from '../../shell/command.ts';
import { printProblem } from '../output.ts';

interface End {
  /** As a shell gives it: 128 more than a signal's number, and 126 or 127 for a command that did not start. */
  status: number;
  signal?: NodeJS.Signals;
}

const PASSED_ON: NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR2'];

export async function run([separator, ...words]: string[]): Promise<number> {
  if (separator !== '--' || !words[0])
    throw new UsageError('give the command after --, as in: handoff-lint run -- npm test');
  const repository = new Project().repositoryAt('.');
  const tree = repository && takeFingerprint(repository);
  const { status, signal } = await execute(words);
  const problem = recordRun(new Project(), commandOf(words), status, { tree });
  if (problem) printProblem(`the run was not recorded: ${problem}`);
  // A shell stops a loop or a script only for a command that died of the signal itself.
  if (signal && PASSED_ON.includes(signal)) process.kill(process.pid, signal);
  return status;
}

async function execute([program = '', ...args]: string[]): Promise<End> {
  let child: ReturnType<typeof spawn> | undefined;
  const passOn = (signal: NodeJS.Signals): void => {
    if (!isFromKeyboard(signal)) child?.kill(signal);
  };
  for (const signal of PASSED_ON) process.on(signal, passOn);
  try {
    return await new Promise<End>((resolve, reject) => {
      // On Windows npm and the like are scripts, which Node's own spawn does not start.
      child = loadDependency<typeof spawn>('cross-spawn')(program, args, { stdio: 'inherit' });
      child.on('error', reject).on('exit', (status, signal) => {
        resolve(signal ? { status: 128 + os.constants.signals[signal], signal } : { status: status! });
      });
    });
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    const advice = /\s/.test(program) ? '; give each word as an argument of its own, or use sh -c' : '';
    printProblem(`cannot run "${program}": ${isMissing ? `command not found${advice}` : causeOf(error)}`);
    return { status: isMissing ? 127 : 126 };
  } finally {
    for (const signal of PASSED_ON) process.off(signal, passOn);
  }
}

/** A terminal signals the command too, and many take a second Ctrl-C as an order to skip their clean-up. */
function isFromKeyboard(signal: NodeJS.Signals): boolean {
  return (signal === 'SIGINT' || signal === 'SIGQUIT') && isatty(0);
}
