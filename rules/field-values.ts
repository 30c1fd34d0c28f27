import { defineRule } from '../src/engine/define-rule.ts';
import { CONTINUE } from '../src/engine/examples.ts';
import { describeInvalid, nameOfPart } from '../src/read/violations.ts';

export default defineRule(
  {
    id: 'field-values',
    severity: 'error',
    summary: 'Each value has the form that the schema gives it, and each list an allowed length.',
    why: 'A date, hash or status that cannot be read cannot be checked against anything.',
    examples: [
      CONTINUE.bad('an ambiguous date', '5:12-5:22', ['2026-11-03T17:40:00+01:00', '03/11/2026']),
      CONTINUE.bad('a variable with its value', '56:26-56:64', ['`UPLOAD_URL`', '`UPLOAD_URL=localhost`']),
      CONTINUE.good('a remark after the commit', ['`4f9c2e1`', '`4f9c2e1` resume uploads']),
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
