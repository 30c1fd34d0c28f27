import { matchesOf } from '../base/text.ts';
import { looksRandom } from './randomness.ts';
import { MASK, maskSecrets, printable } from './redact.ts';

/** What would end a value in running text, but is part of it within one argument. */
const BREAKS = /[\s'"`\\$]/g;
/** A shorter value turns up in a command by chance. */
const SHORTEST_VALUE = 6;
/** Made up. It is a secret only under a name that says so. */
const SAMPLE = ['Qz7', 'k!4', 'Vw9', 'x2R'].join('');

/**
 * A command's arguments without their secrets. Two things are known here that a text does not tell: where each value
 * ends, and the variable that a shell took it from.
 */
export function redactArguments(args: string[], environment: NodeJS.ProcessEnv): string[] {
  const line = args.join(' ');
  const hidden = new Uint8Array(line.length);
  const unbroken = args.map((it) => it.replace(BREAKS, '_')).join(' ');
  for (const { start, end } of maskSecrets(unbroken).secrets) hidden.fill(1, start, end);
  for (const [name, value = ''] of Object.entries(environment)) {
    if (value.length < SHORTEST_VALUE || !line.includes(value)) continue;
    // A value that would pass for a plain word in a note is a secret all the same, where the name says so.
    const isSecret = (it: string): boolean => maskSecrets(`${name}=${it}`).text.endsWith(MASK.repeat(it.length));
    if (!isSecret(value.replace(BREAKS, '_')) && (/^[/~]/.test(value) || !isSecret(SAMPLE))) continue;
    for (let at = -1; (at = line.indexOf(value, at + 1)) >= 0;) hidden.fill(1, at, at + value.length);
  }

  // Nothing labels an argument, so whatever a machine seems to have made is not kept.
  for (const { 0: word, index } of matchesOf(/[\w+-]{16,}=*/g, line)) {
    if (word.split(/[-_]/).some((it) => it.length > 11) && looksRandom(word))
      hidden.fill(1, index, index + word.length);
  }
  let next = 0;
  return args.map((argument) => {
    const start = next;
    next += argument.length + 1;
    // By itself it may show a shape that needs its spaces, as a header does.
    const { text } = maskSecrets(argument);
    return printable(text.replace(/[^]/g, (character, at: number) => (hidden[start + at] ? MASK : character)));
  });
}
