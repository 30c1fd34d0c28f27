// Finds the commands in a document's code spans and shell blocks. Nothing is run.
import tools from '../../schemas/data/tools.json' with { type: 'json' };
import { spanOf } from '../../src/markdown/entries.ts';
import type { Markdown } from '../../src/markdown/markdown.ts';
import type { Span } from '../../src/base/text.ts';

export interface ShellCommand {
  /** The program and its arguments, without quotes. */
  words: string[];
  span: Span;
  /** The code span or the block's line that holds it. */
  within: Span;
  /** The arguments of each `cd` before it. */
  moves: string[];
  /** False where the reader may be meant to start afresh, as after a blank line. */
  hasSurelyMoved: boolean;
}

const LONGEST_LINE = 1000;
const MOST_MOVES = 8;
const TOKEN = /&&|\|\||[;|&()]|#.*|\d?[<>][<>&]?\S*|(?:"[^"]*"|'[^']*'|[^\s;|&()"'])+/g;
const PROMPT = /^[\s>]*(?:[$%❯] |PS[^>]*> )?/;
const ASSIGNMENT = /^\w+=/;

/** Only code that matches `wanted` is read. */
export function commandsIn(markdown: Markdown, wanted: RegExp): ShellCommand[] {
  const commands: ShellCommand[] = [];
  for (const node of markdown.codeSpans) {
    if (!wanted.test(node.value)) continue;
    const span = spanOf(node);
    const ticks = /^`+/.exec(markdown.slice(span))![0].length;
    const line = { start: span.start + ticks, end: span.end - ticks };
    for (const command of readLine(markdown, line, [])) commands.push({ ...command, within: span });
  }
  for (const node of markdown.codeBlocks) {
    if (node.lang && !tools.shellLanguages.includes(node.lang.toLowerCase())) continue;
    if (wanted.test(node.value)) readBlock(markdown, spanOf(node), commands);
  }
  return commands.sort((a, b) => a.span.start - b.span.start);
}

function readBlock(markdown: Markdown, block: Span, commands: ShellCommand[]): void {
  const moves: string[] = [];
  let isSure = false;
  let start = block.start;
  for (const text of markdown.slice(block).split('\n')) {
    const line = { start, end: start + text.length };
    start = line.end + 1;
    // What follows is another program's input.
    if (/<<-?\s?['"]?\w/.test(text)) return;
    const before = moves.length;
    const found = readLine(markdown, line, moves);
    for (const it of found) commands.push({ ...it, hasSurelyMoved: it.moves.length > before || isSure });
    if (moves.length > before) isSure = found.length === 0;
    else if (found.length === 0) isSure = false;
  }
}

/** Adds each `cd` to `moves`. */
function readLine(markdown: Markdown, line: Span, moves: string[]): ShellCommand[] {
  if (line.end - line.start > LONGEST_LINE) return [];
  const text = markdown.slice(line);
  const from = PROMPT.exec(text)![0].length;
  const commands: ShellCommand[] = [];
  const outerMoves: number[] = [];
  let words: string[] = [];
  let span = { start: 0, end: 0 };
  const finish = (): void => {
    if (words[0] === 'cd' || words[0] === 'pushd') moves.push(words[1] ?? '~');
    else if (words[0] === 'popd') moves.pop();
    else if (words.length > 0 && moves.length <= MOST_MOVES)
      commands.push({ words, span, within: line, moves: [...moves], hasSurelyMoved: true });
    words = [];
  };

  for (const { 0: token, index } of text.slice(from).matchAll(TOKEN)) {
    const start = line.start + from + index;
    if (/^[;|&()#]/.test(token)) {
      finish();
      if (token === '(') outerMoves.push(moves.length);
      if (token === ')') moves.length = Math.min(moves.length, outerMoves.pop() ?? moves.length);
    } else if (words.length > 0 || !(ASSIGNMENT.test(token) || tools.wrappers.includes(token))) {
      // A redirection is no argument, but a slot such as <name> is one.
      if (/^\d?>/.test(token)) words.push('--');
      else span = { start: words.push(token.replace(/["']/g, '')) > 1 ? span.start : start, end: start + token.length };
    }
  }
  finish();
  return commands;
}
