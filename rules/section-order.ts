import { defineRule } from '../src/engine/define-rule.ts';
import { CONTINUE } from '../src/engine/examples.ts';
import type { Finding } from '../src/engine/rule.ts';
import { trimmed } from '../src/markdown/entries.ts';
import type { Document } from '../src/read/document.ts';
import type { Section } from '../src/read/sections.ts';

const GIT_STATE = '## Git state\n\n- Uncommitted: None\n- Remote: Not pushed\n\n';

export default defineRule(
  {
    id: 'section-order',
    severity: 'error',
    summary: "The sections stand in the schema's order.",
    why: 'Readers and tools expect each section in its place. One moved section is one finding. The fix moves whole sections, each with the unknown ones after it.',
    fixable: true,
    examples: [
      CONTINUE.bad('one section has moved', '15:1-15:13', [GIT_STATE, ''], ['## Progress', `${GIT_STATE}## Progress`]),
      CONTINUE.good('an unknown section in between', [
        '## Progress',
        '## Background\n\nSupport asked for it.\n\n## Progress',
      ]),
    ],
  },
  ({ document, report }) => {
    const { format, layout, markdown } = document;
    const bound = layout.sections.filter(
      ({ use, shape }) => (use === 'first' || use === 'misspelt') && !shape!.schema['x-anywhere'] && !shape!.isLenient,
    );
    const rank = (section: Section): number => format.sections.indexOf(section.shape!);
    const rising = longestRising(bound, rank);
    if (rising.length === bound.length) return;

    const name = (section: Section): string => format.headingOf(section.shape!, document.language);
    const fix = reorder(document, bound, rank);
    for (const section of bound.filter((it) => !rising.includes(it))) {
      const before = rising.findLast((it) => rank(it) < rank(section));
      report({
        span: markdown.headingSpan(section.heading),
        message: `The section "${name(section)}" is out of order`,
        hint: `Move it ${before ? `below "${name(before)}"` : `above "${name(rising[0]!)}"`}, or run with --fix.`,
        fix,
      });
    }
  },
);

function longestRising(sections: Section[], rank: (section: Section) => number): Section[] {
  const longest = (runs: Section[][]): Section[] =>
    runs.reduce((best, run) => (run.length > best.length ? run : best), []);
  const runs: Section[][] = [];
  for (const section of sections)
    runs.push([...longest(runs.filter((run) => rank(run.at(-1)!) < rank(section))), section]);
  return longest(runs);
}

/** The sections swap places while the blank lines between them stay, so nothing else about the file changes. */
function reorder({ markdown }: Document, bound: Section[], rank: (section: Section) => number): Finding['fix'] {
  const { source } = markdown;
  // A comment on the line above a heading marks that section, and moves with it.
  const starts = bound.map(({ heading }) => {
    const { start } = source.lineAt(heading.start);
    return source.lineAt(
      markdown.comments.find((it) => it.position!.end.offset === start - 1)?.position!.start.offset ?? start,
    ).start;
  });
  const slots = starts.map((start, index) => {
    const { end } = trimmed(source.text, { start, end: starts[index + 1] ?? source.text.length });
    return { start, end: source.lineAt(end).end, rank: rank(bound[index]!) };
  });
  const sorted = slots.toSorted((a, b) => a.rank - b.rank);
  const pieces = slots.map(
    ({ end }, index) =>
      source.rawSlice(sorted[index]!) + source.rawSlice({ start: end, end: starts[index + 1] ?? end }),
  );
  return { start: slots[0]!.start, end: slots.at(-1)!.end, text: pieces.join('') };
}
