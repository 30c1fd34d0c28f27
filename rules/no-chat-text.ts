import type { RootContent } from 'mdast';
import data from '../schemas/data/damage.json' with { type: 'json' };
import type { Span } from '../src/base/text.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { CONTINUE } from '../src/engine/examples.ts';
import { checkWords } from '../src/engine/word-rule.ts';
import { words } from '../src/language/languages.ts';
import { WordPattern } from '../src/language/words.ts';
import { spanOf } from '../src/markdown/entries.ts';
import type { Document } from '../src/read/document.ts';

const THINKING = new RegExp(`^</?(?:${data.thinkingTags.join('|')})>|</(?:${data.thinkingTags.join('|')})>$`, 'gm');

/** Alone, "The user wants…" states the task. */
const opening = new WordPattern(() => {
  const [reply, user, planning, handingOver] = (['chatOpenings', 'aboutUser', 'planning', 'handingOver'] as const).map(
    (name) => words(`damage.${name}`).source,
  );
  return `^(?:[*_]{0,2}${reply}|${user}[^]{0,300}?${planning}|(?=.{0,299}$).*${handingOver})`;
});
/** In the middle of an English sentence it is part of something else. */
const closing = words('damage.chatClosings').within((any) => `(?<![a-z,] )${any}(?=[^]{0,300}$)`);
const reply = {
  isWhole: true,
  message: 'A chat reply is left in: {text}',
  hint: 'Remove it. The file should hold the note alone.',
};

export default defineRule(
  {
    id: 'no-chat-text',
    severity: 'warning',
    summary: "No chat reply or model's reasoning stands around the note.",
    why: 'The next session takes all of the file for the note, and may answer an offer that was made to someone else. This looks at the paragraph before the first heading, at the last paragraph, for reasoning tags, and for a note that is wholly in a code block.',
    examples: [
      CONTINUE.bad('a reply', '1:1-1:24', ['# CONTINUE', 'Sure! Here is the file:\n\n# CONTINUE']),
      CONTINUE.good('an introduction', ['# CONTINUE', 'Read this before you start.\n\n# CONTINUE']),
    ],
  },
  checkWords(
    {
      forbid: THINKING,
      onlyIf: /</,
      isProseOnly: true,
      isOnce: true,
      message: "A model's reasoning is left in, marked by {text}",
      hint: reply.hint,
    },
    {
      in: loneParagraphs,
      onlyIf: /API |limit|too lo|stream/,
      forbid: words('damage.modelErrors').within((any) => `^${any}`),
      isWhole: true,
      message: "A model's error stands in place of the text: {text}",
      hint: 'Write what belongs here.',
    },
    { ...reply, in: firstParagraph, forbid: opening },
    // A paragraph in quotes is what someone is to say.
    { ...reply, in: lastParagraph, forbid: closing, unless: /^["“「]/g },
    {
      in: loneCodeBlock,
      forbid: /^(?:`{3,}|~{3,}) *(?:md|markdown|)(?=\s*\n#{1,3} )/gi,
      message: 'The whole note is in a code block, so none of it is checked',
      hint: 'Remove the outer fence.',
    },
  ),
);

function blocksOf({ markdown }: Document): RootContent[] {
  return markdown.tree.children.filter(({ type }) => type !== 'html' && type !== 'thematicBreak');
}

function firstParagraph(document: Document): Span[] {
  const [first] = blocksOf(document);
  const { headings, codeBlocks } = document.markdown;
  return first?.type === 'paragraph' && headings.length + codeBlocks.length > 0 ? [spanOf(first)] : [];
}

/** A section's first paragraph is the note's own, such as a resume prompt. */
function lastParagraph(document: Document): Span[] {
  const [last, before] = blocksOf(document).reverse();
  return last?.type === 'paragraph' && before?.type !== 'heading' ? [spanOf(last)] : [];
}

/** Those that are all of a section, or end the note. Under blockers or failures, an error may be what the note tells of. */
function loneParagraphs(document: Document): Span[] {
  const tellsOfFaults = document.coverOf('blocked', 'failed', 'ruled-out');
  const isAlone = (at: number, all: RootContent[]): boolean =>
    !all[at + 1] || (all[at + 1]!.type === 'heading' && all[at - 1]?.type === 'heading');
  const paragraphs = blocksOf(document).filter(({ type }, at, all) => type === 'paragraph' && isAlone(at, all));
  return paragraphs.map(spanOf).filter(({ start }) => !tellsOfFaults(start));
}

function loneCodeBlock(document: Document): Span[] {
  const [first, second] = blocksOf(document);
  return first?.type === 'code' && !second ? [spanOf(first)] : [];
}
