import { Readable } from 'node:stream';
import { vi } from 'vitest';

let isBusy = false;

/** Runs the command's source in this process, with its folder and its three streams replaced. */
export async function callCommand(args, { cwd, input = '' }) {
  const { main } = await import('../../src/cli/main.ts');
  if (isBusy) throw new Error('Calls share the process, so await each before the next');
  const printed = { stdout: '', stderr: '' };
  const start = process.cwd();
  process.chdir(cwd);
  isBusy = true;
  const spies = [
    vi.spyOn(process, 'stdin', 'get').mockReturnValue(Readable.from([Buffer.from(input)])),
    ...Object.keys(printed).map((name) =>
      vi.spyOn(process[name], 'write').mockImplementation((text) => {
        printed[name] += text;
        return true;
      }),
    ),
  ];
  try {
    const status = await main(args);
    return { status, ...printed, output: printed.stdout + printed.stderr };
  } finally {
    for (const spy of spies) spy.mockRestore();
    process.chdir(start);
    isBusy = false;
  }
}
