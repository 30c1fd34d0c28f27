import { defineRule } from '../../src/engine/define-rule.ts';
import { quote } from '../../src/base/text.ts';
import { contradictionSearch, evidenceTest, guessIn } from './evidence.ts';

const FILE = 'save-progress/CONTINUE.md';
const CLAIM = 'One dropped connection is survived: `npm test` passes.';

export default defineRule(
  {
    id: 'verified-needs-evidence',
    severity: 'warning',
    summary:
      'What is listed as verified names a command or a result, and no guess or command that failed or was not run.',
    why: 'The next session builds on verified work without checking it again. With the evidence named, it can.',
    cannotKnow:
      'whether the command was really run, or whether it proves the claim. Any command, figure, link or described observation counts as evidence; the name of a source file alone does not. Commands must match whole, so `npm test -- upload` is not `npm test`.',
    examples: [
      { title: 'a bare claim', file: FILE, edits: [[CLAIM, 'Resuming works now.']], findings: ['17:13-17:32'] },
      {
        title: 'a command that is listed as not run',
        file: FILE,
        edits: [[CLAIM, 'The style is clean: `npm run lint`.']],
        findings: ['17:13-17:48'],
      },
      { title: 'a guess', file: FILE, edits: [[CLAIM, '`npm test` probably passes.']], findings: ['17:13-17:40'] },
      {
        title: 'a result with no command',
        file: FILE,
        edits: [[CLAIM, 'After the cable was pulled, the checksums matched.']],
        findings: [],
      },
    ],
  },
  ({ document, report }) => {
    const claims = document.withRole('verified');
    if (claims.length === 0) return;
    const hasEvidence = evidenceTest(document);
    const contradictionOf = contradictionSearch(document);
    for (const claim of claims) {
      const found = contradictionOf(claim);
      const guess = guessIn(claim);
      if (found) {
        const { line } = document.markdown.source.point(found.entry.span.start);
        report({
          span: claim.span,
          message: `This is verified by ${quote(found.command)}, which line ${line} lists as ${found.listedAs.replace('-', ' ')}`,
          hint: 'Run the command and bring both places up to date, or list this as unverified.',
        });
      } else if (guess && hasEvidence(claim)) {
        report({
          span: claim.span,
          message: `This is listed as verified, but ${quote(guess)} makes it a guess`,
          hint: 'Check it and say what was seen, or list this as unverified.',
        });
      } else if (!hasEvidence(claim)) {
        report({
          span: claim.span,
          message: `${quote(claim.text)} is listed as verified, but names no command or result`,
          hint: 'Add what was run and what it showed, or list this as unverified.',
        });
      }
    }
  },
);
