// The commands that an entry of a list of checks names. Each function takes text that `plainText` has prepared.
import { words } from '../language/languages.ts';
import { WordPattern } from '../language/words.ts';
import { CODE, codeIn, maskCode, replaceCode } from '../markdown/code.ts';
import { type Command, parseCommands } from '../shell/command.ts';
import { commandsInProse, MERE_NAME } from './commands.ts';

const leadingCode = new WordPattern(() => `^(?:${CODE}(?:[ ,、/]|${words('evidence.and').source})*)+`);
const anyScope = words('evidence.scope');
const withError = words('evidence.with').within((any) => `^[ ,]*${any}`);
/** A few words that say what the command is for, as in "Build: `npm run build`". */
const CAPTION = new RegExp(`^[^${CODE}\\n:(,—]{1,30}[:(,—] ?(?=${CODE})`);
const scope = words('evidence.scope').within((any) => `^[ ,(:—–-]*(?:only )?${any}|^[^.。;]{0,20}(?=[^ -~])${any}`);

/** The commands that an entry opens with, unless it goes on to narrow them down, as "on Windows" does. */
export function subjectsOf(text: string): Command[] {
  const caption = CAPTION.exec(maskCode(text))?.[0] ?? '';
  if (anyScope.isIn(caption)) return [];
  const entry = text.slice(caption.length);
  const code = entry.slice(0, leadingCode.allIn(maskCode(entry))[0]?.length ?? 0) || undefined;
  const bare = code ? undefined : commandsInProse(entry).findLast(({ within }) => within.start === 0);
  const lead = code ?? (bare && entry.slice(0, bare.within.end));
  const remark = entry.slice(lead?.length);
  const saysHow = withError.isIn(remark) && words('evidence.failing').isIn(remark);
  if (!lead || (scope.isIn(remark) && !saysHow)) return [];
  return bare ? [bare] : commandsIn(lead).filter(({ words }) => !MERE_NAME.test(words.join(' ')));
}

export function commandsIn(text: string): Command[] {
  const inSpans = codeIn(text).flatMap(({ value, isBlock }) => (isBlock ? [] : parseCommands(value)));
  return [...inSpans, ...commandsInProse(replaceCode(text, ','))];
}

/** Equal for the same check in the same folder. */
export function placedKey({ folder, key }: Command): string {
  return `${folder}\0${key}`;
}
