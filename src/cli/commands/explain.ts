import { rules, rulesByPurpose } from '../../../rules/index.ts';
import { UsageError } from '../../base/errors.ts';
import { statOf } from '../../project/files.ts';
import type { Project } from '../../project/project.ts';
import { redact } from '../../secrets/redact.ts';
import { listedRules } from '../../workflow/lint.ts';
import { readCommand } from '../arguments.ts';
import { print } from '../output.ts';
import { describeFormat, describeRule } from '../reference.ts';

export async function run(args: string[]): Promise<number> {
  const { positionals, project } = await readCommand(args, ['[NAME]'], ['preset']);
  const name = positionals.at(0);
  const rule = listedRules(project).find(({ meta }) => meta.id === name);
  if (name === undefined) print(listAll(project));
  else if (rule) print(describeRule(rule.meta));
  else if (project.formats.names.includes(name) || statOf(name))
    print(redact(describeFormat(project.formatNamed(name))));
  else throw new UsageError(`there is no rule or schema "${name}"; "handoff-lint explain" lists them`);
  return 0;
}

function listAll(project: Project): string {
  const line = (name: string, text = ''): string => `  ${name.padEnd(24)} ${text}`;
  const groups = Object.entries({ ...rulesByPurpose, 'Your own rules': listedRules(project).slice(rules.length) });
  const described = groups.map(([purpose, all]) => [
    purpose,
    ...all.map(({ meta }) => line(meta.id, meta.summary)),
    '',
  ]);
  return [
    ...described.filter((lines) => lines.length > 2).flat(),
    'Schemas',
    ...project.formats.names.map((name) => line(name, project.formats.get(name).schema.title)),
  ].join('\n');
}
