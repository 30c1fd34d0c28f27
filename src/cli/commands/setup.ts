import { packageRoot } from '../../hosts/package-root.ts';
import { type Change, setup, setupTargets } from '../../hosts/setup/index.ts';
import { loadPreset } from '../../workflow/load-preset.ts';
import { oneOf, readArguments } from '../arguments.ts';
import { oneLine, print } from '../output.ts';

const PLANNED: Record<Change['status'], string> = {
  created: 'would create',
  updated: 'would update',
  unchanged: 'unchanged',
};

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = readArguments(args, ['TARGET'], {
    preset: { type: 'string' },
    'dry-run': { type: 'boolean' },
  });
  const target = oneOf('TARGET', positionals[0]!, setupTargets);
  const { preset, 'dry-run': dryRun } = values;
  // A preset that does not load would fail every hook.
  await loadPreset(preset);
  const changes = setup(target, { cwd: process.cwd(), packageRoot: packageRoot(), preset, dryRun });
  const lines = changes.flatMap(({ path, status, note }) => [
    `${dryRun ? PLANNED[status].padEnd(12) : status.padEnd(9)}  ${oneLine(path)}`,
    ...(note ? [`    ${oneLine(note)}`] : []),
  ]);
  print(lines.join('\n'));
  return 0;
}
