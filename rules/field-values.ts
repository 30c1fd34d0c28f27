import { describeInvalid, nameOfPart } from '../src/read/describe.ts';
import { defineRule } from '../src/engine/define-rule.ts';

export default defineRule(
  {
    id: 'field-values',
    severity: 'error',
    summary: 'Each value has the form that the schema gives it, and each list an allowed length.',
    why: 'A date, hash or status that cannot be read cannot be checked against anything.',
    examples: [
      {
        title: 'an ambiguous date',
        file: 'save-progress/CONTINUE.md',
        edits: [['2026-11-03T17:40:00+01:00', '03/11/2026']],
        findings: ['5:12-5:22'],
      },
      {
        title: 'a variable with its value',
        file: 'save-progress/CONTINUE.md',
        edits: [['`UPLOAD_URL`', '`UPLOAD_URL=localhost`']],
        findings: ['56:26-56:64'],
      },
      {
        title: 'a remark after the commit',
        file: 'save-progress/CONTINUE.md',
        edits: [['`4f9c2e1`', '`4f9c2e1` resume uploads']],
        findings: [],
      },
    ],
  },
  ({ document, report }) => {
    for (const { part, error } of document.violations.invalid) {
      report({ ...describeInvalid(part, error, document.language), conceal: part.shape.schema['x-conceal'] });
    }
    for (const part of document.parts) {
      if (!part.conflict) continue;
      report({
        span: part.conflict,
        message: `${nameOfPart(part, document.language)} stands here again, with another value`,
        hint: 'Keep the one that is current.',
      });
    }
  },
);
