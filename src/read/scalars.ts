import { matchesOf, spanOfMatch } from '../base/text.ts';
import { words } from '../language/languages.ts';
import { anyWord } from '../language/words.ts';
import { codeIn } from '../markdown/code.ts';
import { unescapeText, withoutComments } from '../markdown/entry-text.ts';
import { cut, ENDS } from '../markdown/sentences.ts';
import { readDate } from '../schema/dates.ts';
import type { Shape } from '../schema/shape.ts';

/** A value, and what follows it on the line without being part of it. */
export interface Scalar {
  value: string | number | boolean;
  remark: string;
}

const NONE = new RegExp(
  `^[*_\`(（]{0,3}(?:${anyWord(words('reading.none').all, { edge: 'anywhere' })}|[-–—]{1,2})[.。．]?[*_\`)）]{0,3}[.。]?(?:\\s*([(（].*[)）][.。]?)|\\s+([-–—]\\s.*))?$`,
  'i',
);
const WRAPPED =
  /^(?:\*\*`?([^*`]+)`?\*\*|\*([^*\s]+)\*|["“「]([^"”」]+)["”」]|\[`?([^[\]`]+)`?\](\([^()\s]*\))|<(https?:[^\s<>]+)>)/;
const WORD = /^[^\s(（,，;；：。、]+/;

/** If the text says None: the remark after it, which may be empty. */
export function readNone(text: string): string | undefined {
  const match = text.length < 500 ? NONE.exec(withoutComments(text).normalize('NFC')) : null;
  return match ? (match[1] ?? match[2] ?? '') : undefined;
}

/** If the text's first sentence says None: the others. */
export function readOpeningNone(text: string): string | undefined {
  const first = text.slice(0, matchesOf(ENDS.sentence, text, 1).map(spanOfMatch)[0]?.end).trimEnd();
  return readNone(first) === '' ? text.slice(first.length).trim() : undefined;
}

export function readScalar(shape: Shape, written: string): Scalar {
  const text = shape.isFixed ? withoutComments(written) : written;
  if (shape.schema.enum) return readChoice(shape, text);
  if (shape.isDate) return readDateValue(text);
  if (shape.schema['x-token']) return readToken(text);

  const bare = shape.isFixed || shape.schema.type === 'boolean' ? unwrapped(text) : text;
  if (shape.isNumber && /^-?\d+(?:\.\d+)?$/.test(bare)) return { value: Number(bare), remark: '' };
  if (shape.schema.type === 'boolean' && /^(?:true|false)$/i.test(bare)) return { value: /t/i.test(bare), remark: '' };
  return { value: unescapeText(bare), remark: '' };
}

function readChoice(shape: Shape, text: string): Scalar {
  const [whole = ''] = cut(text, 'clause')[0]!.split(/[:：]/, 1);
  // Advice is met by the first word, as in "complete on Monday".
  const clause = shape.schema['x-advisory'] && !shape.findValue(whole) ? (/^\W*\w+/.exec(whole)?.[0] ?? whole) : whole;
  const value = shape.findValue(clause);
  if (value !== undefined) return { value, remark: remarkAfter(clause, text) };
  return { value: shape.isNumber ? Number(text) : unescapeText(unwrapped(text)), remark: '' };
}

/** Whether the text still offers the choices, as `low | medium | high` does. */
export function listsChoices(shape: Shape, text: string): boolean {
  return text.split('|').filter((choice) => shape.findValue(choice)).length > 1;
}

function readDateValue(text: string): Scalar {
  const bare = text.replace(/^[*_`"[]{1,3}/, '');
  const reading = readDate(bare);
  const after = bare.slice(reading?.length).replace(/^[*_`"\]]{0,3}[.。]?/, '');
  // What runs on without a break, as in 2026-12-20THH, or an unfilled time, is part of the date and no remark.
  if (!reading || /^[\w:+-]|^ (?:HH|XX|\d\d):(?:MM|XX)/i.test(after))
    return { value: unescapeText(unwrapped(text)), remark: '' };
  return { value: bare.slice(0, reading.length), remark: after.trim() };
}

function readToken(text: string): Scalar {
  const wrapped = wrappedStart(text);
  const word = wrapped?.written ?? WORD.exec(text)?.[0] ?? text;
  const value = wrapped?.inner ?? word.replace(/(?<=.)[.:：]$/, '').replaceAll('\\_', '_');
  return { value: unescapeText(value), remark: `${wrapped?.link ?? ''} ${remarkAfter(word, text)}`.trim() };
}

function remarkAfter(value: string, text: string): string {
  const rest = text.slice(value.length);
  return /^[.。]$/.test(rest) ? '' : rest.trim();
}

/** The text without the backticks, emphasis or quotes that enclose all of it. */
function unwrapped(text: string): string {
  const wrapped = wrappedStart(text);
  return wrapped?.written.length === text.length && !wrapped.link ? wrapped.inner : text;
}

function wrappedStart(text: string): { written: string; inner: string; link?: string } | undefined {
  const opening = text.slice(0, 500);
  const [code] = opening.startsWith('`') ? codeIn(opening) : [];
  if (code?.start === 0 && code.value) return { written: text.slice(0, code.end), inner: code.value };
  const match = WRAPPED.exec(opening);
  return match ? { written: match[0], inner: match.slice(1).find(Boolean)!, link: match[5] } : undefined;
}
