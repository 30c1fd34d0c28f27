import { replaceSpans } from '../base/text.ts';
import { plainText } from '../read/template-text.ts';
import { keyOf, readName } from '../schema/names.ts';
import { MASK } from '../secrets/redact.ts';
import { choicesIn, isStandIn, type Template } from './template.ts';
import { isNamed, mentions } from './wording.ts';
import type { Shape } from '../schema/shape.ts';

export interface Labelled {
  label: string;
  value: string;
}

const SLOT = '\uE000';
const LONGEST_NAME = 40;
const MOST_WORDS = 6;
/** Between a slot and a further label on the same line. */
const NEXT_LABEL = /(?<=\uE000[`*]{0,3})[\s.,;|｜·，。；(（—–-]{1,6}(?=[^\uE000:：]{1,40}[:：][\s*`]{0,5}\uE000)/g;
const DECORATION =
  /^(?:[\s\u2000-\u2bff]|\ufe0f|[\ud83c-\ud83e][\udc00-\udfff]|\d+(?:\.\d+)*[.)、 ]|[一二三四五六七八九十]+、)+/;

/** The `Label: value` pairs of a line that opens with one. */
export function readFields(line: string, template: Template): Labelled[] {
  const pieces = splitLine(line, template);
  return pieces[0]?.label ? pieces : [];
}

/** A line's own text, whose label may be empty, and the fields that follow on that line. */
export function splitLine(line: string, template: Template): Labelled[] {
  const skeleton = replaceSpans(line, template.slotsIn(line), (slot) => SLOT.repeat(slot.length));
  const gaps = [...skeleton.matchAll(NEXT_LABEL)];
  return [0, ...gaps.map((gap) => gap.index + gap[0].length)].flatMap((start, index) => {
    const end = gaps[index]?.index ?? line.length;
    const colon = /^[^:：]*(?::(?=[*_]{0,3}(?:\s|$|\uE000|[^\0-\x7f]))|：)[*_]{0,3}(?!_)/.exec(
      skeleton.slice(start, end),
    )?.[0];
    const label = line.slice(start, start + (colon?.length ?? 0)).replace(/[:：][*_]*$/, '');
    const value = line.slice(start + (colon?.length ?? 0), end).trim();
    if (colon && isLabel(label, template) && !isLegend({ label, value }, template)) return { label, value };
    return index === 0 ? { label: '', value: line.slice(0, end) } : [];
  });
}

/** "Statuses: open | fixed | dropped" tells what other fields may hold. */
function isLegend({ label, value }: Labelled, template: Template): boolean {
  return mentions(label, 'legendLabels') && template.slotsIn(value).length === 0 && choicesIn(value).length > 1;
}

/** Whether the text is a field's name, as opposed to a sentence, a path or an example. */
export function isLabel(text: string, template: Template): boolean {
  const name = nameOf(text);
  return (
    /\D/.test(keyOf(name)) &&
    name.length <= LONGEST_NAME &&
    name.split(' ').length <= MOST_WORDS &&
    !/[,，。;；!]|\.(?:\w|\s\S)|\w\/\w+\/|[\s\u3040-\ud7ff]\d\d?$/.test(name) &&
    !name.includes(MASK) &&
    template.slotsIn(name).length === 0 &&
    !isStandIn(name) &&
    !isNamed(name, 'guidanceLabels')
  );
}

/** A heading or label without what the reader ignores in it. */
export function nameOf(label: string, keepRemark = false): string {
  const plain = plainText(label.replace(/^__|__$/g, '').replace(/\[([^[\]]+)\]\([^()]*\)/g, '$1'));
  const remark = keepRemark ? '' : readName(plain).remark;
  const bare = plain.slice(0, plain.length - remark.length).replace(/[\s:：]+$/, '');
  const name = bare.replace(DECORATION, '');
  return keyOf(name) === keyOf(bare) ? name : bare;
}

/** Keys are English where they can be: from the name, or else from the built-in schema that knows it. */
export function freeKey(name: string, known: Shape | undefined, taken: object): string {
  const stem = known && /[\u0370-\u1dff\u3040-\ud7ff]/.test(name) ? known.key : camelCase(withoutSlots(name));
  let key = stem;
  // `in` also rules out "constructor", which every object seems to have.
  for (let count = 2; key in taken; count++) key = `${stem}${count}`;
  return key;
}

function camelCase(name: string): string {
  const words = name
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .replace(/['’]/g, '')
    .replaceAll('&', ' and ')
    .match(/[a-z\d\u00c0-\u1fff\u3040-\ud7ff]+/g) ?? ['text'];
  const key = words.map((word, index) => (index ? word[0]!.toUpperCase() + word.slice(1) : word)).join('');
  // A key that is a number would move to the front of its object.
  return /^\d+$/.test(key) ? `part${key}` : key;
}

export function withoutSlots(name: string): string {
  return name.replace(/\{[^{}]*\}/g, '');
}

/** The other half of `次のアクション (Next actions)`. */
export function translationIn(label: string): string | undefined {
  const { keys, remark } = readName(plainText(label));
  const other = remark.replace(/^[(（]|[)）]$/g, '');
  const isName = /^[\w '&-]+$|^[\u0370-\u1dff\u3040-\ud7ff ]+$/.test(other) && !mentions(remark, 'optional');
  return isName && keys.length > 2 && keys.at(-1) === keyOf(other) ? other : undefined;
}
