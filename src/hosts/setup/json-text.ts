import type * as Jsonc from 'jsonc-parser';
import { loadDependency } from '../../base/dependency.ts';
import { Refusal } from '../../base/errors.ts';
import { type Fields, isFields } from '../../base/fields.ts';

const jsonc = () => loadDependency<typeof Jsonc>('jsonc-parser');

/** The values of a JSON text, each with its place. */
function parseJson(text: string, errors: Jsonc.ParseError[] = [], disallowComments = false): Jsonc.Node {
  return jsonc().parseTree(text.replace(/^\uFEFF/, ' '), errors, { disallowComments })!;
}

export function cannotChange(file: string, cause: string): Refusal {
  return new Refusal(`Cannot change ${file}: ${cause}. Mend it and run setup again`);
}

/** The object under a key of a settings file. Refuses a file that could not be edited safely. */
export function readSection(text: string, file: string, key: string, allowsComments = false): Fields | undefined {
  const errors: Jsonc.ParseError[] = [];
  const tree = parseJson(text, errors, !allowsComments);
  const line = errors[0] && text.slice(0, errors[0].offset).split('\n').length;
  if (line) throw cannotChange(file, `it is not valid JSON (line ${line})`);
  const settings: unknown = jsonc().getNodeValue(tree);
  if (!isFields(settings)) throw cannotChange(file, 'it is not a JSON object');
  if (hasRepeatedKey(tree)) throw cannotChange(file, 'an object in it has the same key twice');
  if (settings[key] === undefined || isFields(settings[key])) return settings[key];
  throw cannotChange(file, `"${key}" is not an object`);
}

function hasRepeatedKey({ type, children = [] }: Jsonc.Node): boolean {
  const keys = type === 'object' ? children.map((property) => property.children![0]!.value as string) : [];
  return new Set(keys).size < keys.length || children.some(hasRepeatedKey);
}

export function replaceValue(text: string, path: Jsonc.JSONPath, value: unknown): string {
  const { offset, length } = jsonc().findNodeAtLocation(parseJson(text), path)!;
  return text.slice(0, offset) + JSON.stringify(value) + text.slice(offset + length);
}

/**
 * Adds a last item to the array at `path`, or with `key` to the object there, in the layout of the text around it.
 * The library's `modify` would lay out the user's line before it anew, and part that line from its comment.
 */
export function appendValue(text: string, path: Jsonc.JSONPath, value: unknown, key?: string): string {
  const root = parseJson(text);
  const node = jsonc().findNodeAtLocation(root, path)!;
  const last = node.children!.at(-1);
  const afterItems = last ? last.offset + last.length : node.offset + 1;
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const head = text.slice(0, afterItems) + (last ? ',' : '');

  const isOneLine = ({ offset, length }: Jsonc.Node) => !text.slice(offset, offset + length).includes('\n');
  if (last ? isOneLine(node) : node !== root && isOneLine(root)) {
    return head + (last ? ' ' : '') + label + JSON.stringify(value) + text.slice(afterItems);
  }

  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  const step = /\n([ \t]+)"/.exec(text)?.[1] ?? '  ';
  const margin = /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', node.offset) + 1))![0];
  const item = `\n${label}${JSON.stringify(value, undefined, step)}`.replaceAll('\n', lineEnd + margin + step);
  const comments = text.slice(afterItems, node.offset + node.length - 1).trimEnd();
  const tail = text.slice(afterItems + comments.length);
  return head + comments + item + (last ? tail : lineEnd + margin + tail.trimStart());
}

/** The reverse of `appendValue`, for any item of an array or object. Comments stay, even those inside the item. */
export function removeValue(text: string, path: Jsonc.JSONPath): string {
  const value = jsonc().findNodeAtLocation(parseJson(text), path)!;
  const item = value.parent!.type === 'property' ? value.parent! : value;
  const siblings = item.parent!.children!;
  const [previous, next] = [-1, 1].map((step) => siblings[siblings.indexOf(item) + step]);
  const between = (from: Jsonc.Node, to: Jsonc.Node) => text.slice(from.offset + from.length, to.offset);
  const withoutComma = (gap: string) => gap.replace(/^((?:\s|\/\/.*|\/\*[^]*?\*\/)*),/, '$1');
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  const comments = commentsIn(text, item).reduce((all, comment) => all + comment + lineEnd, '');

  if (next) {
    const gap = withoutComma(between(item, next)).trimStart();
    return text.slice(0, item.offset) + comments + gap + text.slice(next.offset);
  }
  const head = previous
    ? text.slice(0, previous.offset + previous.length) + withoutComma(between(previous, item))
    : text.slice(0, item.offset);
  const tail = text.slice(item.offset + item.length);
  if (/[[{]\s*$/.test(head) && /^\s*[\]}]/.test(tail) && !comments && !/\/\/.*\s*$/.test(head))
    return head.trimEnd() + tail.trimStart();
  // The line break before the item may be what ends a comment.
  const keepsGap = comments !== '' || (/\n\s*$/.test(head) && !/^[ \t]*\r?\n/.test(tail));
  return (keepsGap ? head : head.trimEnd()) + comments + tail;
}

/** Whether the array or object at `path` holds neither an item nor a comment. */
export function isEmptyAt(text: string, path: Jsonc.JSONPath): boolean {
  const node = jsonc().findNodeAtLocation(parseJson(text), path);
  return node?.children?.length === 0 && commentsIn(text, node).length === 0;
}

function commentsIn(text: string, node: Jsonc.Node): string[] {
  const source = text.slice(node.offset, node.offset + node.length);
  const comments: string[] = [];
  jsonc().visit(node.type === 'property' ? `{${source}}` : source, {
    onComment(offset, length) {
      const start = offset - Number(node.type === 'property');
      comments.push(source.slice(start, start + length));
    },
  });
  return comments;
}
