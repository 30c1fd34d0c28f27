import data from '../schemas/data/damage.json' with { type: 'json' };
import { quote, type Span } from '../src/base/text.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { words } from '../src/language/languages.ts';
import { spanOf } from '../src/markdown/entries.ts';
import type { Markdown } from '../src/markdown/markdown.ts';
import { findInProse } from '../src/markdown/prose.ts';

const FILE = 'save-progress/CONTINUE.md';
const HINT = 'Remove it. The file should hold the note alone.';
const REACH = 300;
const THINKING = new RegExp(`^</?(?:${data.thinkingTags.join('|')})>|</(?:${data.thinkingTags.join('|')})>$`, 'gm');

const opening = words('damage.chatOpenings').within((any) => `^[*_]{0,2}${any}`);
const handingOver = words('damage.handingOver');
const aboutUser = words('damage.aboutUser');
const planning = words('damage.planning');
/** In the middle of an English sentence it is part of something else. */
const closing = words('damage.chatClosings').within((any) => `(?<![a-z,] )${any}`);

export default defineRule(
  {
    id: 'no-chat-text',
    severity: 'warning',
    summary: "No chat reply or model's reasoning stands around the note.",
    why: 'The next session takes all of the file for the note, and may answer an offer that was made to someone else. This looks at the paragraph before the first heading, at the last paragraph, for reasoning tags, and for a note that is wholly in a code block.',
    examples: [
      {
        title: 'a reply',
        file: FILE,
        edits: [['# CONTINUE', 'Sure! Here is the file:\n\n# CONTINUE']],
        findings: ['1:1-1:24'],
      },
      {
        title: 'an introduction',
        file: FILE,
        edits: [['# CONTINUE', 'Read this before you start.\n\n# CONTINUE']],
        findings: [],
      },
    ],
  },
  ({ document: { markdown }, report }) => {
    const [tag] = markdown.hasHtml ? findInProse(markdown, THINKING) : [];
    if (tag) report({ span: tag, message: `A model's reasoning is left in, marked by ${quote(tag.text)}`, hint: HINT });

    const blocks = markdown.tree.children.filter(({ type }) => type !== 'html' && type !== 'thematicBreak');
    const [first, last] = [blocks[0], blocks.at(-1)];
    const reportReply = (span: Span): void =>
      report({ span, message: `A chat reply is left in: ${quote(markdown.slice(span))}`, hint: HINT });
    if (!tag && first?.type === 'paragraph' && isOpening(markdown, spanOf(first))) reportReply(spanOf(first));
    // A section's first paragraph is the note's own, such as a resume prompt.
    if (last?.type === 'paragraph' && blocks.at(-2)?.type !== 'heading' && isClosing(markdown, spanOf(last)))
      reportReply(spanOf(last));

    const wrapper = blocks.length === 1 && first?.type === 'code' && /^(?:md|markdown|)$/i.test(first.lang ?? '');
    if (wrapper && /^#{1,3} /.test(first.value)) {
      const span = markdown.source.lineAt(spanOf(first).start);
      report({
        span,
        message: 'The whole note is in a code block, so none of it is checked',
        hint: 'Remove the outer fence.',
      });
    }
  },
);

function isOpening(markdown: Markdown, span: Span): boolean {
  const text = markdown.slice(span).slice(0, REACH).replaceAll('’', "'");
  if (markdown.headings.length + markdown.codeBlocks.length === 0) return false;
  // Alone, "The user wants…" states the task.
  if (opening.isIn(text) || (aboutUser.starts(text) && planning.isIn(text))) return true;
  return text.length < REACH && !text.includes('\n') && handingOver.isIn(text);
}

/** A paragraph in quotes is what someone is to say. */
function isClosing(markdown: Markdown, span: Span): boolean {
  const text = markdown.slice(span).slice(-REACH).replaceAll('’', "'");
  return closing.isIn(text) && !/^["“「]/.test(text);
}
