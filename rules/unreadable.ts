import { defineRule } from '../src/engine/define-rule.ts';
import { CONTINUE } from '../src/engine/examples.ts';
import { SymbolicLink } from '../src/markdown/limits.ts';
import { describeBrokenFrontMatter } from '../src/read/violations.ts';

export default defineRule(
  {
    id: 'unreadable',
    severity: 'error',
    summary: 'The file is UTF-8 text within the limits, and its front matter is YAML.',
    why: 'A file that cannot be read must not pass as clean. The limits are 1 MiB, 64 levels of nesting, 16 KiB of front matter, 60,000 blocks (paragraphs, headings, items and table cells), and 150,000 blocks, lines and inline marks together.',
    unsilenceable: true,
    runsOnUnreadable: true,
    examples: [
      {
        title: 'broken front matter',
        file: 'save-progress-ja/CONTINUE.md',
        edits: [['commit: 4f9c2e1', 'commit: "4f9c2e1']],
        findings: ['4:17-4:17'],
      },
      CONTINUE.bad('nesting past the limit', '1:1-1:1', ['Read this file', `${'>'.repeat(65)} Read this file`]),
      CONTINUE.good('a byte order mark', ['# CONTINUE', '\uFEFF# CONTINUE']),
    ],
  },
  ({ note: { unreadable }, document, report }) => {
    if (unreadable && !(unreadable instanceof SymbolicLink)) {
      report({ span: { start: 0, end: 0 }, message: unreadable.message, hint: unreadable.hint });
    }
    const broken = document.format.traits.lenient ? undefined : describeBrokenFrontMatter(document);
    if (broken) report(broken);
  },
);
