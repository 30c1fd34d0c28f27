// The commands that an entry of a list of checks names. Each function takes text that `plainText` has prepared.
import tools from '../../schemas/data/tools.json' with { type: 'json' };
import { words } from '../language/languages.ts';
import { WordList, WordPattern } from '../language/words.ts';
import { CODE, codeIn, maskCode, replaceCode } from '../markdown/code.ts';

/** Code that says where the work is, not how it was checked: a file, a function or a member. */
export const MERE_NAME = /^(?!\.\/|.*(?:test|spec|check|bench|\.(?:sh|log|png|jpe?g)$))\S*(?:[/(_]|\.[a-z])\S*$/;
const MOST_WORDS = 6;

export const bareCommand = new WordList(() => tools.commands).within(
  (any) => `(?<![/.-])${any}(?: (?:[\\w@=/-]|[.:](?=\\w))+)*`,
);
const leadingCode = new WordPattern(() => `^(?:${CODE}(?:[ ,、/]|${words('evidence.and').source})*)+`);
const anyScope = words('evidence.scope');
const withError = words('evidence.with').within((any) => `^[ ,]*${any}`);
/** A few words that say what the command is for, as in "Build: `npm run build`". */
const CAPTION = new RegExp(`^[^${CODE}\\n:(,—]{1,30}[:(,—] ?(?=${CODE})`);
const scope = words('evidence.scope').within((any) => `^[ ,(:—–-]*(?:only )?${any}|^[^.。;]{0,20}(?=[^ -~])${any}`);

/** The commands that an entry opens with, unless it goes on to narrow them down, as "on Windows" does. */
export function subjectsOf(text: string): string[] {
  const caption = CAPTION.exec(maskCode(text))?.[0] ?? '';
  if (anyScope.isIn(caption)) return [];
  const entry = text.slice(caption.length);
  const code = entry.slice(0, leadingCode.allIn(maskCode(entry))[0]?.length ?? 0) || undefined;
  const lead = code ?? bareCommand.allIn(entry).find((command) => entry.startsWith(command));
  const remark = entry.slice(lead?.length);
  const saysHow = withError.isIn(remark) && words('evidence.failing').isIn(remark);
  if (!lead || (scope.isIn(remark) && !saysHow)) return [];
  return code ? spansIn(code).filter((it) => !MERE_NAME.test(it)) : [lead];
}

/** Outside backticks nothing marks where a command ends, so each likely end is given. */
export function commandsIn(text: string): string[] {
  const bare = bareCommand.allIn(replaceCode(text, ',')).flatMap((command) => {
    const words = command.split(' ', MOST_WORDS);
    return words.flatMap((_, at) => (/^-|[/.:=]/.test(words[at + 1] ?? '') ? [] : words.slice(0, at + 1).join(' ')));
  });
  return [...spansIn(text), ...bare];
}

function spansIn(text: string): string[] {
  return codeIn(text).flatMap(({ value, isBlock }) => (isBlock ? [] : value));
}

/** `npm test` is `npm run test`. */
export function keyOf(command: string): string {
  return command.replace(/^\$ /, '').replace(/^(\w+) run /, '$1 ');
}
