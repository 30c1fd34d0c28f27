import fc from 'fast-check';
import { readNone } from '../../src/read/scalars.ts';

export const NOTES_START = '<!-- continue:manual-notes:start -->';
export const NOTES_END = '<!-- continue:manual-notes:end -->';

/** The same cases on every run. PROPERTY_RUNS multiplies their number, and PROPERTY_SEED picks others. */
export function seeded(runs) {
  const { PROPERTY_RUNS = 1, PROPERTY_SEED = 1 } = process.env;
  return { numRuns: runs * Number(PROPERTY_RUNS), seed: Number(PROPERTY_SEED) };
}

// prettier-ignore
export const MARKDOWN_PIECES = [
  '\n', '\n', '\n\n', ' ', ' ', '  ', '\t', '# ', '## ', '### ', '## Decisions', '## next_steps', '### Verified', '- ', '* ',
  '1. ', '- [ ] ', '[x] ', '> ', '```', '~~~', '`', '**', '_', '|', ' | ', '\\', '\\|', '| a | b |\n| - | - |', '---', '===',
  '<!--', '-->', '<div>', '<pre>', '<b>', '[', ']', '(', ')', '（', '）', '[a]: b', '&amp;', '&#x0023;', ':', ': ', '：', ', ', '，',
  '; ', ' - ', '——', '. ', 'Reason: ', 'Acceptance: ', '理由：', 'Status: done', '下一步：', 'because ', '因为', '详见', 'None', '无',
  '2026-11-03 ', '[tag] ', 'step 1 ', '7', 'word', 'Upload', '上传', 'テスト', '🚀', '\u00a0', '\u3000', '\x1b', '\u2028', '$&',
  '<!--lint disable-->',
];

/** Text made of the pieces that mean something to Markdown or to our reader. */
export function textOf(pieces, maxLength) {
  const piece = fc.oneof(
    { arbitrary: fc.constantFrom(...pieces), weight: 9 },
    fc.string({ unit: 'grapheme', maxLength: 3 }),
  );
  return fc.array(piece, { maxLength }).map((parts) => parts.join(''));
}

/** A value with no outer or trailing space, which a document does not keep, and which is not simply None. */
export const awkwardText = fc
  .tuple(textOf([...MARKDOWN_PIECES, NOTES_START, NOTES_END], 4), textOf([...MARKDOWN_PIECES, NOTES_END], 4))
  .map(([before, after]) => `${before}q${after}`.trim().replace(/[^\S\n]+(?=\n)/g, ''))
  .filter((text) => readNone(text) === undefined && !/^[*_`(（]*(?:None|无|-|—)/.test(text));
