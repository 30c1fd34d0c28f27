// The open steps that a document also lists as done.
import { isInOpenStep, stepsIn } from '../../src/claims/steps.ts';
import { oncePerKey } from '../../src/base/memo.ts';
import type { Span } from '../../src/base/text.ts';
import { words } from '../../src/language/languages.ts';
import { coverage, wordingOf, WordingIndex } from '../../src/language/similarity.ts';
import { type Entry, firstLine } from '../../src/markdown/entries.ts';
import { type Document, ownText, textPart } from '../../src/read/document.ts';
import { openItems } from '../../src/claims/open-items.ts';
import { plainText } from '../../src/claims/plain-text.ts';

const LEAST_WEIGHT = 3;
/** Longer items say several things, and are not repeated whole. */
const LONGEST_COMPARED = 200;
const SAME = 0.9;
const ALIKE = 0.6;

/** Each open next action that says what an item of finished work says. */
export function stepsListedAsDone(document: Document): { step: Span; done: Span }[] {
  const { markdown } = document;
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
      if (!entry.checked && (stepsIn(document)(line.start) || !isFinished(lead))) continue;
      const text = plainText(markdown.slice(line));
      if (words('claims.denied').isIn(text) || words('claims.partly').isIn(text)) continue;
      finished.add(wordingOf(text), { span: line, text, isMended: words('making.mended').isIn(`${lead} ${text}`) });
    }
  };
  if (steps.length > 0) visit(markdown.outline, '');
  if (finished.isEmpty) return [];

  return steps.flatMap((part) => {
    const text = plainText(ownText(part));
    const { span } = textPart(part) ?? part;
    // A check is worth running again.
    if (words('making.repeatable').isIn(text) || !isInOpenStep(document, span)) return [];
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
  if (!words('freeform.settled').isIn(lead)) return false;
  return !(['claims.denied', 'claims.supposed', 'claims.partly', 'making.ahead', 'freeform.notCurrent'] as const).some(
    (name) => words(name).isIn(lead),
  );
}
