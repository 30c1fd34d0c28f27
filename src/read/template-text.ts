import { inOrder, type Span } from '../base/text.ts';
import type { DocumentTraits } from '../generated/annotations.ts';
import { type Entry, spanOf, trimmed } from '../markdown/entries.ts';
import { hasContent, withoutComments } from '../markdown/entry-text.ts';
import type { Markdown } from '../markdown/markdown.ts';
import { findSlots, htmlTagsOf, wordAround } from '../markdown/slots.ts';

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

export function afterLabel(text: string, { start, end }: Span): Span {
  const label = /^[^:：]{1,80}[:：](?:\*\*|__)?/.exec(text.slice(start, Math.min(end, start + 90)))?.[0] ?? '';
  return trimmed(text, { start: start + label.length, end });
}
