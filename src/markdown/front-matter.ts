import type * as Yaml from 'yaml';
import { loadDependency } from '../base/dependency.ts';
import type { Span } from '../base/text.ts';
import { type Entry, newEntry } from './entries.ts';
import { MAX_FRONT_MATTER_BYTES, Unreadable } from './limits.ts';

export interface FrontMatter {
  /** With both fences. */
  span: Span;
  entries: Entry[];
  problem?: { span: Span; reason: string };
}

/** A file may also open with a horizontal rule, so it takes a first key to make front matter. */
const OPENS_WITH_KEY = /^(?:[ \t]*(?:#[^\n]*)?\n)*[ \t]*[^\s#*>|`-][^\n:]{0,80}:(?:\s|$)/;

export function readFrontMatter(text: string): FrontMatter | undefined {
  const opening = /^---[ \t]*\n/.exec(text);
  if (!opening) return undefined;
  const closing = /\n---[ \t]*(?=\n|$)/.exec(text);
  const start = opening[0].length;
  if (!closing) return undefined;
  const yaml = text.slice(start, closing.index);
  if (!OPENS_WITH_KEY.test(yaml.slice(0, 2000)) || /^#{1,6} .*\n[ \t]*\n/.test(yaml.trimStart())) return undefined;
  if (Buffer.byteLength(yaml) > MAX_FRONT_MATTER_BYTES) {
    throw new Unreadable('The front matter is larger than the limit of 16 KiB', 'Move long text below it.');
  }

  const { parseDocument, isMap, isNode, isScalar, isSeq } = loadDependency<typeof Yaml>('yaml');
  // The failsafe schema keeps every value a string, or a hash such as 1e34567 would be a number.
  const { contents, errors } = parseDocument(yaml, { schema: 'failsafe', prettyErrors: false, uniqueKeys: false });
  const span = { start: 0, end: closing.index + closing[0].length };
  const spanOf = (from: number, to: number): Span => {
    const end = yaml.slice(0, to).trimEnd().length;
    return { start: start + Math.min(from, end), end: start + end };
  };
  const [error] = errors;
  if (error) return { span, entries: [], problem: { span: spanOf(...error.pos), reason: error.message } };

  const lineOf = (node: unknown): Entry[] => {
    if (!isNode(node) || !node.range) return [];
    const [from, to] = node.range;
    // Further keys stay as they are written, as does a `{slot}`, which to YAML is a map.
    if (!isScalar(node)) return [newEntry('line', spanOf(from, to))];
    // To YAML an issue such as #57 is a comment.
    const issue = from === to ? /^#\d+/.exec(yaml.slice(from, from + 20))?.[0] : undefined;
    return [
      { ...newEntry('line', spanOf(from, to + (issue?.length ?? 0))), literal: issue ?? String(node.value).trim() },
    ];
  };
  const entries = (isMap(contents) ? contents.items : []).flatMap(({ key, value }) => {
    if (!isScalar(key) || !key.range) return [];
    const whole = spanOf(key.range[0], (isNode(value) ? value : key).range?.[1] ?? key.range[1]);
    const children = isSeq(value)
      ? value.items.flatMap(lineOf).map((line) => newEntry('item', line, [line]))
      : lineOf(value);
    return [{ ...newEntry('labelled', whole, children), label: String(key.value) }];
  });
  return { span, entries };
}
