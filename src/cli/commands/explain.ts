import { rules } from '../../../rules/index.ts';
import { Project } from '../../project/project.ts';
import { statOf } from '../../project/files.ts';
import { UsageError } from '../../base/errors.ts';
import { builtInFormat, builtInNames } from '../../schema/format.ts';
import { redact } from '../../secrets/redact.ts';
import { readArguments } from '../arguments.ts';
import { print } from '../output.ts';
import { describeFormat, describeRule } from '../reference.ts';

export function run(args: string[]): number {
  const [name] = readArguments(args, ['[NAME]'], {}).positionals;
  const rule = rules.find(({ meta }) => meta.id === name);
  if (name === undefined) print(listAll());
  else if (rule) print(describeRule(rule.meta));
  else if (builtInNames.includes(name) || statOf(name)) print(redact(describeFormat(new Project().formatNamed(name))));
  else throw new UsageError(`there is no rule or schema "${name}"; "handoff-lint explain" lists them`);
  return 0;
}

function listAll(): string {
  const line = (name: string, text = ''): string => `  ${name.padEnd(25)}${text}`;
  return [
    'Rules',
    ...rules.map(({ meta }) => line(meta.id, meta.summary)),
    '\nSchemas',
    ...builtInNames.map((name) => line(name, builtInFormat(name).schema.title)),
  ].join('\n');
}
