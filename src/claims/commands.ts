// Where a note names a command: in a code span, in a shell block, or in prose with no backticks.
import tools from '../../schemas/data/tools.json' with { type: 'json' };
import { byStart, coverOf, type Span } from '../base/text.ts';
import { words } from '../language/languages.ts';
import { WordList, WordPattern } from '../language/words.ts';
import { CODE, codeIn, maskCode, replaceCode } from '../markdown/code.ts';
import { spanOf } from '../markdown/entries.ts';
import type { Markdown } from '../markdown/markdown.ts';
import { type Command, parseCommands } from '../shell/command.ts';

export interface CommandClaim extends Command {
  /** The code span or the block's line that holds it. In prose, the command itself. */
  within: Span;
  isInBlock?: boolean;
  /** False where the reader may be meant to start afresh, as after a blank line. */
  hasSurelyMoved: boolean;
}

/** Code that says where the work is, not how it was checked: a file, a function or a member. */
export const MERE_NAME = /^(?!\.[/\\]|.*(?:test|spec|check|bench|\.(?:sh|log|png|jpe?g)$))\S*(?:[/(_]|\.[a-z])\S*$/;
const MOST_WORDS = 12;
const ARGUMENTS = new RegExp(`(?:\\.cmd)?(?: [\\w@=./\\\\:-]+){0,${MOST_WORDS}}`, 'y');
/** An option or a path, which is surely part of the command before it. */
const ARGUMENT = /^-[-\w]|[a-z][/\\.:=]\w/i;

const knownPrograms = new WordList(() => tools.commands);

/** In the note's order. Only code that matches `wanted` is read. */
export function commandsInCode(markdown: Markdown, wanted = /./): CommandClaim[] {
  const inSpans = markdown.codeSpans.flatMap((node) => {
    if (!wanted.test(node.value)) return [];
    const within = spanOf(node);
    const [, ticks = '', line = ''] = /^(`+)([^]*?)\1$/.exec(markdown.slice(within)) ?? [];
    return cite(line.replaceAll('\n', ' '), within.start + ticks.length, within);
  });
  const inBlocks = markdown.codeBlocks.flatMap((node) => {
    const isShell = !node.lang || tools.shellLanguages.includes(node.lang.toLowerCase());
    return isShell && wanted.test(node.value) ? readBlock(markdown, spanOf(node)) : [];
  });
  return [...inSpans, ...inBlocks].sort(byStart);
}

/** Those in sentences, with or without backticks. `programs` are known besides the usual ones. */
export function commandsInText(markdown: Markdown, programs: string[]): CommandClaim[] {
  const isInSpan = coverOf([...markdown.codeSpans, ...markdown.comments].map(spanOf));
  const bare = commandsInProse(markdown.text, new WordList(() => [...programs, ...knownPrograms.all]));
  const inSpans = commandsInCode(markdown).filter(({ isInBlock }) => !isInBlock);
  return [...inSpans, ...bare.filter(({ span }) => !isInSpan(span.start))].sort(byStart);
}

/** Nothing marks where a command in prose ends, so each likely end is given. */
export function commandsInProse(text: string, programs = knownPrograms): CommandClaim[] {
  return programs.spansIn(text).flatMap(({ start, end }) => {
    const [, lead = '', tail] = /(cd \S+ && )?(?:\.[/\\])?$|([\w./-])$/.exec(
      text.slice(Math.max(start - 99, 0), start),
    )!;
    if (tail !== undefined || /[/-]/.test(text.charAt(end))) return [];
    ARGUMENTS.lastIndex = end;
    const rest = ARGUMENTS.exec(text)![0].split(' ');
    const from = start - lead.length;
    return rest.flatMap((_, at) => {
      const line = (lead + text.slice(start, end) + rest.slice(0, at + 1).join(' ')).replace(/(?<=\w)[.:]$/, '');
      return rest[at] === '--' || ARGUMENT.test(rest[at + 1] ?? '')
        ? []
        : cite(line, from, { start: from, end: from + line.length });
    });
  });
}

function readBlock(markdown: Markdown, block: Span): CommandClaim[] {
  const commands: CommandClaim[] = [];
  const moves: string[] = [];
  let isSure = false;
  let start = block.start;
  for (const line of markdown.slice(block).split('\n')) {
    // What follows is another program's input.
    if (/<<-?\s?['"]?\w/.test(line)) break;
    const before = moves.length;
    const found = cite(line, start, { start, end: start + line.length }, moves);
    for (const it of found)
      commands.push({ ...it, isInBlock: true, hasSurelyMoved: it.moves.length > before || isSure });
    if (moves.length > before) isSure = found.length === 0;
    else if (found.length === 0) isSure = false;
    start += line.length + 1;
  }
  return commands;
}

function cite(line: string, offset: number, within: Span, moves?: string[]): CommandClaim[] {
  return parseCommands(line, moves).map((command) => {
    const span = { start: offset + command.span.start, end: offset + command.span.end };
    return { ...command, span, within, hasSurelyMoved: true };
  });
}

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

/** Those of an entry in a list of checks. This and `subjectsOf` take text that `plainText` has prepared. */
export function commandsIn(text: string): Command[] {
  const inSpans = codeIn(text).flatMap(({ value, isBlock }) => (isBlock ? [] : parseCommands(value)));
  return [...inSpans, ...commandsInProse(replaceCode(text, ','))];
}
