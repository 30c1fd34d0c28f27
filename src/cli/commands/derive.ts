import { UsageError } from '../../base/errors.ts';
import { counted } from '../../base/text.ts';
import { orUnreadable } from '../../markdown/limits.ts';
import { Markdown } from '../../markdown/markdown.ts';
import { readSettings } from '../../project/config.ts';
import { type Derivation, deriveSchema } from '../../template/derive.ts';
import { readArguments, readStandardInput } from '../arguments.ts';
import { printJson, printProblem } from '../output.ts';

export async function run(args: string[]): Promise<number> {
  const [file] = readArguments(args, ['TEMPLATE.md'], {}).positionals as [string];
  if (/\.json$/i.test(file)) throw new UsageError(`${file} is JSON: derive takes a Markdown template`);
  const input = file === '-' ? await readStandardInput() : undefined;
  const derived = input ? orUnreadable(() => derive(input)) : readSettings(file, derive);
  if (derived instanceof Error) throw new UsageError(`standard input: ${derived.message}`);
  printJson(derived.schema, withShortListsInline);
  return 0;
}

/** People read and edit the result, and a name in four lines is hard to read. */
function withShortListsInline(json: string): string {
  const inline = (block: string): string => {
    const line = block.replace(/(?<=\[)\n *|\n *(?=\])/g, '').replace(/\n */g, ' ');
    return line.length <= 72 ? line : block;
  };
  return json.replace(/\[\n(?: *(?:".*"|null),?\n)+ *\]/g, inline).replace(/\{\n.*\n *\}/g, inline);
}

function derive(content: string | Uint8Array): Derivation {
  const markdown = new Markdown(content);
  const derived = deriveSchema(markdown);
  const { secrets } = markdown.source;
  if (derived.blockLine) printProblem(`took the code block on line ${derived.blockLine} as the template`);
  if (secrets.length > 0) {
    const line = markdown.source.lineOf(secrets[0]!);
    printProblem(`left out ${counted(secrets.length, 'secret')} that the template holds, from line ${line} on`);
  }
  return derived;
}
