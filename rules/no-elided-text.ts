import type { Span } from '../src/base/text.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { A_REASON, CONTINUE } from '../src/engine/examples.ts';
import { checkWords, madeOf } from '../src/engine/word-rule.ts';
import { words } from '../src/language/languages.ts';
import { spanOf } from '../src/markdown/entries.ts';
import type { Document } from '../src/read/document.ts';
import { onlyLine } from '../src/read/parts.ts';

/** A line in brackets, or with an ellipsis at one end: it speaks of the text, not of the work. */
const ASIDE =
  /^(?:[ \t>*_]{0,8}(?<!\* )[[(（【<][^\n]{2,100}[\])）】>][ .*_]{0,4}|[ \t>*_[(（-]{0,12}(?:\.{3}|…)[^\n]{2,100}|[^\n]{2,100}(?:\.{3}|…)[*_\])）]{0,2})$/gm;

const elsewhere = words('damage.elided');
const unchanged = words('damage.unchanged');
const filler = words('damage.elisionWords');

const leftOut = {
  message: 'Text is left out: {text}',
  hint: 'Write it out in full. The reader has only this version.',
};

export default defineRule(
  {
    id: 'no-elided-text',
    severity: 'warning',
    summary: 'Nothing is left out as "unchanged" or "same as before".',
    why: 'The new version replaces the old, so the reader has no earlier text to turn to. This finds such words as an aside on a line of their own, or as all that a field, a section or the file says.',
    examples: [
      CONTINUE.bad('the rest is left out', '36:1-36:23', [A_REASON, `${A_REASON}\n\n... rest unchanged ...`]),
      CONTINUE.good('a fact', [A_REASON, "The proxy's limit is unchanged."]),
    ],
  },
  checkWords(
    {
      ...leftOut,
      in: ({ markdown }) => [...markdown.findInProse(ASIDE), ...markdown.comments.map(spanOf)],
      forbid: madeOf([elsewhere, unchanged], [filler]),
    },
    { ...leftOut, in: wholeValues, forbid: madeOf([elsewhere, unchanged], [filler]) },
    // Under a heading of the writer's own, "Unchanged." may be a fact about what the heading names.
    {
      ...leftOut,
      in: ({ markdown }) =>
        markdown.headings.flatMap((it) => onlyLine(it.children.slice(1), markdown.text)?.span ?? []),
      forbid: madeOf([elsewhere], [unchanged, filler]),
    },
  ),
);

/** All that the file or a part of it says. Of files and of git's state, "unchanged" is a fact. */
function wholeValues({ markdown, parts, layout }: Document): Span[] {
  const values = parts.filter(({ shape, parent, text }) => {
    if (!parent || shape.isFixed || shape.role === 'acceptance' || shape.from === 'text' || text.includes('\n'))
      return false;
    const isState = [parent.shape, ...shape.all()].some(({ role }) =>
      /^(?:uncommitted|remote|worktree)$/.test(role ?? ''),
    );
    return !isState && (parent.shape.kind !== 'array' || parent.children.length === 1);
  });
  const whole = onlyLine(layout.title?.children.slice(1) ?? markdown.outline, markdown.text)?.span;
  return [...values.map(({ span }) => span), ...(whole ? [whole] : [])];
}
