import type { Nodes } from 'mdast';
import { quote, type Span } from '../src/base/text.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { FREEFORM } from '../src/engine/examples.ts';
import { words } from '../src/language/languages.ts';
import { LETTERS } from '../src/language/words.ts';
import { spanOf } from '../src/markdown/entries.ts';
import { FenceTracker } from '../src/markdown/fences.ts';
import type { Markdown } from '../src/markdown/markdown.ts';

const LAST = 'Run `npm run lint`.';
const HINT = 'Finish it, and add whatever was to follow.';
const TAIL = 200;
const STOP = /[.!?。！？][*_)）"”」]*$/;
/** A sentence has ended, and another has begun. */
const SECOND_SENTENCE = /[a-z`)]{2}[.!?] +[A-Z][^.!?]*$|[。！？][^。！？]+$/;
const afterEnding = words('damage.sentenceEndings').within((any) => `${any}\\. [^.]+$`);
const OPENED = /(?:^|\s)(?:`[^\s`]|\*\*[^\s`*/])[^`*]*$|(?:\]\(|\s\(|（)[^()（）]*$/;
const dangling = words('damage.dangling').within((any) => `(?<![-/'’.])${any}$`);

/** What the clients' tools read of a file in one go. */
const MOST_LINES_READ = 2000;

export default defineRule(
  {
    id: 'no-cut-off-text',
    severity: 'warning',
    summary:
      'The file does not stop in the middle of a sentence, a table row or a code block, or at a heading, and has no section or next step past line 2,000.',
    why: 'A write that ran out of room loses the end of the note, which is often the next steps.',
    cannotKnow:
      'of a cut that falls between two sentences. A last line with no full stop counts only with a further sign, such as a word that needs another after it, an open bracket, or full stops on the lines before it and no line end.',
    examples: [
      FREEFORM.bad('half a sentence', '14:4-14:40', [LAST, 'Run `npm run lint`, and then fix the']),
      FREEFORM.good('no full stop', [LAST, LAST.slice(0, -1)]),
    ],
  },
  ({ document, report }) => {
    const { markdown, format } = document;
    const lines = markdown.source.lineOf(markdown.source.lastLine());
    if (lines > MOST_LINES_READ && format.traits.kind !== 'memory') {
      const span = markdown.source.line(MOST_LINES_READ + 1);
      // The tail of a closing log is no loss, but a section or a step is.
      const headings = markdown.tree.children.filter(({ type }) => type === 'heading').map(spanOf);
      const steps = document.items('next-action').map((it) => it.span);
      if ([...headings, ...steps].some(({ start }) => start >= span.start))
        report({
          span,
          message: `The note has ${lines} lines, and an agent's tool reads only the first ${MOST_LINES_READ} at once`,
          hint: 'Move old entries and logs to another file.',
        });
    }
    const blocks = leavesOf(markdown.tree);
    const last = blocks.at(-1);
    if (!last) return;
    const { start, end } = spanOf(last);
    if (last.type === 'code' && isUnclosed(markdown.slice({ start, end }))) {
      const span = { start, end: markdown.source.lineAt(start).end };
      return report({ span, message: 'The file ends inside this code block', hint: HINT.replace('Finish', 'Close') });
    }
    const span = { start: Math.max(start, markdown.source.lineAt(end).start), end };
    const isBareHeading =
      last.type === 'heading' && end === markdown.text.length && blocks.some((it) => it.type === 'paragraph');
    const isCut =
      last.type === 'paragraph' ? isCutSentence(markdown, blocks) : isBareHeading || isCutRow(markdown, last, span);
    if (isCut)
      report({ span, message: `The file seems cut off after ${quote(markdown.slice(span).slice(-40))}`, hint: HINT });
  },
);

/** The blocks that hold text, in order. */
function leavesOf(node: Nodes, leaves: Nodes[] = []): Nodes[] {
  const isContainer =
    node.type === 'root' || node.type === 'list' || node.type === 'listItem' || node.type === 'blockquote';
  if (isContainer) for (const child of node.children) leavesOf(child, leaves);
  else if (node.type !== 'html' || !node.value.startsWith('<!--')) leaves.push(node);
  return leaves;
}

function isUnclosed(block: string): boolean {
  const fences = new FenceTracker();
  for (const line of block.split('\n')) fences.isCode(line.replace(/^[\s>]+/, ''));
  return fences.isOpen && !/^[\s>]*(?:```|~~~)/.test(block.slice(block.lastIndexOf('\n') + 1 || block.length));
}

function isCutRow(markdown: Markdown, table: Nodes, line: Span): boolean {
  if (table.type !== 'table' || table.children.length < 2) return false;
  const isClosed = (row: Span): boolean => markdown.slice(row).trimEnd().endsWith('|');
  return !isClosed(line) && table.children.slice(0, -1).every((row) => isClosed(spanOf(row)));
}

function isCutSentence(markdown: Markdown, blocks: Nodes[]): boolean {
  const tailOf = (node: Nodes): string => markdown.slice(spanOf(node)).slice(-TAIL);
  const last = blocks.at(-1)!;
  const { end } = spanOf(last);
  const text = tailOf(last).split('\n').at(-1)!;
  if (markdown.isVerbatim(end - 1) || STOP.test(text)) return false;
  const opened = OPENED.exec(text);
  if (opened && !markdown.isVerbatim(end - opened[0].trimStart().length)) return true;
  // The "A" of "plan A" is no article.
  const isSentence = text.length > 20 || /[^ -~]{8}/.test(text);
  if (isSentence && (/[,，、]$/.test(text) || (!/[A-Z]$/.test(text) && dangling.isIn(text)))) return true;

  // Editors and agents end a file with a line end, so its lack and the lack of a full stop are two signs.
  if (end !== markdown.text.length || !new RegExp(`[a-z${LETTERS}]$`).test(text) || /\S[/@#_.]\S+$/.test(text))
    return false;
  const before = blocks.slice(-4, -1).filter(({ type }) => type === 'paragraph');
  const isLikeThem =
    SECOND_SENTENCE.test(text) || afterEnding.isIn(text) || (before.length === 3 && !/[:：]/.test(text));
  return isLikeThem && before.every((block) => STOP.test(tailOf(block)));
}
