import { serve } from '../../hosts/lsp/serve.ts';
import { readArguments } from '../arguments.ts';

export function run(args: string[]): number {
  // Standard input and output are the only transport. VS Code's client adds its process id, which `initialize` repeats.
  readArguments(args, [], { stdio: { type: 'boolean' }, clientProcessId: { type: 'string' } });
  serve();
  return 0;
}
