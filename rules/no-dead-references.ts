import { once } from '../src/base/memo.ts';
import { quote } from '../src/base/text.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { LEARNINGS, PLAN } from '../src/engine/examples.ts';
import type { RuleContext } from '../src/engine/rule.ts';
import { matchesIn } from '../src/read/items.ts';

export default defineRule(
  {
    id: 'no-dead-references',
    severity: 'warning',
    summary: 'Each entry or phase that the file points to is there.',
    why: 'The reader is sent to something that was renumbered or removed. An id may stand in any log of the same folder.',
    examples: [
      LEARNINGS.bad('an id that no log holds', '15:13-15:29', ['ERR-20261102-001', 'ERR-20261102-007']),
      PLAN.bad('a phase that the plan lacks', '9:1-9:8', ['Phase 2\n', 'Phase 7\n']),
      PLAN.good('no phase in hand', ['Phase 2\n', 'All done.\n']),
    ],
  },
  (context) => {
    checkIds(context);
    checkPhase(context);
  },
);

function checkIds({ document, note, report }: RuleContext): void {
  const shape = document.format.withRole('id');
  if (!shape?.schema['x-match'] || note.path === undefined) return;
  const known = once(() => {
    const others = note.project.catalog.inFolder(note.folder, document.format.name);
    const logs = [document, ...others.flatMap((it) => (it.path === note.path ? [] : it.document))];
    return new Set(logs.flatMap((log) => log.items('id').map(({ text }) => text.toUpperCase())));
  });
  for (const { span } of document.items('reference')) {
    for (const { start, end, value } of matchesIn(shape, document.markdown.slice(span))) {
      if (known().has(value.toUpperCase())) continue;
      report({
        span: { start: span.start + start, end: span.start + end },
        message: `No log in this folder has an entry ${quote(value)}`,
        hint: 'Correct the id, or remove it.',
      });
    }
  }
}

function checkPhase({ document, report }: RuleContext): void {
  const { markdown, format } = document;
  const shape = format.withRole('phase');
  if (!shape?.schema['x-match']) return;
  const numbersIn = (text: string): number[] => matchesIn(shape, text).map(({ value }) => Number(value));
  // A phase may have a section to itself, anywhere in the plan.
  const titles = markdown.headings.flatMap((heading) => numbersIn(markdown.titleOf(heading)));
  const known = new Set([...titles, ...document.items('phase').map(({ text }) => Number(text))]);
  for (const { text, span } of document.items('in-progress')) {
    const named = numbersIn(text);
    if (known.size === 0 || named.length === 0 || named.some((number) => known.has(number))) continue;
    report({ span, message: `The plan has no phase ${named[0]}`, hint: 'Name the phase that is in hand, or add it.' });
  }
}
