import { packageRoot } from '../../hosts/package-root.ts';
import { type Change, setup, setupTargets } from '../../hosts/setup/index.ts';
import { oneOf, readArguments } from '../arguments.ts';
import { oneLine, print } from '../output.ts';

const PLANNED: Record<Change['status'], string> = {
  created: 'would create',
  updated: 'would update',
  unchanged: 'unchanged',
};

export function run(args: string[]): number {
  const { values, positionals } = readArguments(args, ['TARGET'], { 'dry-run': { type: 'boolean' } });
  const target = oneOf('TARGET', positionals[0]!, setupTargets);
  const dryRun = values['dry-run'];
  const changes = setup(target, { cwd: process.cwd(), packageRoot: packageRoot(), dryRun });
  const lines = changes.flatMap(({ path, status, note }) => [
    `${dryRun ? PLANNED[status].padEnd(12) : status.padEnd(9)}  ${oneLine(path)}`,
    ...(note ? [`    ${oneLine(note)}`] : []),
  ]);
  print(lines.join('\n'));
  return 0;
}
