import { Refusal, UsageError } from '../../base/errors.ts';
import { relativePath } from '../../base/paths.ts';
import type { Version } from '../../project/history.ts';
import { Note } from '../../project/note.ts';
import { Project } from '../../project/project.ts';
import { localTimestamp } from '../../schema/dates.ts';
import { maskSecrets, printable } from '../../secrets/redact.ts';
import { describeDamage } from '../../workflow/history.ts';
import { asksForJson, readArguments } from '../arguments.ts';
import { oneLine, print, printJson, printProblem } from '../output.ts';

const OPTIONS = { format: { type: 'string', default: 'text' }, show: { type: 'string' } } as const;

export function run(args: string[]): number {
  const { values, positionals } = readArguments(args, ['[FILE]'], OPTIONS);
  const isJson = asksForJson(values.format);
  const project = new Project();
  const { path: file, folder } = new Note(project, positionals[0]);
  const history = project.versionsAt(folder);
  if (!history) throw new Refusal('there is no history outside a git repository');
  const versions = [...history.find({ file })];
  const damage = describeDamage(history, project);
  if (damage) printProblem(damage);

  const placeOf = (version: Version): string => history.pathOf(version);
  const factsOf = (version: Version) => ({
    id: version.id,
    time: localTimestamp(version.time),
    branch: version.branch && oneLine(version.branch),
    file: oneLine(relativePath(project.realFolder(project.cwd), placeOf(version))),
    finished: version.finished,
  });
  if (values.show !== undefined) {
    const version = versions.find(({ id }) => id === values.show);
    if (!version) throw new UsageError(`--show: there is no version ${values.show}; without --show, all are listed`);
    // Scanned again, since what counts as a secret may have changed.
    const text = printable(maskSecrets(version.text, new Note(project, placeOf(version)).config.allowedSecrets).text);
    if (isJson) printJson({ ...factsOf(version), text });
    else print(text);
  } else if (isJson) printJson({ versions: versions.map(factsOf) });
  else {
    const lines = versions
      .map(factsOf)
      .map((it) =>
        [it.id, it.time, it.branch ?? '(detached)', it.file + (it.finished ? ' (finished)' : '')].join('  '),
      );
    print(lines.join('\n') || 'No version has been kept.');
  }
  return 0;
}
