import manifest from '../../package.json' with { type: 'json' };
import { Refusal } from '../base/errors.ts';
import { closeProject } from './arguments.ts';
import { commands, overview } from './commands/index.ts';
import { print, printProblem } from './output.ts';

/** Runs the command line and returns the exit status. */
export async function main(args: string[]): Promise<number> {
  const [first = ''] = args;
  const isNamed = Object.hasOwn(commands, first);
  const command = commands[isNamed ? first : 'check']!;
  const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;

  if (flags.includes('--help') || flags.includes('-h') || first === 'help') {
    print(isNamed ? command.help : overview());
    return 0;
  }
  if (flags.includes('--version') || first === '-v') {
    print(manifest.version);
    return 0;
  }
  let failure: string | undefined;
  try {
    const { run } = await command.load();
    return await run(isNamed ? args.slice(1) : args);
  } catch (error) {
    printProblem((failure = (error as Error).message));
    return error instanceof Refusal ? 1 : 2;
  } finally {
    closeProject(failure);
  }
}
