import { defineRule } from '../src/engine/define-rule.ts';
import { CONTINUE } from '../src/engine/examples.ts';
import { describeMissing, isWithinPlaceholder, missingFrom } from '../src/read/violations.ts';

export default defineRule(
  {
    id: 'recommended-fields',
    severity: 'warning',
    summary: 'Every recommended field is there and not blank.',
    why: 'The file works without them, but the next session has to find out again what they would have said.',
    examples: [
      CONTINUE.bad('a decision with no reason', '33:3-33:19', ['  - Reason: The proxy rejects larger requests.\n', '']),
      CONTINUE.good('a reason within the sentence', [
        '.\n  - Reason: The proxy rejects',
        ', because the proxy rejects',
      ]),
    ],
  },
  ({ document, report }) => {
    if (document.isEmpty) return;
    for (const part of document.parts) {
      if (part.shape.kind !== 'object' || !part.value || isWithinPlaceholder(part)) continue;
      for (const shape of part.shape.properties) {
        if (!shape.isRecommended) continue;
        const missing = missingFrom(part, shape);
        if (missing.blank?.value !== undefined || document.mayHide(shape)) continue;
        report(describeMissing(missing, document));
      }
    }
  },
);
