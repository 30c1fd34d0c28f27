// What a template's wording says about a piece of its text.
import { oncePerKey } from '../base/memo.ts';
import { plainText } from '../read/template-text.ts';
import { keyOf, readName } from '../schema/names.ts';
import { type ListName, words } from '../language/languages.ts';

type List = ListName extends infer Name ? (Name extends `templates.${infer Key}` ? Key : never) : never;

export function mentions(text: string, list: List): boolean {
  return words(`templates.${list}`).isIn(text);
}

export function opensWith(text: string, list: List): boolean {
  return words(`templates.${list}`).starts(text);
}

const keysOf = oncePerKey((list) => new Set(words(`templates.${list as List}`).all.map(keyOf)));

export function isNamed(name: string, list: List): boolean {
  return readName(name).keys.some((key) => keysOf(list).has(key));
}

/** Whether the text lets its place be left out, or asks for it only on a condition. */
export function saysOptional(text: string): boolean {
  const plain = plainText(text);
  if (mentions(plain, 'optional') || mentions(plain, 'removals')) return true;
  // "If there are none, write None" asks for an answer either way.
  return !words('reading.none').isIn(plain) && plain.split(/[[{<(（]/).some((it) => opensWith(it, 'conditions'));
}

/** Whether the text tells the writer what to write, as "Describe the change." does. */
export function isInstruction(text: string): boolean {
  return (
    opensWith(text, 'instructionOpenings') || words('templates.instructionEndings').ends(text.replace(/[.。]$/, ''))
  );
}
