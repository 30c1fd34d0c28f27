import { Refusal, UsageError } from '../../base/errors.ts';
import { relativePath } from '../../base/paths.ts';
import type { Version } from '../../project/history.ts';
import { Note } from '../../project/note.ts';
import { localTimestamp } from '../../schema/dates.ts';
import { maskSecrets, printable } from '../../secrets/redact.ts';
import { readCommand } from '../arguments.ts';
import { oneLine, printJson, printVerbatim } from '../output.ts';

export async function run(args: string[]): Promise<number> {
  const own = { show: { type: 'string' } } as const;
  const { values, positionals, project, isJson, output } = await readCommand(args, ['[FILE]'], ['format'], own);
  const { path: file, folder } = new Note(project, positionals.at(0));
  const history = project.versionsAt(folder);
  if (!history) throw new Refusal('there is no history outside a git repository');
  const versions = [...history.find({ file })];
  const factsOf = (version: Version) => ({
    id: version.id,
    time: localTimestamp(version.time),
    branch: version.branch && oneLine(version.branch),
    file: oneLine(relativePath(project.realFolder(project.cwd), version.file)),
    finished: version.finished,
  });
  const lineOf = (it: ReturnType<typeof factsOf>): string =>
    [it.id, it.time, it.branch ?? '(detached)', it.file + (it.finished ? ' (finished)' : '')].join('  ');
  const listing = { versions: versions.map(factsOf) };
  if (values.show === undefined)
    return output(listing, () => listing.versions.map(lineOf).join('\n') || 'The history has no version.');
  const version = versions.find(({ id }) => id === values.show);
  if (!version) throw new UsageError(`--show: there is no version ${values.show}; without --show, all are listed`);
  // Scanned again, since what counts as a secret may have changed.
  const { allowedSecrets } = new Note(project, version.file).config;
  const text = printable(maskSecrets(version.text, allowedSecrets).text);
  if (isJson) printJson({ ...factsOf(version), text });
  else printVerbatim(text);
  return 0;
}
