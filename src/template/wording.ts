// What a template's wording says about a piece of its text.
import vocabulary from '../../schemas/vocabulary/templates.json' with { type: 'json' };
import type { Words } from '../generated/annotations.ts';
import { oncePerObject } from '../base/memo.ts';
import { keyOf, readName } from '../schema/names.ts';
import { anyWord, inAnyLanguage } from '../base/text.ts';

type List = keyof typeof vocabulary;

const anywhere = oncePerObject((words: Words) => new RegExp(anyWord(words), 'i'));
const atStart = oncePerObject((words: Words) => new RegExp(`^${anyWord(words)}`, 'i'));
const atEnd = oncePerObject((words: Words) => new RegExp(`${anyWord(words)}[.。]?$`, 'i'));
const keysOf = oncePerObject((words: Words) => new Set(inAnyLanguage(words).map(keyOf)));

export function mentions(text: string, list: List): boolean {
  return anywhere(vocabulary[list]).test(text);
}

export function opensWith(text: string, list: List): boolean {
  return atStart(vocabulary[list]).test(text);
}

export function isNamed(name: string, list: List): boolean {
  return readName(name).keys.some((key) => keysOf(vocabulary[list]).has(key));
}

export function without(text: string, list: List): string {
  return text.replace(anywhere(vocabulary[list]), '');
}

/** Whether the text tells the writer what to write, as "Describe the change." does. */
export function isInstruction(text: string): boolean {
  return opensWith(text, 'instructionOpenings') || atEnd(vocabulary.instructionEndings).test(text);
}
