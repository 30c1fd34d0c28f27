import { inAnyLanguage } from '../base/text.ts';
import { words } from '../language/languages.ts';
import { unescapeText } from '../markdown/entry-text.ts';
import { isNotesMarker } from '../markdown/manual-notes.ts';
import { type DocumentData, stringsIn } from '../read/data.ts';
import type { Document } from '../read/document.ts';

/** Scripts without spaces count by the character. A number may be a list's own, and is no word. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])\p{L})+/gu;
const BOX = /^\s*(?:[-*+]|\d+[.)]) +\[[xX]\]/;

/** The numbers of the lines that hold a word which the data has nowhere, and which is no name or value of the format. */
export function linesLeftOut({ markdown, format, parts }: Document, data: DocumentData): number[] {
  const respelt = format.root.all().flatMap(({ schema, names }) => {
    const lists = [schema['x-weak-names'], schema['x-cues'], ...Object.values(schema['x-values'] ?? {})];
    return [...names, ...lists.flatMap(inAnyLanguage)];
  });
  const values = parts.flatMap(({ shape, text, saysNone }) => (shape.isFixed || saysNone ? text : []));
  const layout = (['reading.none', 'reading.stepWords', 'reading.indexColumns'] as const).flatMap(
    (it) => words(it).all,
  );
  const kept = new Set(wordsOf([...stringsIn(data), ...respelt, ...values, ...layout].join('\n')));
  return markdown.source.text.split('\n').flatMap((line, index) => {
    const isKept = isNotesMarker(line) || wordsOf(unescapeText(line.replace(BOX, ''))).every((word) => kept.has(word));
    return isKept ? [] : index + 1;
  });
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(WORD) ?? [];
}
