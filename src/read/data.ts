import { groupBy } from '../base/groups.ts';
import { inAnyLanguage, lastAtOrBefore } from '../base/text.ts';
import type { Extras } from '../generated/extras.ts';
import { words } from '../language/languages.ts';
import { textOf, unescapeText } from '../markdown/entry-text.ts';
import { isNotesMarker } from '../markdown/manual-notes.ts';
import { keyOf } from '../schema/names.ts';
import { labelMasks } from '../secrets/redact.ts';
import type { Document } from './document.ts';
import type { Part } from './parts.ts';
import { checkboxesOf, frontMatterOf, keysInText, placesIn, pointerTo } from './presentation.ts';

export type DocumentData = Record<string, unknown> & Extras;

/** The data with everything else that the document says, and with secrets redacted. */
export function exportData(document: Document): DocumentData {
  const { markdown, layout } = document;
  const { content } = markdown.notes;
  const extras: Extras = {
    $title: layout.title && unescapeText(markdown.titleOf(layout.title)),
    ...frontMatterOf(document),
    $other: nonEmpty(otherText(document)),
    $remarks: nonEmpty(placesIn(document.root).flatMap(remarkOf)),
    $inText: nonEmpty(keysInText(document)),
    $checkboxes: nonEmpty(checkboxesOf(document)),
    $sections: nonEmpty(unknownSections(document)),
    $notes: content && markdown.source.slice({ start: content.start + 1, end: content.end }),
  };
  const labelled = (_: string, value: unknown) => (typeof value === 'string' ? labelMasks(value) : value);
  return JSON.parse(JSON.stringify({ ...document.data, ...extras }, labelled)) as DocumentData;
}

/** With no recursion, since JSON may nest deeper than the stack. */
export function stringsIn(data: unknown): string[] {
  const values = [data];
  for (const value of values)
    if (value && typeof value === 'object') for (const it of Object.values(value)) values.push(it);
  return values.filter((value) => typeof value === 'string');
}

function otherText({ root, markdown }: Document): NonNullable<Extras['$other']> {
  const unclaimed = (part: Part): Part['unclaimed'] => [...part.unclaimed, ...part.children.flatMap(unclaimed)];
  const sections = root.children.filter((part) => part.shape.from === 'section');
  const above = { ...root, children: root.children.filter((part) => !sections.includes(part)) };
  return [above, ...sections].flatMap((part) => {
    const at = part === above ? '' : pointerTo('', part.shape.key);
    // Subheadings and remarks within a list mean something only where they stand.
    const itemStarts = part.shape.items ? part.children.map((item) => item.span.start) : [];
    const entries = unclaimed(part).sort((a, b) => a.start - b.start);
    return [...groupBy(entries, ({ start }) => lastAtOrBefore(itemStarts, start) + 1)]
      .map(([after, all]) => ({ at, after: after || undefined, text: unescapeText(textOf(all, markdown.text)) }))
      .filter(({ text }) => text);
  });
}

function remarkOf({ part, at }: { part: Part; at: string }): NonNullable<Extras['$remarks']> {
  const { nameRemark = '', valueRemark, shape } = part;
  const isInName = shape.names.some((name) => keyOf(name) === keyOf(nameRemark) || name.endsWith(nameRemark));
  const name = isInName ? undefined : nameRemark || undefined;
  return (name ?? valueRemark) ? [{ at, name, value: valueRemark || undefined }] : [];
}

function unknownSections({ layout, unknownSections, markdown }: Document): NonNullable<Extras['$sections']> {
  const unknown = new Set(unknownSections);
  let after: string | undefined;
  return layout.sections.flatMap((section) => {
    if (!unknown.has(section)) {
      after = section.shape?.key ?? after;
      return [];
    }
    const heading = unescapeText(markdown.titleOf(section.heading));
    return { heading, after, text: unescapeText(textOf(section.content, markdown.text)) };
  });
}

function nonEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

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
