import { distinct } from '../../src/base/groups.ts';
import { oncePerKey } from '../../src/base/memo.ts';
import type { Span } from '../../src/base/text.ts';
import type { Claims } from '../../src/claims/claims.ts';
import { openItems, STEP_ROLES } from '../../src/claims/steps.ts';
import { defineRule } from '../../src/engine/define-rule.ts';
import { FREEFORM } from '../../src/engine/examples.ts';
import { hasAny, words } from '../../src/language/languages.ts';
import { coverage, WordingIndex, wordingOf } from '../../src/language/similarity.ts';
import { type Entry, firstLine } from '../../src/markdown/entries.ts';
import { plainText } from '../../src/markdown/sentences.ts';
import { ownText, textPart } from '../../src/read/document.ts';
import { addedDependencies, madeFiles, madeSymbols } from './made.ts';

const HINT = 'If the step is done, take it off the list. If not, say what is left of it.';

export default defineRule(
  {
    id: 'no-done-steps',
    severity: 'warning',
    summary: 'No next step is already done.',
    why: 'The next session does the work again, or writes over it. A step is done if it asks to create a file or symbol that exists, if it names one that came into being after the note, or if the note also lists it as finished.',
    cannotKnow: 'whether what exists is complete, or whether a step that names nothing has been done.',
    appliesTo: 'current-work',
    examples: [
      FREEFORM.bad('a file to create that exists', '14:11-14:27', ['Run `npm run lint`', 'Create `docs/upload.md`']),
      FREEFORM.bad('a step that is also listed as done', '17:4-17:34', [
        '## 🚀',
        '## Done\n\n- Capped the backoff at 30 seconds.\n\n## 🚀',
      ]),
      FREEFORM.good('something to create in a file that exists', [
        'Run `npm run lint`',
        'Create a table in `docs/upload.md`',
      ]),
    ],
  },
  ({ document, note, report }) => {
    if (!STEP_ROLES.some((role) => note.format.withRole(role))) return;
    for (const { span, name, file, isLater } of distinct([...madeFiles(note), ...madeSymbols(note)], (it) => it.name)) {
      const where = name === file ? '' : `, in "${file}"`;
      const message = isLater
        ? `This step names "${name}", which has been added since the note was committed${where}`
        : `The note asks for "${name}" to be made, but it exists${where}`;
      report({ span, message, hint: HINT });
    }
    for (const { span, name, file } of addedDependencies(note))
      report({ span, message: `This step adds "${name}", which "${file}" already has`, hint: HINT });
    for (const { step, done } of stepsListedAsDone(note.claims))
      report({
        span: step,
        message: `This step is listed as done on line ${document.markdown.source.lineOf(done)}`,
        hint: HINT,
      });
  },
);

const LEAST_WEIGHT = 3;
/** Longer items say several things, and are not repeated whole. */
const LONGEST_COMPARED = 200;
const SAME = 0.9;
const ALIKE = 0.6;

/** Each open next action that says what an item of finished work says. */
function stepsListedAsDone(claims: Claims): { step: Span; done: Span }[] {
  const { markdown, document } = claims;
  const isShort = ({ start, end }: Span): boolean => end - start <= LONGEST_COMPARED;
  const steps = openItems(document, 'next-action').filter(({ span }) => isShort(span));
  const finished = new WordingIndex<{ span: Span; text: string; isMended: boolean }>();
  const isFinished = oncePerKey(isOfFinishedWork);
  const visit = (entries: Entry[], lead: string): void => {
    for (const entry of entries) {
      const line = firstLine(entry);
      if (entry.kind === 'heading' && line)
        visit(entry.children.slice(1), entry === document.layout.title ? '' : markdown.slice(line));
      if (entry.kind === 'line' && /[:：][*_]*$/.test(markdown.slice(entry))) lead = markdown.slice(entry);
      if (entry.kind !== 'item' || !line || entry.checked === false || !isShort(line)) continue;
      if (!entry.checked && (!isFinished(lead) || claims.isInOpenStep(line))) continue;
      const text = plainText(markdown.slice(line));
      if (hasAny(text, 'claims.denied', 'claims.partly')) continue;
      finished.add(wordingOf(text), { span: line, text, isMended: words('making.mended').isIn(`${lead} ${text}`) });
    }
  };
  if (steps.length > 0) visit(markdown.outline, '');
  if (finished.isEmpty) return [];

  return steps.flatMap((part) => {
    const text = plainText(ownText(part));
    const { span } = textPart(part) ?? part;
    // A check is worth running again.
    if (words('making.repeatable').isIn(text) || !claims.isInOpenStep(span)) return [];
    const [whole, fault] = [wordingOf(text), wordingOf(words('making.mend').removeFrom(text))];
    const done = finished.candidates(whole).find((item) => {
      const said = wordingOf(item.text);
      if (item.isMended && fault.weight >= LEAST_WEIGHT && fault.weight < whole.weight)
        return coverage(fault, said) >= SAME;
      return whole.weight >= LEAST_WEIGHT && coverage(whole, said) >= SAME && coverage(said, whole) >= ALIKE;
    });
    return done ? { step: span, done: done.span } : [];
  });
}

function isOfFinishedWork(lead: string): boolean {
  const doubts = ['claims.denied', 'claims.supposed', 'claims.urging', 'claims.partly', 'making.ahead'] as const;
  return hasAny(lead, 'freeform.settled') && !hasAny(lead, ...doubts, 'freeform.notCurrent');
}
