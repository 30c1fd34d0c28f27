import { inOrder, quote, type Span } from '../src/base/text.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { BRIDGE, CONTINUE } from '../src/engine/examples.ts';
import type { Entry } from '../src/markdown/entries.ts';
import type { Markdown } from '../src/markdown/markdown.ts';
import { onlyLine, singleLine } from '../src/read/parts.ts';
import { isPlaceholder, TODO_MARK } from '../src/read/placeholders.ts';

const ACCEPTANCE = 'The page lists the retry limits.';
/** In a list that the schema does not know, `<Button>` in backticks names a component. */
const COMPONENT = /^`<[A-Z][a-z]\w*>`$/;

export default defineRule(
  {
    id: 'no-placeholders',
    severity: 'error',
    summary: 'No template text is left in.',
    why: "A slot looks filled to a structure check, and tells the reader nothing. This finds a section, item or field that is wholly `TODO`, `TBD`, `...`, `{slot}`, `<slot>` or `(fill in…)`; a slot or `XX` in a date, hash or other fixed value; your own template's text; and `[TODO: …]` anywhere in prose.",
    examples: [
      CONTINUE.bad('TBD as a value', '29:18-29:21', [ACCEPTANCE, 'TBD']),
      BRIDGE.bad('a slot in a fixed value', '7:17-7:26', ['#212', '#{number}']),
      CONTINUE.good('look-alikes', [ACCEPTANCE, 'No TODO comment is left near List<T> or /files/{id}.']),
    ],
  },
  ({ document: { parts, markdown, templateText }, report }) => {
    let spans = parts.flatMap((part) => part.placeholder ?? []).concat(templateText);
    findInEntries(markdown.outline, markdown, spans);
    const whole = singleLine(markdown.outline, markdown.text);
    if (whole && isPlaceholder(whole.text)) spans.push(whole.span);
    for (const { shape, span, text } of parts) {
      const isLeftForLater = shape.schema['x-later'] && !text.includes('\n') && !/[:：][\s*]*(?:…|\.{3})/.test(text);
      if (isLeftForLater) spans = spans.filter(({ start }) => start < span.start || start >= span.end);
    }
    spans = spans.concat(markdown.findInProse(TODO_MARK));

    let reportedTo = 0;
    for (const span of inOrder(spans)) {
      // A tag that is closed is no slot.
      const tag = /^<([\w-]+)>$/.exec(markdown.slice(span))?.[1];
      const isClosed = tag && new RegExp(`<(/?)${tag}>`).exec(markdown.text.slice(span.end))?.[1];
      if (span.start < reportedTo || isClosed) continue;
      reportedTo = span.end;
      report({
        span,
        message: `Template text is left in: ${quote(markdown.slice(span))}`,
        hint: 'Replace it with the real content. If there is none, write "None" or remove it.',
      });
    }
  },
);

/** Any item or section counts, whether the schema knows it or not. */
function findInEntries(entries: Entry[], markdown: Markdown, spans: Span[]): void {
  for (const entry of entries) {
    if (entry.kind !== 'item' && entry.kind !== 'heading') continue;
    const content = entry.kind === 'item' ? entry.children : entry.children.slice(1);
    const line = onlyLine(content, markdown.text);
    if (line && isPlaceholder(line.text) && !COMPONENT.test(line.text)) spans.push(line.span);
    else findInEntries(content, markdown, spans);
  }
}
