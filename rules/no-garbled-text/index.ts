import { counted } from '../../src/base/text.ts';
import { defineRule } from '../../src/engine/define-rule.ts';
import { isQuoted } from '../../src/markdown/prose.ts';
import { controlCharacters, escapedLines, lostCharacters, misdecoded, strayCharacters } from './garbles.ts';

const FILE = 'save-progress/CONTINUE.md';
const TEXT = 'The proxy rejects larger requests.';

const KINDS = [
  {
    find: controlCharacters,
    message: 'A control character stands in place of text',
    hint: 'Write what belongs there.',
  },
  {
    find: misdecoded,
    message: 'This text was read in the wrong encoding',
    hint: 'Write it again, and read and save the file as UTF-8.',
  },
  {
    find: lostCharacters,
    message: 'Characters were lost here',
    hint: 'Write the words again, and save the file as UTF-8.',
  },
  {
    find: escapedLines,
    message: 'Escapes stand in place of line breaks or letters',
    hint: 'Write the text itself, not its JSON or shell spelling.',
  },
];

export default defineRule(
  {
    id: 'no-garbled-text',
    severity: 'warning',
    summary: 'No text was garbled on its way to the disk.',
    why: 'This finds UTF-8 that was read as another encoding, replacement characters, `\\n` in place of line breaks, control characters, and an invisible character inside a word or a command. A sample in code or quotes is left alone. The fix removes terminal codes and zero-width characters.',
    fixable: true,
    examples: [
      {
        title: 'the wrong encoding',
        file: FILE,
        edits: [[TEXT, 'The proxy won\u00e2\u20ac\u2122t take more.']],
        findings: ['34:26-34:29'],
      },
      {
        title: 'escaped line breaks',
        file: FILE,
        edits: [[TEXT, 'Limits:\\n- proxy\\n- server']],
        findings: ['34:20-34:24'],
      },
      {
        title: 'an escape that is meant',
        file: FILE,
        edits: [[TEXT, 'Chunks end in \\r\\n, not in \\n alone.']],
        findings: [],
      },
    ],
  },
  ({ document: { markdown }, report }) => {
    // One cause garbles many lines, so each kind is told once.
    for (const { find, message, hint } of KINDS) {
      const spans = find(markdown).filter((span) => !isQuoted(markdown, span));
      const more = new Set(spans.map(({ start }) => markdown.source.point(start).line)).size - 1;
      if (spans[0])
        report({ span: spans[0], message: more ? `${message}, as on ${counted(more, 'more line')}` : message, hint });
    }
    for (const span of strayCharacters(markdown)) {
      const code = markdown.text.charCodeAt(span.start).toString(16).toUpperCase().padStart(4, '0');
      report({
        span,
        message: `An invisible character (U+${code}) stands in the text`,
        hint: 'Remove it.',
        fix: { ...span, text: '' },
      });
    }
  },
);
