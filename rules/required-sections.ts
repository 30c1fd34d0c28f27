import { quote } from '../src/base/text.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { CONTINUE } from '../src/engine/examples.ts';
import type { Finding } from '../src/engine/rule.ts';
import type { Document } from '../src/read/document.ts';
import { describeMissing, whatBelongs } from '../src/read/violations.ts';
import { readName } from '../src/schema/names.ts';
import type { Shape } from '../src/schema/shape.ts';

const OWN_TEMPLATE = ' If the file follows a template of your own, check it with --schema TEMPLATE.md.';

export default defineRule(
  {
    id: 'required-sections',
    severity: 'error',
    summary: 'Every required section is there.',
    why: 'A reader cannot tell a section that was forgotten from one with nothing to say. A misspelt heading is one finding, with a fix.',
    fixable: true,
    examples: [
      CONTINUE.bad('a section is missing', '31:1-31:34', [
        '## Decisions\n\n- Chunks are 8 MB.\n  - Reason: The proxy rejects larger requests.\n\n',
        '',
      ]),
      CONTINUE.bad('a misspelt heading', '48:4-48:15', ['## Verification', '## Verifcation']),
      CONTINUE.good('a decorated heading', ['## Next actions', '### 5. 🚀 Next Steps (in order)']),
    ],
  },
  ({ document, report }) => {
    const { format, layout, markdown } = document;
    const absent = document.violations.missing.filter((it) => it.shape.from === 'section' && !it.blank);
    for (const subsection of absent.filter((it) => it.parent.parent)) report(describeMissing(subsection, document));
    const missing = absent.filter((it) => !it.parent.parent).map((it) => it.shape);
    if (document.isEmpty && missing.length > 0) {
      const hint = `Write its sections. "handoff-lint draft" prints them.`;
      return report({ span: markdown.source.lineAt(0), message: 'The file is empty', hint });
    }

    const hasStandIns = missing.length > 1 && document.unknownSections.length > 1;
    for (const shape of missing) {
      if (document.mayBeInBrokenFrontMatter(shape)) continue;
      const finding = describeAbsence(shape, document);
      report({ ...finding, hint: finding.hint + (hasStandIns ? OWN_TEMPLATE : '') });
    }

    for (const { heading, shape, use } of layout.sections) {
      if (use !== 'misspelt') continue;
      const span = heading.children[0]!;
      const name = format.headingOf(shape!, document.language);
      const remark = readName(markdown.slice(span)).remark;
      report({
        span,
        message: `The section "${name}" is missing, and ${quote(markdown.slice(span))} looks like a misspelling of it`,
        hint: `Rename the heading to "${name}".`,
        fix: { start: span.start, end: span.end, text: `${name} ${remark}`.trim() },
      });
    }
  },
);

/** Reported at the section that it should stand before. */
function describeAbsence(shape: Shape, { format, layout, markdown, language }: Document): Finding {
  const later = format.sections.slice(format.sections.indexOf(shape) + 1);
  const next = later.flatMap((it) => layout.sections.find((section) => section.shape === it) ?? [])[0];
  const name = format.headingOf(shape, language);
  const orNone = shape.schema['x-none'] ? ', or "None"' : '';
  const marks = shape.schema['x-tag'] ? `<${name}> and </${name}>` : `"## ${name}"`;
  return {
    span: next ? markdown.headingSpan(next.heading) : markdown.source.lastLine(),
    message: `The section "${name}" is missing`,
    hint: `Add ${marks} ${next ? 'above' : 'below'} this line, with ${whatBelongs(shape)}${orNone}.`,
  };
}
