import { parseArgs, type ParseArgsConfig } from 'node:util';
import { oneOf, rethrowing, UsageError } from '../base/errors.ts';
import { MAX_FILE_BYTES } from '../markdown/limits.ts';
import { statOf } from '../project/files.ts';
import { Project, type ProjectOptions } from '../project/project.ts';
import { loadPreset } from '../workflow/load-preset.ts';
import { print, printJson, printProblem } from './output.ts';

type OptionSpecs = NonNullable<ParseArgsConfig['options']>;
type Parsed<Given extends OptionSpecs> = ReturnType<typeof parseArgs<{ options: Given; allowPositionals: true }>>;

/** The options that several commands take. */
export const SHARED = {
  format: { type: 'string', default: 'text' },
  preset: { type: 'string' },
  schema: { type: 'string' },
  'project-root': { type: 'string' },
  'no-git': { type: 'boolean' },
} as const;

export type SharedOption = keyof typeof SHARED;

interface CommandLine<Given extends OptionSpecs> {
  values: Parsed<Given>['values'];
  /** Only those that are required are surely there. */
  positionals: [string, string];
  project: Project;
  isJson: boolean;
  /** Prints the result in the format that was asked for, and gives the exit status of success. */
  output: <Data>(data: Data, asText: (data: Data) => string) => number;
}

let opened: Project | undefined;

/** The one project of a command. */
export function openProject(options: ProjectOptions): Project {
  const { projectRoot } = options;
  if (projectRoot !== undefined && !statOf(`${projectRoot}/`))
    throw new UsageError(`--project-root: there is no folder ${projectRoot}`);
  opened = new Project(options);
  if (options.schema !== undefined) opened.formatNamed(options.schema);
  return opened;
}

/** Says what the command could not look at, unless that was `said` as the reason why it failed. */
export function closeProject(said?: string): void {
  for (const { message } of opened?.gaps() ?? []) if (message !== said) printProblem(message);
  opened = undefined;
}

/** As `readArguments`, for a command that takes some of the shared options, and the project that those describe. */
export async function readCommand<const Own extends OptionSpecs>(
  args: string[],
  names: string[],
  shared: SharedOption[],
  own = {} as Own,
): Promise<CommandLine<typeof SHARED & Own>> {
  const options = { ...Object.fromEntries(shared.map((name) => [name, SHARED[name]])), ...own } as typeof SHARED & Own;
  const { values, positionals } = readArguments(args, names, options);
  const given = values as Parsed<typeof SHARED>['values'];
  const { format = 'text', preset, schema, 'project-root': projectRoot } = given;
  // Read before the work, so that a wrong --format changes no file.
  const isJson = !own.format && oneOf('--format', format, ['text', 'json']) === 'json';
  const project = openProject({ preset: await loadPreset(preset), schema, projectRoot, git: !given['no-git'] });
  const output = <Data>(data: Data, asText: (data: Data) => string): number => {
    if (isJson) printJson(data);
    else print(asText(data));
    return 0;
  };
  return { values, positionals: positionals as [string, string], project, isJson, output };
}

/** `names` are the positional arguments: `FILE` is required, `[FILE]` optional, and `[PATH…]` any number. */
export function readArguments<const Given extends OptionSpecs>(
  args: string[],
  names: string[],
  options: Given,
): Parsed<Given> {
  const asUsage = ({ message }: Error) => new UsageError(`${message.split(/\.\s/)[0]}; see --help`);
  const parsed: Parsed<Given> = rethrowing(Error, () => parseArgs({ args, options, allowPositionals: true }), asUsage);
  refuseRepeats(args, options);
  const missing = names[parsed.positionals.length];
  if (missing && !missing.startsWith('[')) throw new UsageError(`${missing} is missing; see --help`);
  const surplus = names.at(-1)?.includes('…') ? undefined : parsed.positionals[names.length];
  if (surplus !== undefined) throw new UsageError(`unexpected argument "${surplus}"; see --help`);
  return parsed;
}

/** The parser would keep an option's last value, and drop the others without a word. */
function refuseRepeats(args: string[], options: OptionSpecs): void {
  const given = new Map<string, string | undefined>();
  for (const token of parseArgs({ args, options, allowPositionals: true, tokens: true }).tokens) {
    if (token.kind !== 'option' || options[token.name]?.multiple) continue;
    const { name, value } = token;
    if (given.has(name) && given.get(name) !== value) {
      // Callers add a format to a script that has one, and nothing rests on it but the look of the output.
      if (name === 'format') printProblem(`--format is given twice; the last one, ${value}, is used`);
      else throw new UsageError(`--${name} is given twice, but takes one value; see --help`);
    }
    given.set(name, value);
  }
}

/** Stops once it is past the limit, so that endless input is refused too. */
export async function readStandardInput(limit = MAX_FILE_BYTES): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    if ((length += chunk.length) > limit) break;
  }
  return Buffer.concat(chunks);
}
