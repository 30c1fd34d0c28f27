import { matchesOf, quote, spanOfMatch } from '../src/base/text.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { LEARNINGS, PLAN } from '../src/engine/examples.ts';
import type { Finding } from '../src/engine/rule.ts';
import type { Document } from '../src/read/document.ts';
import { describeBrokenFrontMatter, describeInvalid, isWithinPlaceholder, nameOfPart } from '../src/read/violations.ts';

export default defineRule(
  {
    id: 'recommended-values',
    severity: 'warning',
    summary: 'Each value whose form the schema only advises has that form.',
    why: 'A person understands another word, but a script that counts or filters by it does not. In a lenient format, front matter that is not valid YAML is reported here too, and is no error.',
    examples: [
      LEARNINGS.bad('an unknown priority', '6:15-6:21', ['**Priority**: high', '**Priority**: urgent']),
      PLAN.bad('another word for a status that a hook counts', '16:15-16:19', ['** complete', '** done']),
      PLAN.good('a remark after it', ['** complete', '** complete on Monday']),
    ],
  },
  ({ document, report }) => {
    if (document.format.traits.lenient)
      [describeBrokenFrontMatter(document) ?? [], impossibleCounts(document)].flat().forEach(report);
    for (const { part, error } of document.violations.unadvised)
      report(describeInvalid(part, error, document.language));

    for (const part of document.parts) {
      const { shape, value, text, span } = part;
      if (!shape.schema['x-advisory'] || !shape.schema['x-literal'] || isWithinPlaceholder(part)) continue;
      if (typeof value !== 'string' || shape.findValue(value) !== value || text.startsWith(value)) continue;
      report({
        span,
        message: `${nameOfPart(part, document.language)} is ${quote(text)}, which a search for "${value}" does not find`,
        hint: `Start it with ${value}.`,
      });
    }
  },
);

/** As `completed_plans: 7` beside `total_plans: 2`, or `Phase: 7 of 2`. */
function impossibleCounts({ markdown, parts }: Document): Finding[] {
  const front = markdown.text.slice(0, markdown.frontMatter?.span.end ?? 0);
  const paired = matchesOf(/\b(?:completed_(\w+)|(task)): *(\d+)$/gm, front).map((match) => {
    const total = new RegExp(`\\btotal_${match[1] ?? 'tasks'}: *(\\d+)$`, 'm').exec(front)?.[1];
    return { span: spanOfMatch(match), done: match[3], total };
  });
  const written = parts.flatMap(({ shape, text, span }) => {
    const [, done, total] = (shape.from === 'field' && /^(\d+) of (\d+)\b(?![.,]\d)/.exec(text)) || [];
    return { span, done, total };
  });
  return [...paired, ...written]
    .filter(({ done, total }) => Number(done) > Number(total) && Number(total) > 0)
    .map(({ span, done, total }) => ({
      span,
      message: `A count of ${done} out of ${total} cannot be true`,
      hint: 'Count again.',
    }));
}
