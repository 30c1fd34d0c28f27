import { isNode, parseDocument } from 'yaml';

export type JsonPath = (string | number)[];

const stringOrComment = /"(?:[^"\\]|\\.)*"?|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;

/** Turns the BOM and comments into spaces, so that what is left is plain JSON at the same offsets. */
export function blankComments(text: string): string {
  const blank = (match: string) => (match.startsWith('"') ? match : match.replace(/[^\r\n]/g, ' '));
  return text.replace(/^\uFEFF/, ' ').replace(stringOrComment, blank);
}

/** JSON is YAML, whose parser knows where each value stands. */
function parseWithOffsets(text: string) {
  return parseDocument(blankComments(text).replace(/[\t\r]/g, ' '), { prettyErrors: false });
}

export function hasRepeatedKey(text: string): boolean {
  return parseWithOffsets(text).errors.some(({ code }) => code === 'DUPLICATE_KEY');
}

function spanOf(text: string, path: JsonPath): [start: number, end: number] {
  const node = parseWithOffsets(text).getIn(path, true);
  if (!isNode(node) || !node.range) throw new Error(`No JSON value at ${path.join('.')}`);
  return [node.range[0], node.range[1]];
}

export function replaceValue(text: string, path: JsonPath, value: string): string {
  const [start, end] = spanOf(text, path);
  return text.slice(0, start) + JSON.stringify(value) + text.slice(end);
}

/** Adds a last item to the array at `path`, or with `key` to the object there, in the layout of the text around it. */
export function appendValue(text: string, path: JsonPath, value: unknown, key?: string): string {
  const [start, end] = spanOf(text, path);
  const plain = blankComments(text);
  const afterItems = plain.slice(0, end - 1).trimEnd().length;
  const isEmpty = afterItems === start + 1;
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const head = text.slice(0, afterItems) + (isEmpty ? '' : ',');

  const isOneLine = (part: string) => !part.trim().includes('\n');
  if (isEmpty ? path.length > 0 && isOneLine(plain) : isOneLine(plain.slice(start, end))) {
    return head + (isEmpty ? '' : ' ') + label + JSON.stringify(value) + text.slice(afterItems);
  }

  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  const step = /\n([ \t]+)"/.exec(plain)?.[1] ?? '  ';
  const margin = /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', start) + 1))?.[0] ?? '';
  const item = `\n${label}${JSON.stringify(value, undefined, step)}`.replaceAll('\n', lineEnd + margin + step);
  const comments = text.slice(afterItems, end - 1).trimEnd();
  const tail = text.slice(afterItems + comments.length);
  return head + comments + item + (isEmpty ? lineEnd + margin + tail.trimStart() : tail);
}
