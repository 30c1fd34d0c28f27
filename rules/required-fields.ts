import { listed } from '../src/base/text.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { BRIDGE, CONTINUE } from '../src/engine/examples.ts';
import type { Part } from '../src/read/parts.ts';
import { describeMissing, isWithinPlaceholder, nameOfPart } from '../src/read/violations.ts';

export default defineRule(
  {
    id: 'required-fields',
    severity: 'error',
    summary: 'Every required field is there and not blank.',
    why: 'The next session acts on these fields. An action with no acceptance criterion, for one, never ends.',
    examples: [
      CONTINUE.bad('an action with no acceptance criterion', '28:4-28:41', [
        '   - Acceptance: The page lists the retry limits.\n',
        '',
      ]),
      BRIDGE.bad('a blank field', '6:3-6:15', ['- base_branch: main', '- base_branch:']),
      CONTINUE.good("a field on the item's own line", ['\n   - Acceptance: The page', ' Acceptance: The page']),
    ],
  },
  ({ document, report }) => {
    if (document.isEmpty) return;
    for (const missing of document.violations.missing) {
      if (missing.shape.from !== 'section' && !document.mayBeInBrokenFrontMatter(missing.shape))
        report(describeMissing(missing, document));
    }

    for (const part of document.parts) {
      const keys = part.shape.schema['x-any-required'];
      if (!keys || part.value === undefined || isWithinPlaceholder(part)) continue;
      const isAnswer = (child: Part): boolean =>
        keys.includes(child.shape.key) && child.value !== undefined && !child.saysNone;
      if (part.children.some(isAnswer)) continue;
      const { language } = document;
      const names = part.shape.properties.flatMap((it) => (keys.includes(it.key) ? it.nameIn(language) : []));
      report({
        span: part.anchor,
        message: `${nameOfPart(part, language)} has nothing under ${listed(names, 'or', (name) => `"${name}"`)}`,
        hint: `Fill at least one of them with something other than None, as in "- ${names.at(-1)}: …".`,
      });
    }
  },
);
