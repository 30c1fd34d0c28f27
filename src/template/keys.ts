import { plainText } from '../read/template-text.ts';
import { keyOf, readName } from '../schema/names.ts';
import type { Shape } from '../schema/shape.ts';
import { mentions } from './wording.ts';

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
