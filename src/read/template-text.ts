// Where a template's text is left in: what the schema lists, and slots that are known by their brackets and place.
import { inOrder, type Span } from '../base/text.ts';
import type { DocumentTraits } from '../generated/annotations.ts';
import { words } from '../language/languages.ts';
import { type Entry, spanOf, trimmed } from '../markdown/entries.ts';
import { hasContent, withoutComments } from '../markdown/entry-text.ts';
import type { Markdown } from '../markdown/markdown.ts';
import { MASK } from '../secrets/redact.ts';
import { namesEntry } from './freeform/log.ts';
import { findSlots, htmlTagsOf, isPlaceholder, wordAround } from './placeholders.ts';
import type { Layout } from './sections.ts';

export const LONGEST_TEMPLATE_TEXT = 500;

/** The form in which a template's text is listed and compared: spacing, emphasis and backticks do not count. */
export function plainText(text: string): string {
  return withoutComments(text)
    .replace(/[*`]|^_(?!_)|(?<!_)_$/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/**
 * Where a schema's `placeholders` are left in, in order. A slot counts anywhere in prose. Any other text counts where
 * it is a whole line, value, cell, row, heading, code span or line of code. A lenient file may quote its template
 * as code.
 */
export function findTemplateText(markdown: Markdown, { placeholders = [], lenient }: DocumentTraits): Span[] {
  const { text, source } = markdown;
  const listed = new Set(placeholders.map(plainText));
  const isListed = (span: Span): boolean =>
    span.end - span.start <= LONGEST_TEMPLATE_TEXT && listed.has(plainText(markdown.slice(span)));
  const spans: Span[] = lenient ? [] : markdown.codeSpans.map(spanOf);

  for (const slot of findSlots(text, htmlTagsOf(text))) {
    if (!markdown.isVerbatim(slot.start)) spans.push(wordAround(text, slot) ?? slot);
  }
  for (const block of lenient ? [] : markdown.codeBlocks) {
    const { start, end } = spanOf(block);
    for (let line = source.point(start).line, last = source.point(end).line; line <= last; line++) {
      spans.push(trimmed(text, source.line(line)));
    }
  }

  const visit = (entries: Entry[], isAnswered: boolean): void => {
    for (const entry of entries) {
      // A question or a quoted hint may stay above its answer.
      if (isAnswered && (entry.kind === 'quote' || (entry.kind === 'line' && /[?？]/.test(text[entry.end - 1]!))))
        continue;
      if (entry.kind === 'line' || entry.kind === 'row') spans.push({ start: entry.start, end: entry.end });
      if (entry.kind === 'line') spans.push(afterLabel(text, entry));
      const answers = entry.kind === 'heading' ? entry.children.slice(1) : [];
      visit(
        entry.children,
        answers.some((it) => it.kind !== 'quote' && hasContent(it, text) && !isListed(it)),
      );
    }
  };
  visit([...(markdown.frontMatter?.entries ?? []), ...markdown.outline], false);
  return inOrder(spans.filter(isListed));
}

function afterLabel(text: string, { start, end }: Span): Span {
  const label = /^[^:：]{1,80}[:：](?:\*\*|__)?/.exec(text.slice(start, Math.min(end, start + 90)))?.[0] ?? '';
  return trimmed(text, { start: start + label.length, end });
}

const LONGEST_LINE = 500;
const FEWEST_WORDS = 3;
/** Not a link, an index, a footnote or an alert. */
const BRACKETS = /(?<![\w\]![])\\?\[(?![\^!])([^[\]]+?)\\?\](?![([\]])/g;
const LETTER = /[a-z\u00c0-\u1fff\u3040-\ud7ff]/i;
/** Quoted values, numbers, code, or single words between commas. */
const DATA = /^["'`{\d\u2000-\u2bff]|[=`]|^(?:\S+, ?)+\S+$/;
/** As in `[X] of [Y]`, or the form of a date. */
const OPENING_SLOT = /^(?:\[[A-Z]\](?: of |\/)(?:\[[A-Z]\]|\d+)|\d+(?: of |\/)\[[A-Z]\]|\[YYYY[^\]]*\])/;

/**
 * The requests in square brackets that stand for a whole line, value, cell or title. With no template behind the note,
 * one alone may be its writer's aside, so it counts only as all that a section says.
 */
export function findBracketSlots(
  markdown: Markdown,
  { title, preamble, sections }: Layout,
  hasTemplate: boolean,
): Span[] {
  const { text } = markdown;
  const defined = new Set(markdown.links.map((it) => it.type === 'definition' && it.identifier));
  const isRequest = (inner: string): boolean => {
    if (DATA.test(inner) || inner.includes(MASK) || namesEntry(inner) || defined.has(inner.toLowerCase())) return false;
    // Two characters make a word of Chinese or Japanese.
    const count = inner.match(/[a-z\u00c0-\u1fff\uac00-\ud7ff][^\s|]*|[\u3040-\u9fff]{2}/gi)?.length ?? 0;
    return count >= FEWEST_WORDS || (!/[./\\]/.test(inner) && words('reading.slotNouns').ends(inner));
  };

  const slotIn = ({ start, end }: Span, isValue: boolean): Span | undefined => {
    const written = text.slice(start, end);
    const opening = isValue ? OPENING_SLOT.exec(written)?.[0] : undefined;
    if (opening) return { start, end: start + opening.length };
    // A value may go on after a dash, as in "Task 1: [name] - Done".
    const own = isValue ? written.replace(/(?<=^\[[^[\]]+\]) [-–—] .*/, '') : written;
    if (LETTER.test(own.replace(BRACKETS, ''))) return undefined;
    const found = [...own.matchAll(BRACKETS)].find((it) => isRequest(it[1]!) && !markdown.isVerbatim(start + it.index));
    return found && { start, end: start + own.length };
  };

  const spans: Span[] = [];
  const visit = (entries: Entry[], isValue: boolean): void => {
    for (const [index, entry] of entries.entries()) {
      if (!markdown.slice(entry).includes('[')) continue;
      if (entry.kind !== 'line') visit(entry.children, entry.kind === 'labelled');
      else if (entry.end - entry.start <= LONGEST_LINE) {
        // A request may be wrapped onto a second line.
        const isWrapped = entries[index + 1]?.continues && !markdown.slice(entry).includes(']');
        const line = trimmed(text, { start: entry.start, end: isWrapped ? entries[index + 1]!.end : entry.end });
        const slot = slotIn(line, isValue) ?? slotIn(afterLabel(text, line), true);
        if (slot) spans.push(slot);
      }
    }
  };
  const name = title?.children.slice(0, 1) ?? [];
  const below = sections.flatMap(({ heading, content }) => [heading.children[0]!, ...content]);
  visit([...(markdown.frontMatter?.entries ?? []), ...name, ...preamble, ...below], false);
  const fillsSection = ({ start, end }: Span): boolean =>
    sections.some(
      ({ content: [only, other] }) => only && !other && only.end === end && !LETTER.test(text.slice(only.start, start)),
    );
  if (!hasTemplate && spans.length === 1 && !fillsSection(spans[0]!)) spans.pop();
  // A title may be a slot in any brackets.
  for (const line of name) if (isPlaceholder(markdown.slice(line))) spans.push({ start: line.start, end: line.end });
  return spans;
}
