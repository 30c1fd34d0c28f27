import { quote, type Span } from '../src/base/text.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { words } from '../src/language/languages.ts';
import { isMadeOf } from '../src/language/words.ts';
import { type Entry, spanOf } from '../src/markdown/entries.ts';
import { hasContent } from '../src/markdown/entry-text.ts';
import type { Markdown } from '../src/markdown/markdown.ts';
import { findInProse } from '../src/markdown/prose.ts';
import type { Document } from '../src/read/document.ts';
import { singleLine } from '../src/read/parts.ts';

const FILE = 'save-progress/CONTINUE.md';
const TEXT = 'The proxy rejects larger requests.';
const LONGEST = 100;
/** A line in brackets, or with an ellipsis at one end: it speaks of the text, not of the work. */
const ASIDE =
  /^(?:[ \t>*_]{0,8}(?<!\* )[[(（【<][^\n]{2,100}[\])）】>][ .*_]{0,4}|[ \t>*_[(（-]{0,12}(?:\.{3}|…)[^\n]{2,100}|[^\n]{2,100}(?:\.{3}|…)[*_\])）]{0,2})$/gm;

const [elsewhere, unchanged, filler] = [
  words('damage.elided'),
  words('damage.unchanged'),
  words('damage.elisionWords'),
];

export default defineRule(
  {
    id: 'no-elided-text',
    severity: 'warning',
    summary: 'Nothing is left out as "unchanged" or "same as before".',
    why: 'The new version replaces the old, so the reader has no earlier text to turn to. This finds such words as an aside on a line of their own, or as all that a field, a section or the file says.',
    examples: [
      {
        title: 'the rest is left out',
        file: FILE,
        edits: [[TEXT, `${TEXT}\n\n... rest unchanged ...`]],
        findings: ['36:1-36:23'],
      },
      { title: 'a fact', file: FILE, edits: [[TEXT, "The proxy's limit is unchanged."]], findings: [] },
    ],
  },
  ({ document, report }) => {
    const { markdown } = document;
    const asides = [...findInProse(markdown, ASIDE), ...markdown.comments.map(spanOf)];
    const lines = new Map<number, Span>();
    for (const span of [...asides, ...wholeValues(document)]) {
      if (isElision(markdown.slice(span), true)) lines.set(markdown.source.lineOf(span), span);
    }
    // Under a heading of the writer's own, "Unchanged." may be a fact about what the heading names.
    for (const heading of markdown.headings) {
      const span = onlyLine(heading.children.slice(1), markdown);
      if (span && isElision(markdown.slice(span), false)) lines.set(markdown.source.lineOf(span), span);
    }
    for (const span of lines.values()) {
      report({
        span,
        message: `Text is left out: ${quote(markdown.slice(span))}`,
        hint: 'Write it out in full. The reader has only this version.',
      });
    }
  },
);

function onlyLine(entries: Entry[], { text }: Markdown): Span | undefined {
  return entries.length > 3
    ? undefined
    : singleLine(
        entries.filter((it) => hasContent(it, text)),
        text,
      )?.span;
}

/** All that the file or a part of it says. Of files and of git's state, "unchanged" is a fact. */
function wholeValues({ markdown, parts, layout }: Document): Span[] {
  const values = parts.filter(({ shape, parent, text }) => {
    const isAlone = parent?.shape.kind !== 'array' || parent.children.length === 1;
    const isState = [parent?.shape ?? shape, ...shape.all()].some(
      ({ role }) => role === 'uncommitted' || role === 'remote' || role === 'worktree',
    );
    return (
      parent &&
      isAlone &&
      !isState &&
      !shape.isFixed &&
      shape.role !== 'acceptance' &&
      shape.from !== 'text' &&
      !text.includes('\n')
    );
  });
  const whole = onlyLine(layout.title?.children.slice(1) ?? markdown.outline, markdown);
  return [...values.map(({ span }) => span), ...(whole ? [whole] : [])];
}

function isElision(written: string, takesUnchanged: boolean): boolean {
  if (written.length > LONGEST) return false;
  const text = written.replaceAll('_', ' ');
  if (!elsewhere.isIn(text) && !(takesUnchanged && unchanged.isIn(text))) return false;
  return isMadeOf(text, [elsewhere, unchanged, filler]);
}
