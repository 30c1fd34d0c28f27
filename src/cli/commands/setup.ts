import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { UsageError } from '../../base/errors.ts';
import { checkSetup, type FileOutcome, removeSetup, setup, setupTargets } from '../../hosts/setup/index.ts';
import { loadPreset } from '../../workflow/load-preset.ts';
import { readArguments } from '../arguments.ts';
import { oneLine, print } from '../output.ts';

const PLANNED: Record<FileOutcome['status'], string> = {
  created: 'would create',
  updated: 'would update',
  removed: 'would remove',
  unchanged: 'unchanged',
};

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = readArguments(args, [args.includes('--check') ? '[TARGET]' : 'TARGET'], {
    preset: { type: 'string' },
    from: { type: 'string' },
    check: { type: 'boolean' },
    remove: { type: 'boolean' },
    'dry-run': { type: 'boolean' },
  });
  const [target] = positionals;
  const { preset, from, check, remove, 'dry-run': dryRun } = values;
  const mode = check ? 'check' : remove && 'remove';
  const stray = mode && Object.keys(values).find((name) => name !== mode && (check || name !== 'dry-run'));
  if (stray) throw new UsageError(`--${stray} does not go with --${mode}; see --help`);
  if (from !== undefined && target !== 'github') throw new UsageError('--from goes with github alone; see --help');

  const options = { cwd: process.cwd(), packageRoot: packageRoot(), preset, from, dryRun };
  if (check) {
    const verdicts = checkSetup(target ? [target] : setupTargets, options);
    const shown = (state: string) => (state === 'absent' ? 'not set up' : state);
    printRows(
      verdicts.map((it) => [`${it.target.padEnd(9)}  ${shown(it.state).padEnd(7)}  ${it.file ?? ''}`, it.note]),
    );
    const states = verdicts.map(({ state }) => state);
    return Number(states.includes('broken') || states.every((state) => state === 'absent'));
  }

  // A preset that does not load would fail every hook.
  await loadPreset(preset);
  const changes = (remove ? removeSetup : setup)(target!, options);
  const label = ({ status }: FileOutcome) => (dryRun ? PLANNED[status].padEnd(12) : status.padEnd(9));
  if (changes.length === 0) print(`Nothing of ${target} is set up here.`);
  else printRows(changes.map((change) => [`${label(change)}  ${change.path}`, change.note]));
  return 0;
}

function printRows(rows: [line: string, note?: string][]): void {
  const lines = rows.flatMap(([line, note]) => [line.trimEnd(), ...(note?.split('\n').map((it) => `    ${it}`) ?? [])]);
  print(lines.map(oneLine).join('\n'));
}

/** The folder of the running package: the one above dist/, wherever in there this code lies. */
export function packageRoot(): string {
  // In the command's bundle this is a path.
  const url = import.meta.url;
  const file = url.startsWith('file:') ? fileURLToPath(url) : url;
  return file.slice(0, file.lastIndexOf(`${path.sep}dist${path.sep}`));
}
