import { serve } from '../../hosts/lsp.ts';
import { loadPreset } from '../../workflow/load-preset.ts';
import { readArguments } from '../arguments.ts';
import { keepLogsOutOfProtocol } from '../output.ts';

export async function run(args: string[]): Promise<number> {
  // Standard input and output are the only transport. VS Code's client adds its process id, which `initialize` repeats.
  const { values } = readArguments(args, [], {
    preset: { type: 'string' },
    stdio: { type: 'boolean' },
    clientProcessId: { type: 'string' },
  });
  keepLogsOutOfProtocol();
  serve(await loadPreset(values.preset));
  return 0;
}
