import { parseArgs, type ParseArgsConfig } from 'node:util';
import { MAX_FILE_BYTES } from '../markdown/limits.ts';
import { UsageError } from '../base/errors.ts';
import { listed } from '../base/text.ts';
import { printProblem } from './output.ts';

type Options = NonNullable<ParseArgsConfig['options']>;
type Parsed<Given extends Options> = ReturnType<typeof parseArgs<{ options: Given; allowPositionals: true }>>;

/** `names` are the positional arguments: `FILE` is required, `[FILE]` optional, and `[PATH…]` any number. */
export function readArguments<const Given extends Options>(
  args: string[],
  names: string[],
  options: Given,
): Parsed<Given> {
  let parsed: Parsed<Given>;
  try {
    parsed = parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw new UsageError(`${(error as Error).message.split(/\.\s/)[0]}; see --help`);
  }
  refuseRepeats(args, options);
  const missing = names[parsed.positionals.length];
  if (missing && !missing.startsWith('[')) throw new UsageError(`${missing} is missing; see --help`);
  const surplus = names.at(-1)?.includes('…') ? undefined : parsed.positionals[names.length];
  if (surplus !== undefined) throw new UsageError(`unexpected argument "${surplus}"; see --help`);
  return parsed;
}

/** The parser would keep an option's last value, and drop the others without a word. */
function refuseRepeats(args: string[], options: Options): void {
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

export function oneOf<const Choice extends string>(name: string, value: string, choices: readonly Choice[]): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  throw new UsageError(`${name} must be ${listed([...choices], 'or')}, not "${value}"`);
}

/** Reads the `--format` of a command that prints text or JSON. */
export function asksForJson(format: string): boolean {
  return oneOf('--format', format, ['text', 'json']) === 'json';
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
