import type { Span } from '../base/text.ts';
import { lineBefore, matchAt } from './secret.ts';

export interface Value extends Span {
  text: string;
  quoted: boolean;
}

/** A closing quote is one that no letter or digit follows, so a value may hold its own quote mark. */
const quotedValue =
  /(["'`])(?:(?!\1)[^\n]|\1(?=[A-Za-z\d])){1,200}\1|“[^“”\n]{1,200}”|‘[^‘’\n]{1,200}’|「[^「」\n]{1,200}」|『[^『』\n]{1,200}』|【[^【】\n]{1,200}】/y;

/** Reading stops here until a value is known to be a secret, so that a long line is not read again and again. */
const LONGEST_READ = 200;
const bareValue = /[!-_a-~À-ɏ€£¥§…•●]{1,200}/y;
const restOfLongValue = /[\w+/=.~%:-]*/y;

/** Where the syntax around a bare value goes on: the next parameter, a closing quote or tag, a comment's end. */
const syntaxAfterValue =
  /[&;,](?=[A-Za-z][a-z_]{2}|[a-z]{2}[A-Z][a-z]|[A-Z_]{3})[A-Za-z_.-]{3,32}=(?=[^=])|;[A-Z][a-z]{3,}$|["'](?![A-Za-z\d])|<\/|<br|-->|\]\(|\\n/;

const openers: Record<string, string> = { ')': '(', ']': '[', '}': '{', '>': '<', '*': '*', _: ' _', '|': '|' };

/** The value that starts at a position, without its quotes or the punctuation of the sentence around it. */
export function readValue(text: string, start: number): Value {
  const quoted = matchAt(quotedValue, text, start);
  if (quoted) {
    const inner = quoted.slice(1, -1);
    const depth = /^(["'`]).+\1$/.test(inner) ? 2 : 1;
    return {
      start: start + depth,
      end: start + quoted.length - depth,
      text: quoted.slice(depth, -depth),
      quoted: true,
    };
  }
  if (/["'`]/.test(text.charAt(start))) start++;
  let value = matchAt(bareValue, text, start);
  const before = lineBefore(text, start, 80);
  const stop = value.search(before.endsWith('|') ? /(?<!\\)\|/ : syntaxAfterValue);
  if (stop >= 0) value = value.slice(0, stop);
  if (value.length < LONGEST_READ) value = withoutClosers(value, before);
  return { start, end: start + value.length, text: value, quoted: false };
}

/** The whole span of a value that was read only in part. */
export function wholeSpan(text: string, { start, end }: Span): Span {
  return { start, end: end - start < LONGEST_READ ? end : end + matchAt(restOfLongValue, text, end).length };
}

/** Drops final punctuation, and brackets or emphasis that were opened before the value. */
function withoutClosers(value: string, before: string): string {
  let end = value.length;
  for (; end > 0; end--) {
    const last = value.charAt(end - 1);
    const opener = openers[last];
    const closes = opener && before.includes(opener) && (opener === last || !value.includes(opener));
    if (!closes && !'.,;:'.includes(last)) break;
  }
  return value.endsWith('...') ? value : value.slice(0, end);
}

/** `NAME=value` is a value of its own name, not of a label nearby. */
export function isAssignment(value: string): boolean {
  return /^[\w.-]+=[^=]/.test(value);
}
